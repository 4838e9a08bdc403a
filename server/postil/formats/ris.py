"""Reads RIS, as Zotero, EndNote, Scopus and Google Scholar write it."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field

from postil.formats.markup import plain_line, plain_paragraphs
from postil.formats.remarks import add_database_note
from postil.formats.rich_titles import set_title
from postil.formats.unread import bare_links, warn_of_unread
from postil.records import values
from postil.records.csl import NAME_VARIABLES, clean_csl, venue_in
from postil.records.dates import Date, date_of, parts_of, year_in
from postil.records.identifiers import identify
from postil.records.item_types import TYPES, implied_type
from postil.records.names import Name, display_names, inverted_name, real_names
from postil.records.problems import MAX_RECORD_CHARACTERS, TOO_LONG, Item, UnusableError
from postil.records.record import Csl, PaperRecord
from postil.records.values import line_of, web_address

TAG = re.compile(r"[ \t]*([A-Z][A-Z0-9]\s{1,3}|[A-Za-z][A-Za-z0-9]\s\s)[-–](?:\s|$)")
RECORD_START = re.compile(r"^[ \t]*TY[^\S\n]{1,3}[-–][^\S\n]", re.MULTILINE | re.IGNORECASE)
ISSN = re.compile(r"\d{4}-?\d{3}[\dX]\b(?!-)")
ISBN = re.compile(r"(?:\d-?){9}(?:\d-?){0,3}[\dX]\b")

TAGS = {
    "author": "AU A1",
    "editor": "A2 ED",
    "translator": "A4",
    "container-title": "T2 JF JO BT C3 JA J2",
    "container-title-short": "J2 JA",
    "collection-title": "T3",
    "title-short": "ST",
    "volume": "VL",
    "issue": "IS",
    "number": "M1",
    "number-of-volumes": "NV",
    "edition": "ET",
    "genre": "M3",
    "publisher": "PB",
    "publisher-place": "CY",
    "language": "LA",
}
WHOLE_WORK_TAGS = {"container-title": "JF JO", "collection-title": "T2 T3"}
TYPE_TAGS = {
    # For an article, EndNote has the day of its online version in ET, and Scopus "Article" in M3.
    "article-journal": {"edition": "", "genre": ""},
    "paper-conference": {
        "container-title": "C3 T2 BT JF JO JA J2",
        "event-title": "T2",
        "genre": "",
    },
    "book": {"editor": "A3 ED A2"},
    "software": {"edition": "", "version": "ET"},
    "dataset": {"edition": "", "version": "ET"},
}


@dataclass
class Reference:
    line: int
    size: int = 0
    tags: dict[str, list[list[str]]] = field(default_factory=dict)  # each value's lines
    asked_for: set[str] = field(default_factory=set)

    def unread(self) -> list[str]:
        return [tag for tag in self.tags if tag not in self.asked_for and self.all(tag)]

    def all(self, *tags: str) -> list[str]:
        self.asked_for.update(tags)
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


def tags_for(kind: str) -> dict[str, str]:
    """Each CSL variable with its tags, the usual one first. Some tags depend on the type."""
    tags = TAGS | (WHOLE_WORK_TAGS if kind in ("book", "report", "thesis") else {})
    return {
        variable: names for variable, names in (tags | TYPE_TAGS.get(kind, {})).items() if names
    }


def read_name(text: str) -> Name | str:
    if text.endswith(","):  # EndNote's mark for an organisation
        return {"literal": text[:-1].replace(",,", ",")}
    return inverted_name(text) if "," in text else text


def _names(lines: list[str]) -> list[Name | str]:
    names = [read_name(line_of(line)) for line in lines]
    # Where people's names have a comma, a name without one is no person's.
    if any(isinstance(name, dict) and "family" in name for name in names):
        names = [{"literal": name} if isinstance(name, str) else name for name in names]
    return real_names(names)


def record_of(reference: Reference) -> PaperRecord:
    addresses = values.distinct(map(web_address, reference.lines("UR", "LK", "L2")))
    address = next(iter(reference.lines("UR")), "")
    links = values.distinct(
        [link for doi in reference.all("DO", "DI") for link in values.doi_links(doi)]
        + values.labelled_links(" ".join(reference.all("AN", "M1")))
        + [f"pmid:{one}" for one in reference.all("PMID", "C2") if one.isdigit()]
        + [one for one in reference.first("U1").split() if ":" in one and identify(one)]
        + addresses[1:]
        + bare_links(address)
    )
    kind = reference.first("U2")
    if kind not in TYPES:
        on_arxiv = any(link.startswith("arxiv:") for link in links)
        kind = implied_type(reference.first("TY"), on_arxiv=on_arxiv)
    csl = _csl(reference, kind)
    key = line_of(reference.first("ID"))
    record = PaperRecord(
        authors=display_names(csl.get("author", [])),
        abstract=plain_paragraphs(reference.first("AB", "N2")),
        venue=venue_in(csl),
        year=year_in(csl.get("issued")),
        url=addresses[0] if addresses else None,
        pdf_url=web_address(reference.first("L1")),
        links=links,
        # EndNote's ID is the record's number in one person's library.
        citation_key=None if key.isdigit() else key,
        csl=csl,
        citation_count=values.count_of(reference.first("TC")),
        tags=values.distinct(map(plain_line, reference.lines("KW"))),
    )
    set_title(record, reference.first("TI", "T1", "CT", *(["BT"] if kind == "book" else [])))
    if csl.get("title-short") == record.title:
        csl.pop("title-short", None)
    for note in reference.all("N1", "RN"):
        add_database_note(record, note)
    record.unused += reference.unread()
    if reference.first("L1") and not record.pdf_url:
        record.unused.append("L1")
    given = {"doi": reference.first("DO", "DI"), "year": reference.first("PY", "Y1")}
    warn_of_unread(record, given | {"url": address})
    return record


def _csl(reference: Reference, kind: str) -> Csl:
    item: Csl = {"type": kind}
    for variable, names in tags_for(kind).items():
        if variable in NAME_VARIABLES:
            item[variable] = _names(reference.lines(*names.split()))
        elif text := reference.first(*names.split()):
            item[variable] = plain_line(text)
    if reference.first("TY") == "EDBOOK" and not item["editor"]:
        item["editor"] = item.pop("author")
    item["page"] = "-".join(filter(None, map(reference.first, ("SP", "EP")))) or reference.first(
        "C7"
    )
    item["issued"] = _issued(reference.first("PY", "Y1"), reference.first("DA"))
    item["accessed"] = reference.first("Y2")
    for serial in reversed(reference.lines("SN")):
        serial = serial.partition(" (")[0]
        other = "number" if kind in ("report", "patent") and not ISBN.match(serial) else "ISBN"
        item["ISSN" if ISSN.match(serial) else other] = serial
    return clean_csl(item)


def _issued(year_text: str, date_text: str) -> Date | None:
    """DA is the fuller date, but it may lack the year, or be the day that a record was made."""
    year, date = date_of(year_text), date_of(date_text)
    if not parts_of(date) and len(parts_of(year)) == 1 and date_text:
        date = date_of(f"{date_text} {year_text}")
    is_fuller = parts_of(date)[:1] == parts_of(year)[:1] and parts_of(date) >= parts_of(year) != []
    return date if is_fuller or not year else year
