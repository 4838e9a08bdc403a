import json

from postil.exports.item import Item, split_name
from postil.exports.publication import container_of, publication_of
from postil.formats.entry_types import ENTRY_TYPES


def write_csl(items: list[Item]) -> str:
    return json.dumps([_item(item) for item in items], ensure_ascii=False, indent=2) + "\n"


def _item(item: Item) -> dict[str, object]:
    paper = item.paper
    kind, fields = publication_of(item)
    arxiv = item.identifier("arxiv")
    variables = {
        "id": item.key,
        "citation-key": item.key,
        "type": ENTRY_TYPES[kind].csl,
        "title": paper.title,
        "author": _names(paper.authors),
        "editor": _names(fields.get("editor", "").split(" and ")),
        "container-title": container_of(fields),
        "collection-title": fields.get("series"),
        "issued": paper.year and {"date-parts": [[paper.year]]},
        "volume": fields.get("volume"),
        "issue": fields.get("number"),
        "page": fields.get("pages", "").replace("--", "-"),
        "publisher": fields.get("publisher") or fields.get("school") or fields.get("institution"),
        "publisher-place": fields.get("address"),
        "ISBN": fields.get("isbn"),
        "ISSN": fields.get("issn"),
        "DOI": item.identifier("doi"),
        "PMID": item.identifier("pmid"),
        "URL": item.url,
        "note": arxiv and f"arXiv: {arxiv}",
        "keyword": ", ".join(item.tags),
        "abstract": paper.abstract,
    }
    return {name: value for name, value in variables.items() if value}


def _names(names: list[str]) -> list[dict[str, str]]:
    return [
        {part: text for part, text in name._asdict().items() if text}
        if name.given
        else {"literal": name.family}
        for name in map(split_name, filter(None, names))
    ]
