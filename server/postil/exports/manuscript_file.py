"""The .bib file that `postil cite` writes. Its first line tells it from one that a person keeps."""

import re
from collections.abc import Mapping
from pathlib import Path

from postil.core.errors import ConflictError
from postil.core.ids import digest
from postil.formats.bibtex_syntax import BibtexEntry, read_entries
from postil.formats.manuscript import text_of

_HEADING = "% Written by postil cite. Keep entries of your own in another file. Checksum: "
_ENTRY = re.compile(r"^@\w+\{([^\n]*),\n.*?^\}$", re.MULTILINE | re.DOTALL)


def is_written_by_postil(path: Path) -> bool:
    """Also one that is yet to be written, or is empty."""
    text = text_of(path).lstrip() if path.exists() else ""
    return not text or text.startswith(_HEADING)


def earlier_entries(path: Path) -> dict[str, str]:
    """By key. Refuses a file in which replacing it would lose a person's words."""
    text = text_of(path).strip() if path.exists() else ""
    heading, _, body = text.partition("\n")
    if text and not heading.startswith(_HEADING):
        raise ConflictError(f"{path} was not written by this command, so it is left as it is.")
    if text and heading.removeprefix(_HEADING).strip() != _checksum(body):
        raise ConflictError(
            f"{path} was changed by hand, so it is left as it is. Make those changes in Postil "
            "or in another .bib file, delete this one, and run the command again."
        )
    return {entry[1]: f"{entry[0]}\n" for entry in _ENTRY.finditer(body)}


def keys_in(path: Path) -> set[str]:
    entries = read_entries(text_of(path).splitlines(keepends=True))
    return {entry.key for entry in entries if isinstance(entry, BibtexEntry)}


def content(entries: Mapping[str, str]) -> str:
    body = "".join(f"\n{entries[key]}" for key in sorted(entries, key=str.lower))
    return f"{_HEADING}{_checksum(body)}\n{body}"


def _checksum(body: str) -> str:
    """Editors and git change white space by themselves."""
    return digest(" ".join(body.split()))[:12]
