import csv
import io
import re

from postil.exports.item import Item
from postil.records.bibtex_fields import bibtex_from_csl

HEADER = (
    "Citation Key,Item Type,Title,Authors,Venue,Year,Volume,Issue,Pages,Publisher,DOI,URL,PDF URL,"
    "Identifiers,Status,Tags,Remark,Abstract"
)
# Text that already starts with the guard gets another, so that importing restores it exactly.
FORMULA = re.compile(r"'*[=+\-@＝＋－＠]")


def write_csv(items: list[Item]) -> str:
    output = io.StringIO()
    output.write(f"\ufeff{HEADER}\r\n")  # Without the mark, Excel reads UTF-8 as Windows-1252.
    # Where Excel splits at semicolons, an unquoted "a;=1+1" would become a formula.
    csv.writer(output, quoting=csv.QUOTE_ALL).writerows(map(_row, items))
    return output.getvalue()


def _row(item: Item) -> list[str]:
    paper = item.paper
    kind, fields = bibtex_from_csl(item.csl)
    cells = [
        item.key,
        kind,
        paper.title,
        "; ".join(paper.authors),
        paper.venue,
        str(paper.year or ""),
        *(fields.get(name) for name in ("volume", "number", "pages")),
        item.csl.get("publisher"),
        item.identifier("doi"),
        item.url,
        paper.pdf_url,
        "; ".join(paper.links),
        item.status,
        # A last semicolon tells one tag with a comma from two tags.
        "; ".join(item.tags) + (";" if "," in "".join(item.tags) else ""),
        item.remark,
        paper.abstract,
    ]
    return [_as_text((cell or "").strip()) for cell in cells]


def _as_text(cell: str) -> str:
    return f"'{cell}" if FORMULA.match(cell) else cell
