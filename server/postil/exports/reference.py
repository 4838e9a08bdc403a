"""A reference in plain text, to paste into a message or a slide."""

from postil.exports.item import Item
from postil.records.dates import parts_of
from postil.records.identifiers import address_of
from postil.records.names import OTHERS, Name, display_names
from postil.records.record import Csl

MOST_AUTHORS = 10


def write_reference(item: Item) -> str:
    csl = item.csl
    doi = item.identifier("doi")
    link = address_of(f"doi:{doi}") if doi else item.url
    if link == item.label:
        return link
    people = _names(csl.get("author", []))
    if not people and "editor" in csl:
        people = f"{_names(csl['editor'])} ({'eds' if len(csl['editor']) > 1 else 'ed'}.)"
    sentences = [people, item.label, _publication(csl)]
    closed = [text if text[-1] in ".?!…" else f"{text}." for text in sentences if text]
    return " ".join(filter(None, [*closed, link]))


def _publication(csl: Csl) -> str:
    pages, edition = csl.get("page", "").replace("-", "–"), csl.get("edition", "")
    issued = csl.get("issued", {})
    is_named_by_container = "container-title" in csl and csl["type"] != "chapter"
    parts = [
        csl.get("container-title"),
        csl.get("genre") if csl["type"] in ("thesis", "report") else None,
        f"edition {edition}" if edition.isdigit() else edition,
        None if is_named_by_container else csl.get("publisher"),
        csl.get("volume", "") + (f"({csl['issue']})" if "issue" in csl else ""),
        pages and f"{'pp' if '–' in pages else 'p'}. {pages}",
        *(parts_of(issued)[:1] or [issued.get("literal")]),
    ]
    return ", ".join(map(str, filter(None, parts)))


def _names(people: list[Name]) -> str:
    names = display_names(people)
    if len(names) > MOST_AUTHORS:
        return f"{', '.join(names[:3])} et al."
    if OTHERS in people:
        return f"{', '.join(names)} et al."
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
