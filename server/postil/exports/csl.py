import json

from postil.exports.item import Item
from postil.records.record import Csl


def write_csl(items: list[Item], *, abstracts: bool = True) -> str:
    written = [_item(item, abstracts) for item in items]
    return json.dumps(written, ensure_ascii=False, indent=2) + "\n"


def _item(item: Item, abstracts: bool) -> Csl:
    arxiv = item.identifier("arxiv")
    others = " ".join(item.other_identifiers("doi", "pmid", "arxiv"))
    # Zotero looks for an arXiv id in the note.
    notes = [item.csl.get("note", "")]
    notes += [f"arXiv: {arxiv}"] if arxiv and arxiv not in notes[0] else []
    variables = {
        "id": item.key,
        "citation-key": item.key,
        **item.csl,
        "abstract": abstracts and item.csl.get("abstract"),
        "URL": item.url,
        "note": "\n".join(filter(None, notes)),
        "keyword": item.keywords,
        "custom": item.csl.get("custom", {}) | ({"identifiers": others} if others else {}),
    }
    return {name: value for name, value in variables.items() if value}
