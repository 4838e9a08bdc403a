"""Reads single values that may have any type or spelling, and checks a finished record."""

import re
import unicodedata
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from typing import Any
from urllib.parse import unquote

from dateutil import parser

from postil.records.identifiers import identify
from postil.records.problems import Item
from postil.records.record import PaperRecord, Skipped

Json = dict[str, Any]

MAX_CITATION_COUNT = 999_999_999

# A terminal's colours; NUL, which PostgreSQL refuses; and halves of surrogate pairs.
UNSTORABLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0b\x0c\x0e-\x1f\x7f\ud800-\udfff\ufeff]")
PARAGRAPH_BREAK = re.compile(r"\n\s*\n")
BREAK_AFTER_HYPHEN = re.compile(r"(?<=\w)-[ \t]*\n[ \t]*(?!(?:and|or|to) )(?=\w)")
YEAR = re.compile(r"(?<!\d)(1[5-9]\d\d|20\d\d)(?:(?:0[1-9]|1[0-2])[0-3]\d)?(?!\d)")
# Excel counts days, so that 44273.109 is 18 March 2021.
SPREADSHEET_DAYS = re.compile(r"[3-6]\d{4}(?:[.,]\d+)?")
SPREADSHEET_EPOCH = datetime(1899, 12, 30, tzinfo=UTC)
DOI = re.compile(r"10\.\d{4,9}/\S+")
WEB_ADDRESS = re.compile(r"https?://[^\s/]\S*", re.IGNORECASE)
ADDRESS_WITHOUT_SCHEME = re.compile(r"www\.\S+|(?:[a-z0-9-]+\.)+(?:org|com|net|edu|cc|press)/\S+")
LABELLED_ID = re.compile(r"\b(arxiv|doi|pmid)\s*:\s*(\S+)", re.IGNORECASE)


def text_of(value: object) -> str:
    """A scalar, or the first of a list, as it came. Anything else is no text."""
    if isinstance(value, list):
        value = value[0] if value else None
    if isinstance(value, str):
        return (value if value.isprintable() else UNSTORABLE.sub("", value)).strip()
    if isinstance(value, bool) or not isinstance(value, int | float):
        return ""
    return str(value).removesuffix(".0")


def line_of(value: object) -> str:
    text = text_of(value)
    if not text.isascii():
        import ftfy  # slow to load, which every command would pay

        # Repairs UTF-8 that was once read as a Windows code page, such as "JosÃ©".
        text = unicodedata.normalize("NFC", ftfy.fix_encoding(text))
    return " ".join(text.split())


def prose_of(value: object) -> str:
    """Keeps its lines. Its accents and spaces are those that a keyboard gives."""
    text = text_of(value)
    return text if text.isascii() else unicodedata.normalize("NFC", text).replace("\xa0", " ")


def unwrapped(value: object) -> str:
    """Joins hard-wrapped lines, and keeps the breaks between paragraphs."""
    text = BREAK_AFTER_HYPHEN.sub("-", text_of(value))
    return "\n\n".join(map(line_of, PARAGRAPH_BREAK.split(text)))


def list_of(value: object) -> list[Any]:
    if isinstance(value, list):
        return value
    return [] if value is None else [value]


def object_of(value: object) -> Json:
    return value if isinstance(value, dict) else {}


def year_of(value: object) -> int | None:
    found = YEAR.search(text_of(value))
    return int(found[1]) if found else None


def time_of(value: object) -> datetime | None:
    """A whole date as people and spreadsheets write it. One like 01/02/2024 is not guessed."""
    if not (text := text_of(value)):
        return None
    try:
        if SPREADSHEET_DAYS.fullmatch(text):
            seconds = round(float(text.replace(",", ".")) * 24 * 3600)
            time = SPREADSHEET_EPOCH + timedelta(seconds=seconds)
        else:
            time = _parsed_time(text)
        return time.astimezone(UTC) if time.tzinfo else time.replace(tzinfo=UTC)
    except (ValueError, ArithmeticError):
        return None


def _parsed_time(text: str) -> datetime:
    with suppress(ValueError):
        return datetime.fromisoformat(text)
    day_first = bool(re.match(r"\d\d?\.", text))
    may_be_day_first = not re.match(r"\d{4}", text)
    # Read twice, so that a part which is missing or ambiguous shows as a difference.
    readings: set[datetime] = {
        parser.parse(text[:100], default=default, dayfirst=order, tzinfos=lambda _, offset: offset)
        for default, order in (
            (datetime(2000, 1, 1, tzinfo=UTC), day_first),
            (datetime(2004, 3, 3, tzinfo=UTC), may_be_day_first),
        )
    }
    if len(readings) > 1:
        raise ValueError(text)
    return readings.pop()


def web_address(value: object) -> str | None:
    """The first http(s) address in the value. Local paths and other schemes are dropped."""
    text = text_of(value)
    if found := WEB_ADDRESS.match(text):
        return found[0].rstrip(";,")
    return f"https://{text}" if ADDRESS_WITHOUT_SCHEME.fullmatch(text) else None


def doi_links(value: object) -> list[str]:
    """The DOI in any of its usual spellings, or nothing if it is junk such as "10.1007"."""
    found = DOI.search(unquote(text_of(value)))
    return [f"doi:{found[0].rstrip('.,;')}"] if found else []


def id_links(scheme: str, value: object) -> list[str]:
    text = text_of(value)
    if not text:
        return []
    if scheme == "doi":
        return doi_links(text)
    return [text if ":" in text else f"{scheme}:{text}"]


def labelled_links(text: str) -> list[str]:
    """The ids in a remark such as Zotero's Extra field: "arXiv: 2003.07441"."""
    found = LABELLED_ID.findall(text)
    return [link for scheme, value in found for link in id_links(scheme.lower(), value)]


def tags_of(value: object) -> list[str]:
    """Commas separate only where no semicolon or line break does, and nothing does in braces."""
    if isinstance(value, str):
        value = _split_outside_braces(value, ";\n") or _split_outside_braces(value, ",") or [value]
    return distinct(map(line_of, list_of(value)))


def _split_outside_braces(text: str, separators: str) -> list[str]:
    parts, depth, start = [], 0, 0
    for mark in re.finditer(rf"\\.|[{{}}{separators}]", text):
        depth = max(0, depth + (mark[0] == "{") - (mark[0] == "}"))
        if mark[0] in separators and not depth:
            parts.append(text[start : mark.start()])
            start = mark.end()
    return [*parts, text[start:]] if parts else []


def distinct(texts: Iterable[str | None]) -> list[str]:
    return list(dict.fromkeys(filter(None, texts)))


def count_of(value: object) -> int | None:
    text = text_of(value).replace(",", "")
    return int(text) if re.fullmatch(r"\d{1,9}", text) else None


def checked(record: PaperRecord, where: str) -> Item:
    """The record with its place, unless there is nothing by which to know the paper."""
    record.where = where
    record.title = record.title or None
    record.abstract = record.abstract or None
    record.venue = record.venue or None
    record.citation_key = record.citation_key or None
    if record.title or record.abstract:
        return record
    if any(map(identify, distinct([record.url, record.pdf_url, *record.links]))):
        return record
    return Skipped(where, "it has no title, abstract, identifier or URL")
