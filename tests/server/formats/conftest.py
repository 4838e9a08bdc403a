import pytest

from postil import formats
from postil.records.record import PaperRecord


@pytest.fixture(scope="session")
def open_file(tmp_path_factory):
    """Saves text or bytes under a name that gives nothing away, and starts to read it."""
    path = tmp_path_factory.mktemp("formats") / "upload"

    def start(content, name="upload", encoding=None):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return formats.read(path, name, encoding)

    return start


@pytest.fixture(scope="session")
def read(open_file):
    return lambda *arguments: list(open_file(*arguments).records)


@pytest.fixture(scope="session")
def read_one(read):
    def one(*arguments):
        [record] = read(*arguments)
        assert isinstance(record, PaperRecord), record
        return record

    return one
