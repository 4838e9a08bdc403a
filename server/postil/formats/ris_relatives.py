"""Reads the formats that are RIS with other tags: EndNote's, PubMed's and Web of Science's."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from postil.formats.ris import Reference, record_of, references
from postil.records import values
from postil.records.problems import Item


class Dialect(NamedTuple):
    name: str
    sign: re.Pattern[str]  # how a file starts
    tag: re.Pattern[str]
    opening: str  # the tag that starts a record
    # Each RIS tag with its names here. The first that a record has is used.
    names: dict[str, str]


ENDNOTE = Dialect(
    "EndNote",
    re.compile(r"^%0\s[A-Z][^\n]*\n\s*%\S\s", re.MULTILINE),
    re.compile(r"%(\S)(?:\s|$)"),
    "0",
    {"TY": "0", "TI": "T", "AU": "A", "ED": "E", "AB": "X", "T2": "J B", "PY": "D 8", "VL": "V"}
    | {"IS": "N", "SP": "P", "PB": "I", "CY": "C", "SN": "@", "DO": "R", "UR": "U", "L1": ">"}
    | {"KW": "K", "N1": "Z", "RN": "<", "ID": "F", "AN": "M"},
)
PUBMED = Dialect(
    "PubMed",
    re.compile(r"^PMID- \d+\s*\n[A-Z ]{4}- ", re.MULTILINE),
    re.compile(r"([A-Z][A-Z\s]{3})[-–](?:\s|$)"),
    "PMID",
    {"TI": "TI BTI", "AU": "FAU AU CN", "AB": "AB", "T2": "JT TA", "PY": "DP", "VL": "VI"}
    | {"IS": "IP", "SP": "PG", "SN": "IS", "DO": "AID LID", "KW": "OT", "PMID": "PMID"},
)
WEB_OF_SCIENCE = Dialect(
    "Web of Science",
    re.compile(r"^PT [A-Z] *\n[A-Z][A-Z0-9] ", re.MULTILINE),
    re.compile(r"([A-Z][A-Z0-9])(?:\s|$)"),
    "PT",
    {"TY": "DT", "TI": "TI", "AU": "AF AU", "AB": "AB", "T2": "SO", "PY": "PY", "VL": "VL"}
    | {"IS": "IS", "SP": "BP", "EP": "EP", "PB": "PU", "SN": "SN BN", "DO": "DI", "KW": "DE"}
    | {"PMID": "PM"},
)
DIALECTS = (ENDNOTE, PUBMED, WEB_OF_SCIENCE)


def read_relative(lines: Iterable[str], dialect: Dialect) -> Iterator[Item]:
    for found in references(lines, dialect.tag, dialect.opening):
        if dialect.opening not in found.tags:
            continue  # the file's own heading or ending
        reference = _as_ris(found, dialect)
        record = record_of(reference)
        record.links += values.id_links("pmid", reference.first("PMID"))
        yield values.checked(record, f"line {found.line}")


def _as_ris(found: Reference, dialect: Dialect) -> Reference:
    reference = Reference(found.line)
    for tag, names in dialect.names.items():
        reference.tags[tag] = next(filter(None, map(found.tags.get, names.split())), [])
    if dialect is PUBMED:
        reference.tags["TY"] = [["book" if "BTI" in found.tags else "article"]]
    if dialect is not ENDNOTE:  # These wrap their keywords, where EndNote gives one a line.
        keywords = ";".join(map(values.line_of, reference.all("KW")))
        reference.tags["KW"] = [keywords.split(";")]
    return reference
