"""Reads the formats that are RIS with other tags: EndNote's, PubMed's and Web of Science's."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from postil.formats.ris import Reference, record_of, references
from postil.records import values
from postil.records.item_types import item_type
from postil.records.problems import Item


class Dialect(NamedTuple):
    name: str
    sign: re.Pattern[str]  # how a file starts
    tag: re.Pattern[str]
    opening: str  # the tag that starts a record
    # Each RIS tag with its names here. The first that a record has is used.
    names: dict[str, str]
    organisations: str = ""  # the tag for an author that is no person


ENDNOTE = Dialect(
    "EndNote",
    re.compile(r"^%0\s[A-Z][^\n]*\n\s*%\S\s", re.MULTILINE),
    re.compile(r"%(\S)(?:\s|$)"),
    "0",
    {"TY": "0", "TI": "T", "AU": "A", "ED": "E", "AB": "X", "T2": "J B", "PY": "D", "VL": "V"}
    | {"IS": "N", "SP": "P", "PB": "I", "CY": "C", "SN": "@", "DO": "R", "UR": "U", "L1": ">"}
    | {"KW": "K", "N1": "Z", "RN": "<", "ID": "F", "AN": "M", "DA": "8", "ET": "7"}
    | {"M3": "9", "T3": "S", "A4": "? H", "ST": "!", "LA": "G", "Y2": "[", "NV": "6"},
)
PUBMED = Dialect(
    "PubMed",
    re.compile(r"^PMID- \d+\s*\n[A-Z ]{4}- ", re.MULTILINE),
    re.compile(r"([A-Z][A-Z\s]{3})[-–](?:\s|$)"),
    "PMID",
    {"TI": "TI BTI", "AU": "FAU AU", "AB": "AB", "T2": "JT TA", "PY": "DP", "VL": "VI"}
    | {"IS": "IP", "SP": "PG", "SN": "IS", "DO": "AID LID", "KW": "OT", "PMID": "PMID"}
    | {"ED": "FED ED", "J2": "TA", "LA": "LA", "PB": "PB"},
    "CN",
)
WEB_OF_SCIENCE = Dialect(
    "Web of Science",
    re.compile(r"^PT [A-Z] *\n[A-Z][A-Z0-9] ", re.MULTILINE),
    re.compile(r"([A-Z][A-Z0-9])(?:\s|$)"),
    "PT",
    {"TY": "DT", "TI": "TI", "AU": "AF AU", "AB": "AB", "T2": "SO", "PY": "PY", "VL": "VL"}
    | {"IS": "IS", "SP": "BP", "EP": "EP", "PB": "PU", "SN": "SN BN", "DO": "DI", "KW": "DE"}
    | {"PMID": "PM", "DA": "PD", "ED": "BE", "T3": "SE", "J2": "JI", "C7": "AR", "LA": "LA"}
    | {"TC": "TC", "CY": "PI"},
    "CA",
)
DIALECTS = (ENDNOTE, PUBMED, WEB_OF_SCIENCE)


def read_relative(lines: Iterable[str], dialect: Dialect) -> Iterator[Item]:
    for found in references(lines, dialect.tag, dialect.opening):
        if dialect.opening not in found.tags:
            continue  # the file's own heading or ending
        reference = _as_ris(found, dialect)
        record = record_of(reference)
        known = {dialect.opening, dialect.organisations, *" ".join(dialect.names.values()).split()}
        record.unused = [tag for tag in found.unread() if tag not in known]
        yield values.checked(record, f"line {found.line}")


def _as_ris(found: Reference, dialect: Dialect) -> Reference:
    reference = Reference(found.line)
    for tag, names in dialect.names.items():
        reference.tags[tag] = next(filter(None, map(found.tags.get, names.split())), [])
    groups = [[f"{values.line_of(name)},"] for name in found.all(dialect.organisations)]
    reference.tags["AU"] = reference.tags["AU"] + groups
    if dialect is WEB_OF_SCIENCE:  # "Article; Early Access", "Letter" or "Editorial Material"
        kind = item_type(reference.first("TY").partition(";")[0])
        reference.tags["U2"] = [[kind or ("article-journal" if found.first("PT") == "J" else "")]]
    if dialect is PUBMED:
        reference.tags["TY"] = [["book" if "BTI" in found.tags else "article"]]
    if dialect is not ENDNOTE:  # These wrap their keywords, where EndNote gives one a line.
        keywords = ";".join(map(values.line_of, reference.all("KW")))
        reference.tags["KW"] = [keywords.split(";")]
    return reference
