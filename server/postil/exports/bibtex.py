import re
from urllib.parse import quote

from postil.exports.item import Item
from postil.exports.tex import to_tex
from postil.records.bibtex_fields import bibtex_from_csl
from postil.records.names import OTHERS, Name, surname

MONTH = re.compile("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec")


def write_bibtex(items: list[Item], *, abstracts: bool = True) -> str:
    return "\n".join(_entry(item, abstracts) for item in items)


def _entry(item: Item, abstracts: bool) -> str:
    paper = item.paper
    kind, publication = bibtex_from_csl(item.csl)
    arxiv = item.identifier("arxiv")
    fields = {
        "title": to_tex(paper.title or "", keep_capitals=True),
        "author": _names(item.csl.get("author", [])),
        "editor": _names(item.csl.get("editor", [])),
        # Styles sort by this where there is no author.
        "key": "" if paper.authors else to_tex(item.key),
        **{name: to_tex(text) for name, text in publication.items()},
        "doi": _address(item.identifier("doi")),
        "eprint": arxiv,
        "archiveprefix": arxiv and "arXiv",
        "openreview": item.identifier("openreview"),
        "pmid": item.identifier("pmid"),
        "url": _address(item.url),
    }
    if not paper.title:
        fields["note"] = fields.get("note") or to_tex(f"Untitled: {item.label}")
    if abstracts:
        fields["keywords"] = to_tex(", ".join(item.tags))
        fields["abstract"] = "\n\n".join(map(to_tex, (paper.abstract or "").split("\n\n")))
    lines = [f"  {name} = {_delimited(name, value)},\n" for name, value in fields.items() if value]
    return f"@{kind}{{{item.key},\n{''.join(lines)}}}\n"


def _delimited(name: str, value: str) -> str:
    if name == "month" and MONTH.fullmatch(value):
        return value
    # Parsers that recover from errors take "@" at the start of a line for a new entry.
    return "{" + value.replace("\n@", "\n{@}") + "}"


def _address(address: str | None) -> str:
    return re.sub(r"[{}\\^\s]", lambda unsafe: quote(unsafe[0]), address or "")


def _names(names: list[Name]) -> str:
    return " and ".join(map(_name, names))


def _name(name: Name) -> str:
    if "literal" in name:
        return "others" if name == OTHERS else f"{{{to_tex(name['literal'])}}}"
    parts = [surname(name), name.get("suffix"), name.get("given")]
    return ", ".join(to_tex(part) for part in parts if part)
