import pytest

from postil import formats


@pytest.fixture(scope="session")
def read_back(tmp_path_factory):
    """What importing an export again would give."""
    path = tmp_path_factory.mktemp("exports") / "export"

    def read(content):
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return list(formats.read(path, "export").records)

    return read
