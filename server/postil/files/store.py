"""Where the bytes of files are kept, under their SHA-256: in a folder, or in an S3 bucket."""

import hashlib
import io
import os
import re
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path
from tempfile import NamedTemporaryFile, TemporaryDirectory
from typing import IO, Protocol

from postil.core.errors import PostilError
from postil.core.settings import Settings, current_settings

_NAME = re.compile(r"[0-9a-f]{2}/([0-9a-f]{64})\.pdf")
CHUNK_BYTES = 2**20


class MissingContentError(PostilError):
    status = 410
    code = "content_missing"

    def __init__(self) -> None:
        super().__init__("This PDF is missing from the server's storage. Upload it again.")


class Store(Protocol):
    def put(self, sha256: str, source: IO[bytes]) -> None:
        """Always writes, so that the time it takes does not tell whether the bytes were there."""

    def open(self, sha256: str) -> io.BufferedReader:
        """Raises MissingContentError."""

    def delete(self, sha256: str) -> None: ...

    def sizes(self) -> dict[str, int]:
        """Of everything that it holds, by hash."""


def name_of(sha256: str) -> str:
    return f"{sha256[:2]}/{sha256}.pdf"


def hash_in(name: str) -> str | None:
    found = _NAME.fullmatch(name)
    return found[1] if found else None


def hash_of(source: io.BufferedIOBase) -> str:
    return hashlib.file_digest(source, "sha256").hexdigest()


class FolderStore:
    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def __str__(self) -> str:
        return str(self.folder)

    def put(self, sha256: str, source: IO[bytes]) -> None:
        path = self.folder / name_of(sha256)
        self.folder.mkdir(mode=0o700, parents=True, exist_ok=True)
        path.parent.mkdir(mode=0o700, exist_ok=True)
        with TemporaryDirectory(dir=self.folder, prefix="partial-") as folder:
            with NamedTemporaryFile(dir=folder, delete=False) as partial:
                shutil.copyfileobj(source, partial, CHUNK_BYTES)
                partial.flush()
                os.fsync(partial.fileno())
            Path(partial.name).replace(path)

    def open(self, sha256: str) -> io.BufferedReader:
        try:
            return (self.folder / name_of(sha256)).open("rb")
        except FileNotFoundError:
            raise MissingContentError from None

    def delete(self, sha256: str) -> None:
        (self.folder / name_of(sha256)).unlink(missing_ok=True)

    def sizes(self) -> dict[str, int]:
        return {
            sha256: path.stat().st_size
            for path in self.folder.glob("*/*.pdf")
            if (sha256 := hash_in(path.relative_to(self.folder).as_posix()))
        }


@cache
def store_of(settings: Settings) -> Store:
    if settings.bucket is None:
        return FolderStore(settings.data / "files")
    from postil.files.s3 import BucketStore  # slow to load, for a server without S3

    return BucketStore(settings.bucket)


def current_store() -> Store:
    return store_of(current_settings())


@contextmanager
def scratch_folder() -> Iterator[Path]:
    with TemporaryDirectory(prefix="postil-pdf-") as folder:
        yield Path(folder)


@contextmanager
def local_copy(sha256: str) -> Iterator[Path]:
    """For the child process, which then needs no way into the store."""
    with scratch_folder() as folder:
        path = folder / "file.pdf"
        with current_store().open(sha256) as source, path.open("wb") as copy:
            shutil.copyfileobj(source, copy, CHUNK_BYTES)
        yield path
