"""CSL's variables under BibTeX's field names, in both directions. Values are text, not LaTeX."""

import re
from collections.abc import Mapping

from postil.records.csl import clean_csl
from postil.records.dates import MONTHS, SEASONS, Date, date_from_parts, date_of, iso_date, parts_of
from postil.records.item_types import TYPES, implied_type, item_type
from postil.records.names import display_names
from postil.records.record import Csl

# The same for every type.
VARIABLES = {
    "shorttitle": "title-short",
    "shortjournal": "container-title-short",
    "series": "collection-title",
    "volume": "volume",
    "volumes": "number-of-volumes",
    "chapter": "chapter-number",
    "pages": "page",
    "pagetotal": "number-of-pages",
    "edition": "edition",
    "version": "version",
    "address": "publisher-place",
    "eventtitle": "event-title",
    "venue": "event-place",
    "origtitle": "original-title",
    "pubstate": "status",
    "isbn": "ISBN",
    "issn": "ISSN",
    "pmcid": "PMCID",
    "language": "language",
    "note": "note",
}
NAME_FIELDS = {
    "author": "author",
    "editor": "editor",
    "translator": "translator",
    "bookauthor": "container-author",
}
DATES = {"urldate": "accessed", "eventdate": "event-date", "origdate": "original-date"}
CONTAINERS: tuple[str, ...] = ("journal", "booktitle", "howpublished")
PUBLISHERS = ("school", "institution", "publisher")
FIELDS = (
    *VARIABLES, *DATES, *CONTAINERS, *PUBLISHERS, "date", "year", "month", "day", "number", "issue",
    "type", "entrysubtype", "organization", "primaryclass",
)  # fmt: skip
# BibTeX's styles set these apart from the usual entry for their CSL type.
DISTINCT_TYPES = ("inbook", "manual", "proceedings")
MASTERS, DOCTORAL = "Master's thesis", "PhD thesis"
GENRES = {
    "mastersthesis": MASTERS,
    "mathesis": MASTERS,
    "phdthesis": DOCTORAL,
    "techreport": "Technical report",
    "resreport": "Research report",
}
_VARIABLES = VARIABLES | DATES
_SUBTYPES = {"article-magazine": "magazine", "article-newspaper": "newspaper"}


def csl_from_bibtex(entry_type: str, fields: Mapping[str, str], *, on_arxiv: bool = False) -> Csl:
    """All but the title, the names and the identifiers."""
    kind = _type(entry_type, fields.get("entrysubtype", ""), on_arxiv)
    given = {name: text for name, text in fields.items() if text}
    containers = CONTAINERS if entry_type == "article" else ("booktitle", "journal", "howpublished")
    if kind == "book":  # Its booktitle is there for its chapters to inherit.
        containers = ("journal", "howpublished")
    container = next((given[name] for name in containers if name in given), None)
    publishers = PUBLISHERS if kind in ("thesis", "report") else PUBLISHERS[::-1]
    publisher = next((given[name] for name in publishers if name in given), None)
    genre = given.get("type", entry_type if entry_type.endswith("sthesis") else "")
    number = _number_variable(entry_type, "series" in given and kind != "report")
    return clean_csl(
        {
            "type": kind,
            **{_VARIABLES[name]: text for name, text in given.items() if name in _VARIABLES},
            "container-title": container,
            "publisher": publisher,
            "issued": _issued(given),
            "issue": given.get("issue"),
            **({number: given["number"]} if "number" in given else {}),
            "genre": GENRES.get(genre, genre) or (DOCTORAL if entry_type == "phdthesis" else None),
            "custom": {
                "bibtex-type": entry_type if entry_type in DISTINCT_TYPES else None,
                "organization": given.get("organization"),
                "primaryclass": given.get("primaryclass"),
            },
        }
    )


def _type(entry_type: str, subtype: str, on_arxiv: bool) -> str | None:
    named = subtype if subtype in TYPES else item_type(subtype)
    if named and TYPES[named].bibtex == entry_type:
        return named
    return implied_type(entry_type, on_arxiv=on_arxiv) if entry_type else None


def _number_variable(entry_type: str, in_series: bool) -> str:
    if entry_type == "article":
        return "issue"
    is_book = item_type(entry_type) in ("book", "chapter", "paper-conference")
    return "collection-number" if is_book and in_series else "number"


def _issued(fields: Mapping[str, str]) -> Date | None:
    date = date_of(fields.get("date") or fields.get("year"))
    if date and date.get("date-parts") == [parts_of(date)[:1]] and "month" in fields:
        return date_from_parts(parts_of(date)[0], fields["month"], fields.get("day"))
    return date


def bibtex_from_csl(item: Csl) -> tuple[str, dict[str, str]]:
    """The entry type and the fields, from a whole item."""
    kind, custom = item["type"], item.get("custom", {})
    entry_type = _entry_type(item)
    container = {"article": "journal"}.get(entry_type, "howpublished")
    if entry_type in ("inproceedings", "incollection", "inbook"):
        container = "booktitle"
    publisher = {"thesis": "school", "report": "institution"}.get(kind, "publisher")
    number = _number_variable(entry_type, "collection-title" in item and kind != "report")
    is_implied = implied_type(entry_type, on_arxiv="arxiv" in custom) == kind
    genre = item.get("genre")
    is_on_server = kind == "article" and "container-title" not in item
    server = item.get("publisher") if is_on_server else None
    fields = {
        **_date_fields(item.get("issued", {})),
        # BibTeX's styles print no publisher for a preprint.
        container: item.get("container-title") or server,
        "number": item.get(number) or item.get("number"),
        "issue": None if number == "issue" else item.get("issue"),
        publisher: None if server == "arXiv" else item.get("publisher"),
        "organization": custom.get("organization"),
        "type": None if kind == "thesis" and genre == GENRES[entry_type] else genre,
        "entrysubtype": None if is_implied else _SUBTYPES.get(kind, kind),
        **{name: item.get(variable) for name, variable in VARIABLES.items()},
        "pages": item.get("page", "").replace("-", "--"),
        # BibLaTeX would print "English" in the reference.
        "language": re.sub(r"(?i)^(?:eng?|english)(?:[-_]\w+)?$", "", item.get("language", "")),
        **{name: iso_date(item.get(variable)) for name, variable in DATES.items()},
        "primaryclass": custom.get("primaryclass"),
    }
    return entry_type, {name: text for name, text in fields.items() if text}


def _entry_type(item: Csl) -> str:
    stated = item.get("custom", {}).get("bibtex-type")
    if stated in DISTINCT_TYPES and item_type(stated) == item["type"]:
        return str(stated)
    is_masters = re.search(r"(?i)master|\bm\.? ?(?:sc?|a|phil)\b", item.get("genre", ""))
    return (
        "mastersthesis" if item["type"] == "thesis" and is_masters else TYPES[item["type"]].bibtex
    )


def _date_fields(date: Date) -> dict[str, str]:
    fields = dict(zip(("year", "month", "day"), map(str, parts_of(date)), strict=False))
    if "month" in fields:
        fields["month"] = MONTHS[int(fields["month"]) - 1]
    elif "season" in date:
        fields["month"] = SEASONS[date["season"] - 1].title()
    if len(date.get("date-parts", ())) > 1:
        fields["date"] = iso_date(date)
    return fields or {"year": date.get("literal", "")}


def csl_from_citation(citation: Mapping[str, str], year: int | None) -> Csl:
    """From the `citation` of an account export: BibTeX's fields, with the entry's as "type"."""
    fields = {**citation, "type": "", "year": str(year or "") if "month" in citation else ""}
    editors = citation.get("editor", "").split(" and ")
    return csl_from_bibtex(citation.get("type", ""), fields) | clean_csl({"editor": editors})


def citation_from_csl(csl: Csl) -> dict[str, str]:
    entry_type, fields = bibtex_from_csl({"type": "document"} | csl)
    editors = " and ".join(display_names(csl.get("editor", [])))
    fields |= {"type": entry_type if "type" in csl else "", "editor": editors, "year": ""}
    return {name: text for name, text in fields.items() if text}
