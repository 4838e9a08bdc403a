"""Opens a file, and expands it within limits if it is compressed."""

import gzip
import lzma
import tempfile
import zlib
from contextlib import ExitStack
from pathlib import Path
from typing import IO

from postil.records import problems
from postil.records.problems import MEGABYTE, UnusableError

GZIP_MAGIC = b"\x1f\x8b"
XZ_MAGIC = b"\xfd7zXZ\x00"


def open_expanded(path: Path, cleanup: ExitStack) -> IO[bytes]:
    """The file's bytes, seekable.

    An archive is expanded to a temporary file first, so that a bomb or a cut-off download is
    refused before any of its records is stored.
    """
    try:
        file = cleanup.enter_context(path.open("rb"))
        if not file.seekable():
            raise UnusableError("it is a pipe or a device, so save it as a file first")
    except FileNotFoundError:
        raise UnusableError("there is no such file") from None
    except IsADirectoryError:
        raise UnusableError("it is a folder, so name the files in it instead") from None
    except OSError as error:
        raise UnusableError(f"it cannot be opened ({error.strerror})") from None

    magic = peek(file, len(XZ_MAGIC))
    if not magic.startswith((GZIP_MAGIC, XZ_MAGIC)):
        return file
    size = size_of(file)
    expanded = cleanup.enter_context(tempfile.TemporaryFile())  # noqa: SIM115
    try:
        with lzma.open(file) if magic == XZ_MAGIC else gzip.open(file) as archive:
            while chunk := archive.read(MEGABYTE):
                check_expansion(size, expanded.tell() + len(chunk), problems.MAX_EXPANDED_BYTES)
                expanded.write(chunk)
    except (EOFError, gzip.BadGzipFile, lzma.LZMAError, zlib.error):
        raise UnusableError("the archive is damaged or cut short") from None
    except OSError as error:
        raise UnusableError(f"it could not be expanded ({error.strerror})") from None
    expanded.seek(0)
    if peek(expanded, len(XZ_MAGIC)).startswith((GZIP_MAGIC, XZ_MAGIC)):
        raise UnusableError("it is an archive inside an archive, so expand it first")
    return expanded


def check_expansion(size: int, expanded_size: int, limit: int) -> None:
    if expanded_size > limit:
        raise UnusableError(f"it expands past the limit of {limit // MEGABYTE:,} MB")
    if expanded_size > max(problems.ALWAYS_ALLOWED_BYTES, size * problems.MAX_EXPANSION_RATIO):
        ratio = problems.MAX_EXPANSION_RATIO
        raise UnusableError(f"it expands past the limit of {ratio} times its size")


def peek(file: IO[bytes], length: int) -> bytes:
    head = file.read(length)
    file.seek(0)
    return head


def size_of(file: IO[bytes]) -> int:
    size = file.seek(0, 2)
    file.seek(0)
    return size
