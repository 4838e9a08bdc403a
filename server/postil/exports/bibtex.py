import re
from urllib.parse import quote

from postil.exports.item import Item, split_name
from postil.exports.publication import publication_of
from postil.exports.tex import to_tex
from postil.formats.bibtex import CITATION_FIELDS

MONTH = re.compile("jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec")


def write_bibtex(items: list[Item], *, abstracts: bool = True) -> str:
    return "\n".join(_entry(item, abstracts) for item in items)


def _entry(item: Item, abstracts: bool) -> str:
    paper = item.paper
    kind, publication = publication_of(item)
    arxiv = item.identifier("arxiv")
    fields = {
        "title": to_tex(paper.title or "", keep_capitals=True),
        "author": _names(paper.authors),
        "editor": _names(publication.get("editor", "").split(" and ")),
        # Styles sort by this where there is no author.
        "key": "" if paper.authors else to_tex(item.key),
        "year": str(paper.year or ""),
        **{name: to_tex(publication.get(name, "")) for name in CITATION_FIELDS},
        "doi": _address(item.identifier("doi")),
        "eprint": arxiv,
        "archiveprefix": arxiv and "arXiv",
        "openreview": item.identifier("openreview"),
        "pmid": item.identifier("pmid"),
        "url": _address(item.url),
    }
    if not paper.title:
        fields["note"] = fields["note"] or to_tex(f"Untitled: {item.label}")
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


def _names(names: list[str]) -> str:
    return " and ".join(_name(name) for name in names if name.strip())


def _name(name: str) -> str:
    family, given, suffix = map(to_tex, split_name(name))
    if not given or re.search(r"(?i)\band\b", name):
        return f"{{{to_tex(name)}}}"
    return ", ".join(filter(None, [family, suffix, given]))
