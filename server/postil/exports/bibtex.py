import re
from urllib.parse import quote

from postil.exports.item import Item
from postil.exports.tex import title_to_tex, to_tex
from postil.records.bibtex_fields import NAME_FIELDS, bibtex_from_csl
from postil.records.dates import MONTHS
from postil.records.names import OTHERS, Name, surname

SEPARATOR = re.compile(r"(?i)(?:^| )and(?: |$)|[,;=]")


def write_bibtex(items: list[Item], *, abstracts: bool = True) -> str:
    return "\n".join(_entry(item, abstracts) for item in items)


def _entry(item: Item, abstracts: bool) -> str:
    csl = item.csl
    kind, publication = bibtex_from_csl(csl)
    arxiv = item.identifier("arxiv")
    is_sortable = "author" in csl or ("editor" in csl and kind in ("book", "proceedings"))
    fields = {
        "title": title_to_tex(csl.get("title", ""), csl.get("custom", {}).get("keep-case", "")),
        **{name: _names(csl.get(variable, [])) for name, variable in NAME_FIELDS.items()},
        # Styles sort by this where there is no author.
        "key": "" if is_sortable else to_tex(item.key),
        **{name: to_tex(text) for name, text in publication.items()},
        "doi": _address(item.identifier("doi")),
        "eprint": arxiv,
        "archiveprefix": arxiv and "arXiv",
        "openreview": item.identifier("openreview"),
        "pmid": item.identifier("pmid"),
        "url": _address(item.url),
    }
    if "title" not in csl:
        fields["note"] = fields.get("note") or to_tex(f"Untitled: {item.label}")
    if abstracts:
        others = item.other_identifiers("doi", "arxiv", "openreview", "pmid")
        fields["identifiers"] = " ".join(map(_address, others))
        fields["keywords"] = ", ".join(map(_tag, item.tags))
        fields["abstract"] = "\n\n".join(map(to_tex, csl.get("abstract", "").split("\n\n")))
    lines = [f"  {name} = {_delimited(name, value)},\n" for name, value in fields.items() if value]
    return f"@{kind}{{{item.key},\n{''.join(lines)}}}\n"


def _delimited(name: str, value: str) -> str:
    if name == "month" and value in MONTHS:
        return value
    # Parsers that recover from errors take "@" at the start of a line for a new entry.
    return "{" + value.replace("\n@", "\n{@}") + "}"


def _address(address: str | None) -> str:
    return re.sub(r"[{}\\^\s]", lambda unsafe: quote(unsafe[0]), address or "")


def _tag(tag: str) -> str:
    return f"{{{to_tex(tag)}}}" if "," in tag or ";" in tag else to_tex(tag)


def _names(names: list[Name]) -> str:
    return " and ".join(map(_name, names))


def _name(name: Name) -> str:
    if "literal" in name:
        return "others" if name == OTHERS else f"{{{to_tex(name['literal'])}}}"
    last = _part(surname(name))
    if last[0].islower() and " " in last and surname(name) == name["family"]:
        last = f"{{{last}}}"  # or BibTeX would take its first word for a particle
    given = _part(name.get("given", ""))
    if "suffix" in name:
        return f"{last}, {_part(name['suffix'])}, {given or '{}'}"
    return f"{last}, {given}" if given else last


def _part(text: str) -> str:
    return f"{{{to_tex(text)}}}" if SEPARATOR.search(text) else to_tex(text)
