"""A citation is stored as CSL-JSON instead of under BibTeX's field names."""

import re
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0013"
down_revision = "0012"

TYPES = {
    "article": "article-journal",
    "inproceedings": "paper-conference",
    "incollection": "chapter",
    "book": "book",
    "proceedings": "book",
    "phdthesis": "thesis",
    "mastersthesis": "thesis",
    "techreport": "report",
    "unpublished": "manuscript",
    "misc": "document",
}
GENRES = {"phdthesis": "PhD thesis", "mastersthesis": "Master's thesis"}
VARIABLES = {
    "series": "collection-title",
    "volume": "volume",
    "chapter": "chapter-number",
    "edition": "edition",
    "address": "publisher-place",
    "isbn": "ISBN",
    "issn": "ISSN",
    "note": "note",
}
MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
KEYS = {"papers": ["number"], "appearances": ["id"], "own_citations": ["account_id", "paper_id"]}


def upgrade() -> None:
    for name, keys in KEYS.items():
        op.execute(f"ALTER TABLE {name} RENAME COLUMN citation TO csl")
        _convert(name, keys)
    for name in ("papers", "appearances"):
        op.add_column(name, sa.Column("citation_count", sa.Integer(), nullable=True))


def _convert(name: str, keys: list[str]) -> None:
    table = sa.table(name, sa.column("csl", sa.JSON), *map(sa.column, keys))
    year = "year"
    if name == "own_citations":
        year = "(SELECT year FROM papers WHERE papers.id = own_citations.paper_id)"
    query = sa.select(table.c.csl, sa.literal_column(year), *(table.c[key] for key in keys))
    rows = op.get_bind().execute(query.where(sa.cast(table.c.csl, sa.Text) != "{}")).all()
    update = table.update().where(*(table.c[key] == sa.bindparam(f"_{key}") for key in keys))
    changes = [
        {"csl": _csl(citation, issued)}
        | {f"_{key}": id_ for key, id_ in zip(keys, ids, strict=True)}
        for citation, issued, *ids in rows
    ]
    if changes:
        op.get_bind().execute(update, changes)


def _csl(fields: dict[str, str], year: int | None) -> dict[str, Any]:
    def first(*names: str) -> str | None:
        return next((fields[name] for name in names if name in fields), None)

    entry_type = fields.get("type", "")
    kind = TYPES.get(entry_type)
    publishers = ("school", "institution", "publisher")
    number = "issue" if entry_type in ("article", "") else "number"
    if kind in ("book", "chapter", "paper-conference") and "series" in fields:
        number = "collection-number"
    custom = {name: fields[name] for name in ("organization", "primaryclass") if name in fields}
    month = _month(fields.get("month", ""))
    csl = {
        "type": kind,
        **{variable: fields.get(name) for name, variable in VARIABLES.items()},
        "editor": [_name(name) for name in fields.get("editor", "").split(" and ") if name.strip()],
        "container-title": first("howpublished")
        if kind == "book"
        else first(
            *["journal"] * (entry_type == "article"), "booktitle", "journal", "howpublished"
        ),
        "publisher": first(*(publishers if kind in ("thesis", "report") else publishers[::-1])),
        number: fields.get("number"),
        "page": fields.get("pages", "").replace("--", "-"),
        "genre": GENRES.get(entry_type),
        "issued": {"date-parts": [[year, month]]} if year and month else None,
        "custom": custom | ({"bibtex-type": entry_type} if entry_type == "proceedings" else {}),
    }
    return {name: value for name, value in csl.items() if value}


def _month(text: str) -> int | None:
    if found := re.search("|".join(MONTHS), text.lower()):
        return MONTHS.index(found[0]) + 1
    return int(text) if re.fullmatch("0?[1-9]|1[0-2]", text) else None


def _name(name: str) -> dict[str, str]:
    """Split as the exports of revision 0011 split it."""
    words = name.split()
    if len(words) < 2 or "," in name:
        return {"literal": name}
    has_suffix = len(words) > 2 and words[-1].rstrip(".") in ("Jr", "Sr", "II", "III", "IV")
    suffix = {"suffix": words.pop()} if has_suffix else {}
    start = next((at for at, word in enumerate(words) if at and word.islower()), len(words) - 1)
    particle = [word for word in words[start:-1] if word.islower()]
    if particle and particle == words[start : start + len(particle)]:
        suffix["non-dropping-particle"] = " ".join(particle)
        del words[start : start + len(particle)]
    return {"family": " ".join(words[start:]), "given": " ".join(words[:start]), **suffix}
