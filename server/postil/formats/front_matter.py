"""Reads a Markdown page about one paper, as Obsidian keeps them and as Postil exports them."""

import re
from collections.abc import Iterator

import yaml

from postil.formats.columns import fields_of, flat_record
from postil.formats.markup import decode_entities
from postil.records.problems import MAX_RECORD_CHARACTERS, TOO_LONG, Item, UnusableError
from postil.records.record import NoteRecord
from postil.records.values import checked, text_of

FRONT_MATTER = re.compile(r"---\n([\w-]+:.*?\n)---(?:\n|$)", re.DOTALL)
ABSTRACT = re.compile(r"^#+ Abstract\n(.*?)(?=^#+ |\Z)", re.DOTALL | re.MULTILINE | re.IGNORECASE)
OWN_HEADINGS = re.compile(r"\A\s*# .*|^## Notes$", re.MULTILINE)
BLOCK_MARKERS = re.compile(r"^<!-- postil:(?:begin [\w -]+|end )-->$", re.MULTILINE)
OF_A_PAPER = {"key", "doi", "arxiv", "url", "abstract"}


def paper_properties(head: str) -> dict[str, object] | None:
    """The front matter, if it describes a paper rather than a page that lists some."""
    found = FRONT_MATTER.match(head)
    try:
        properties = yaml.safe_load(found[1]) if found else None
    except (yaml.YAMLError, ValueError, RecursionError):
        return None
    if not isinstance(properties, dict):
        return None
    fields = fields_of({str(name): value for name, value in properties.items()})
    return fields if fields.keys() & OF_A_PAPER else None


def read_page(fields: dict[str, object], lines: Iterator[str]) -> Iterator[Item]:
    """All that the page says beside the abstract becomes one note."""
    page, size = [], 0
    for line in lines:
        page.append(line)
        if (size := size + len(line)) > MAX_RECORD_CHARACTERS:
            raise UnusableError(TOO_LONG)
    body = decode_entities(BLOCK_MARKERS.sub("", FRONT_MATTER.sub("", "".join(page), count=1)))
    if abstract := ABSTRACT.search(body):
        fields = {"abstract": abstract[1], **fields}
    record = flat_record(fields)
    if rest := text_of(OWN_HEADINGS.sub("", ABSTRACT.sub("", body, count=1))):
        record.notes.append(NoteRecord(rest))
    yield checked(record, "line 1")


def blanked(lines: Iterator[str], head: str) -> Iterator[str]:
    """Empty lines in place of the front matter, so that the others keep their numbers."""
    found = FRONT_MATTER.match(head)
    length = found[0].count("\n") if found else 0
    return ("" if number < length else line for number, line in enumerate(lines))
