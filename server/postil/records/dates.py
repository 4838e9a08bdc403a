"""Reads dates into CSL's form: {"date-parts": [[2020, 3]]}, or {"literal": "in press"}."""

import re
from typing import Any

from postil.records.values import line_of, list_of, year_of

Date = dict[str, Any]

MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
SEASONS = ("spring", "summer", "autumn", "winter")
_MONTH = re.compile(
    r"\b(?:jan(?:uary?)?|feb(?:ruary?)?|mar(?:ch)?|apr(?:il)?|may|ju(?:ne?|ly?|ni|li)|aug(?:ust)?"
    r"|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?)\b"
)
_ISO = r"(-?\d{4})(?:-(\d\d?)(?:-(\d\d?))?)?"
_RANGE = re.compile(rf"{_ISO}(?:/|--|–|-(?=\d{{4}}$)){_ISO}")
_YEAR_FIRST = re.compile(
    r"(-?\d{1,4})(?:[-/.](\d\d?)?(?:[-/.](\d\d?)?)?)?(?:/\D*|[T ]\d\d?:.*)?|(\d{4})(\d\d)(\d\d)"
)
_YEAR_LAST = re.compile(r"(?:(\d\d?)[-/.])?(\d\d?)([-/.])(\d{4})\b")
_BEFORE_COMMON_ERA = re.compile(r"(\d{1,4}) ?b\.?c\.?(?:e\.?)?")


def date_of(value: object) -> Date | None:
    """From CSL's own form, a number, or a date as people write them."""
    if isinstance(value, dict):
        return _checked(value)
    text = line_of(value)
    if not text:
        return None
    lowered = text.lower()
    if found := _RANGE.fullmatch(text):
        return _date(found.groups()[:3], found.groups()[3:])
    found = _YEAR_FIRST.fullmatch(text)
    # In "12/03/04", nothing says which part is the year.
    if found and not _MONTH.search(lowered) and (found[4] or len(found[1]) > 2 or found[1] == text):
        year, month, day = found.groups()[3:] if found[4] else found.groups()[:3]
        return date_from_parts(year, month or lowered.partition("/")[2], day)
    if found := _BEFORE_COMMON_ERA.fullmatch(lowered):
        return _date([-int(found[1])])
    if found := _YEAR_LAST.match(text):
        return _date(_year_last(found))
    return _in_words(text)


def _in_words(text: str) -> Date | None:
    """What says more than a date, such as "2020a" or "ca. 1850", is cited as it stands."""
    year = year_of(text)
    date = date_from_parts(year, text, _day_in(text))
    has_other_words = date == {"date-parts": [[year]]} and re.search(r"[^\W\d]", text)
    return date if year and not has_other_words else {"literal": text}


def date_from_parts(year: object, month: object = None, day: object = None) -> Date | None:
    """The month may be a number, a name or a season."""
    name = line_of(month).lower().replace("fall", "autumn")
    found = _MONTH.search(name)
    date = _date([year, MONTHS.index(found[0][:3]) + 1 if found else name, day])
    season = next((number for number, one in enumerate(SEASONS, 1) if one in name), None)
    return date | {"season": season} if date and season and not found else date


def parts_of(date: Date | None) -> list[int]:
    """The year, month and day, as far as they are known. Of a range, its start."""
    parts: list[list[int]] = (date or {}).get("date-parts", [[]])
    return parts[0]


def year_in(date: Date | None) -> int | None:
    """The year under which a paper is filed. One before the common era has none."""
    parts = parts_of(date)
    year = parts[0] if parts else year_of((date or {}).get("literal"))
    return year if year and 0 < year < 3000 else None


def iso_date(date: Date | None) -> str:
    """2020, 2020-03 or 2020-03-15; a range has a slash between two of these."""
    return "/".join(
        "-".join([f"{year:0{4 + (year < 0)}}", *(f"{part:02}" for part in rest)])
        for year, *rest in (date or {}).get("date-parts", [])
    )


def _year_last(found: re.Match[str]) -> list[int]:
    """01/02/2024 gives only its year: the order of day and month is not guessed."""
    year, second = int(found[4]), int(found[2])
    if not found[1]:
        return [year, second]
    first = int(found[1])
    if found[3] == "." or first > 12 or first == second:
        return [year, second, first]
    return [year, first, second] if second > 12 else [year]


def _day_in(text: str) -> str | None:
    days = re.findall(r"(?<!\d)(\d\d?)(?!\d)", re.sub(r"\d+:\d.*", "", text))
    return days[0] if len(days) == 1 else None


def _checked(date: Date) -> Date | None:
    ends = list_of(date.get("date-parts"))[:2]
    if ends and not isinstance(ends[0], list):
        ends = [date["date-parts"]]
    checked = _date(*map(list_of, ends))
    if not checked:
        return date_of(line_of(date.get("literal") or date.get("raw")))
    if (season := line_of(date.get("season"))) and checked["date-parts"] == [parts_of(checked)[:1]]:
        number = _number(season) or (date_from_parts(1, season) or {}).get("season")
        checked |= {"season": number} if number in (1, 2, 3, 4) else {}
    return checked | ({"circa": True} if date.get("circa") else {})


def _date(*ends: Any) -> Date | None:
    """Each end is cut at its first part that is missing or impossible."""
    parts = []
    for end in ends:
        year, month, day = map(_number, [*end, None, None, None][:3])
        if year:
            known = 1 if not 0 < month <= 12 else 2 if not 0 < day <= 31 else 3
            parts.append([year, month, day][:known])
    if len(parts) == 2 and parts[1] <= parts[0]:
        parts.pop()
    return {"date-parts": parts} if parts else None


def _number(value: object) -> int:
    text = line_of(value)
    return int(text) if re.fullmatch(r"-?\d{1,4}", text) else 0
