"""A reference in plain text, to paste into a message or a slide."""

from postil.exports.item import Item
from postil.records.identifiers import address_of

MOST_AUTHORS = 10


def write_reference(item: Item) -> str:
    paper = item.paper
    csl = item.csl
    pages = csl.get("page", "").replace("-", "–")
    place = [
        csl.get("container-title") or csl.get("publisher"),
        csl.get("volume"),
        pages and f"pp. {pages}",
        paper.year,
    ]
    sentences = [_authors(paper.authors), item.label, ", ".join(map(str, filter(None, place)))]
    doi = item.identifier("doi")
    link = address_of(f"doi:{doi}") if doi else item.url
    if link == item.label:
        return link
    closed = [text if text[-1] in ".?!…" else f"{text}." for text in sentences if text]
    return " ".join(filter(None, [*closed, link]))


def _authors(names: list[str]) -> str:
    if len(names) > MOST_AUTHORS:
        return f"{', '.join(names[:3])} et al."
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
