import re

from postil.exports.item import Item
from postil.formats.ris import read_name, tags_for
from postil.records.csl import NAME_VARIABLES
from postil.records.dates import SEASONS, Date, iso_date, parts_of
from postil.records.item_types import TYPES, implied_type
from postil.records.names import OTHERS, Name, split_name, surname
from postil.records.record import Csl

Line = tuple[str, str | None]
PAGE_RANGE = re.compile(r"([^-,]+)-([^-,]+)")


def write_ris(items: list[Item]) -> str:
    return "\r\n".join(map(_reference, items))


def _reference(item: Item) -> str:
    csl = item.csl
    kind, arxiv = csl["type"], item.identifier("arxiv")
    pages = PAGE_RANGE.fullmatch(csl.get("page", ""))
    issued = csl.get("issued", {})
    year = parts_of(issued)[:1]
    lines: list[Line] = [
        ("TY", TYPES[kind].ris),
        ("ID", item.key),
        ("TI", csl.get("title")),
        *_variables(csl),
        ("PY", str(year[0]) if year else issued.get("literal")),
        ("DA", None if issued in ({"date-parts": [year]}, {}) else _date(issued)),
        ("Y2", _date(csl.get("accessed", {}))),
        ("SP", pages[1] if pages else csl.get("page")),
        ("EP", pages[2] if pages else None),
        ("SN", csl.get("ISBN")),
        ("SN", csl.get("ISSN")),
        ("DO", item.identifier("doi")),
        ("AN", arxiv and f"arXiv:{arxiv}"),
        ("UR", item.url),
        ("L1", item.paper.pdf_url),
        # RIS leaves these two to its users.
        ("U1", " ".join(item.other_identifiers("doi", "arxiv"))),
        ("U2", None if implied_type(TYPES[kind].ris, on_arxiv=bool(arxiv)) == kind else kind),
        *(("KW", tag) for tag in item.tags),
        ("AB", csl.get("abstract")),
    ]
    # One line a value, so that no text can pass for a tag.
    text = "".join(f"{tag}  - {' '.join(value.split())}\r\n" for tag, value in lines if value)
    return f"{text}ER  - \r\n"


def _variables(csl: Csl) -> list[Line]:
    tags = {variable: names.split()[0] for variable, names in tags_for(csl["type"]).items()}
    if "event-title" in tags:  # T2 is the proceedings, unless C3 is.
        tags["container-title"] = "C3" if "event-title" in csl else "T2"
    return [
        (tag, text)
        for variable, tag in tags.items()
        if variable in csl
        for text in (map(_name, csl[variable]) if variable in NAME_VARIABLES else [csl[variable]])
    ]


def _name(name: Name) -> str:
    if name == OTHERS:
        return "et al."
    if literal := name.get("literal"):
        # As in EndNote, a comma at the end keeps a name whole.
        return literal if split_name(read_name(literal)) == name else f"{literal},"
    return ", ".join(filter(None, [surname(name), name.get("given"), name.get("suffix")]))


def _date(date: Date) -> str:
    ends = date.get("date-parts", [])
    if len(ends) != 1:
        return iso_date(date)
    year, month, day = [*(f"{part:02}" for part in ends[0]), "", ""][:3]
    season = SEASONS[date["season"] - 1].title() if "season" in date else ""
    return f"{year:0>4}/{month}/{day}/{season}" if ends[0][0] > 0 else iso_date(date)
