"""Turns bytes into text, in the encoding that was named or else the one that chardet finds."""

import codecs
import io
import re
from collections.abc import Iterator
from itertools import islice
from typing import IO, NamedTuple, TextIO

from postil.formats.archives import peek
from postil.records.problems import MAX_RECORD_CHARACTERS, MEGABYTE, UnusableError, too_long

HEAD_LENGTH = 64 * 1024
# A file's first accent may come late. Examining this much takes about 0.07 s.
EXAMINED_BYTES = 16 * MEGABYTE
# What Windows and Excel save. Among all its encodings chardet misread 10 of 146 short or late-
# accented files, mostly as DOS or Mac code pages; among these, 4.
DETECTED = (
    "ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1250", "cp1251",
    "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp874", "cp932", "cp949",
    "gb18030", "big5hkscs", "euc_jis_2004", "koi8-r",
)  # fmt: skip
_UTF_8 = ("ascii", "utf-8", "utf-8-sig")
_WORD_BEYOND_ASCII = re.compile(r"[A-Za-z]{0,15}[^\x00-\x7f][^\x00-@\[-`{-\x7f]{0,15}")


class Encoding(NamedTuple):
    """An encoding other than UTF-8, with words by which a person can tell whether it is right."""

    name: str
    examples: list[str]


class Decoded(NamedTuple):
    text: TextIO  # with Unix line ends
    head: str  # its opening characters
    encoding: Encoding | None


def encoding_named(name: str) -> str:
    """Python's name for a text encoding. Raises ValueError if there is none."""
    try:
        b"\0\0\0\0".decode(name, "replace")
    except (LookupError, ValueError):
        raise ValueError("Name an encoding such as utf-8, windows-1250 or shift_jis.") from None
    return codecs.lookup(name).name


def open_text(file: IO[bytes], encoding: str | None = None) -> Decoded:
    name = encoding or _detect(file)
    if name is None:
        raise UnusableError("it is a binary file, not a bibliography, a table or text")
    text = io.TextIOWrapper(file, "utf-8-sig" if name in _UTF_8 else name, "replace")
    try:
        head = text.read(HEAD_LENGTH)
    except UnicodeError:
        raise UnusableError(f"it is not in the encoding {name}") from None
    text.seek(0)
    if not head.strip() and len(head) < HEAD_LENGTH:
        raise UnusableError("it is empty")
    if name in _UTF_8:
        return Decoded(text, head, None)
    words = dict.fromkeys(word[0] for word in _WORD_BEYOND_ASCII.finditer(head))
    return Decoded(text, head, Encoding(name, list(islice(words, 5))))


def _detect(file: IO[bytes]) -> str | None:
    import chardet  # slow to load, which every command would pay

    sample = peek(file, EXAMINED_BYTES)
    return chardet.detect(
        sample, max_bytes=EXAMINED_BYTES, include_encodings=DETECTED, compat_names=False
    )["encoding"]


def bounded_lines(text: TextIO, longest: int = MAX_RECORD_CHARACTERS) -> Iterator[str]:
    """The lines with their ends. A file that is one endless line is never held in memory."""
    number = 0
    while line := text.readline(longest + 1):
        number += 1
        if len(line) > longest:
            raise UnusableError(f"line {number}: {too_long(longest)}")
        # Files joined with `cat` keep their byte-order marks, and DOS ends a file with Ctrl-Z.
        yield line.lstrip("\ufeff\x1a")
