"""Reads RIS, as Zotero, EndNote, Scopus and Google Scholar write it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from postil.formats.markup import as_markdown, plain_line, plain_paragraphs
from postil.records import values
from postil.records.csl import clean_csl
from postil.records.item_types import item_type
from postil.records.names import authors_of
from postil.records.problems import MAX_RECORD_CHARACTERS, TOO_LONG, Item, UnusableError
from postil.records.record import Csl, NoteRecord, PaperRecord
from postil.records.values import line_of, web_address
from postil.records.venues import venue_of

TAG = re.compile(r"[ \t]*([A-Z][A-Z0-9]\s{1,3}|[A-Za-z][A-Za-z0-9]\s\s)[-–](?:\s|$)")
RECORD_START = re.compile(r"^[ \t]*TY[^\S\n]{1,3}[-–][^\S\n]", re.MULTILINE | re.IGNORECASE)
# Databases fill the notes with export dates and accession numbers, which are nobody's notes.
DATABASE_REMARK = re.compile(r"export date:|cited by\b|[A-Z]{0,3}[\d\s-]+$", re.IGNORECASE)


@dataclass
class Reference:
    line: int
    size: int = 0
    tags: dict[str, list[list[str]]] = field(default_factory=dict)  # each value's lines

    def all(self, *tags: str) -> list[str]:
        found = ("\n".join(value).strip() for tag in tags for value in self.tags.get(tag, []))
        return list(filter(None, found))

    def first(self, *tags: str) -> str:
        return next(iter(self.all(*tags)), "")

    def lines(self, *tags: str) -> list[str]:
        """EndNote gives a tag once, and further values on lines of their own."""
        return [line.strip() for value in self.all(*tags) for line in value.splitlines()]


def read_ris(lines: Iterable[str]) -> Iterator[Item]:
    for reference in references(lines):
        yield values.checked(record_of(reference), f"line {reference.line}")


def references(
    lines: Iterable[str], tags: re.Pattern[str] = TAG, opening: str = "TY"
) -> Iterator[Reference]:
    reference: Reference | None = None
    value: list[str] = []
    for number, line in enumerate(lines, 1):
        found = tags.match(line)
        tag = found[1].strip().upper() if found else None
        if reference and tag in (opening, "ER"):
            yield reference
            reference = None
        if found and tag and tag != "ER":
            reference = reference or Reference(number)
            value = [line[found.end() :].strip()]
            reference.tags.setdefault(tag, []).append(value)
        elif reference:
            value.append(line.strip())
        if reference:
            reference.size += len(line)
            if reference.size > MAX_RECORD_CHARACTERS:
                raise UnusableError(f"line {reference.line}: {TOO_LONG}")
    if reference:
        yield reference


def record_of(reference: Reference) -> PaperRecord:
    kind = item_type(reference.first("TY")) or "document"
    container = plain_line(reference.first("T2", "JF", "JO", "BT", "C3", "JA", "J2"))
    addresses = values.distinct(map(web_address, reference.lines("UR", "LK", "L2")))
    key = line_of(reference.first("ID"))
    return PaperRecord(
        title=plain_line(reference.first("TI", "T1", "CT")),
        authors=authors_of(reference.lines("AU", "A1")),
        abstract=plain_paragraphs(reference.first("AB", "N2")),
        venue=venue_of(container),
        year=values.year_of(reference.first("PY", "Y1", "DA")),
        url=addresses[0] if addresses else None,
        pdf_url=web_address(reference.first("L1")),
        links=values.distinct(
            [link for doi in reference.all("DO", "DI") for link in values.doi_links(doi)]
            + values.labelled_links(" ".join(reference.all("AN", "M1")))
            + addresses[1:]
        ),
        # EndNote's ID is the record's number in one person's library.
        citation_key=None if key.isdigit() else key,
        csl=_csl(reference, kind, container),
        tags=values.distinct(map(plain_line, reference.lines("KW"))),
        notes=[
            NoteRecord(body)
            for note in reference.all("N1", "RN")
            if not DATABASE_REMARK.match(note) and (body := as_markdown(note))
        ],
    )


def _csl(reference: Reference, kind: str, container: str) -> Csl:
    serial = reference.first("SN").partition("\n")[0].partition(" (")[0]
    return clean_csl(
        {
            "type": kind,
            "author": reference.lines("AU", "A1"),
            "editor": reference.lines("ED", "A2"),
            "container-title": container,
            "volume": reference.first("VL"),
            "issue": reference.first("IS"),
            "page": "-".join(reference.all("SP", "EP")),
            "publisher": reference.first("PB"),
            "publisher-place": reference.first("CY"),
            "collection-title": reference.first("T3"),
            "ISSN" if re.match(r"\d{4}-?\d{3}[\dX]\b(?!-)", serial) else "ISBN": serial,
        }
    )
