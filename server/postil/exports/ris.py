from postil.exports.item import Item
from postil.records.item_types import TYPES
from postil.records.names import Name, surname


def write_ris(items: list[Item]) -> str:
    return "\r\n".join(map(_reference, items))


def _name(name: Name) -> str:
    return ", ".join(filter(None, [surname(name), name.get("given"), name.get("suffix")]))


def _reference(item: Item) -> str:
    paper = item.paper
    fields = item.csl
    first_page, _, last_page = fields.get("page", "").partition("-")
    arxiv = item.identifier("arxiv")
    tags = [
        ("TY", TYPES[fields["type"]].ris),
        ("ID", item.key),
        ("TI", paper.title),
        *(("AU", _name(name)) for name in fields.get("author", [])),
        *(("A2", _name(name)) for name in fields.get("editor", [])),
        ("T2", fields.get("container-title")),
        ("T3", fields.get("collection-title")),
        ("PY", str(paper.year or "")),
        ("VL", fields.get("volume")),
        ("IS", fields.get("issue")),
        ("SP", first_page),
        ("EP", last_page),
        ("PB", fields.get("publisher")),
        ("CY", fields.get("publisher-place")),
        ("SN", fields.get("ISBN") or fields.get("ISSN")),
        ("DO", item.identifier("doi")),
        ("AN", arxiv and f"arXiv:{arxiv}"),
        ("UR", item.url),
        ("L1", paper.pdf_url),
        *(("KW", tag) for tag in item.tags),
        ("AB", paper.abstract),
    ]
    # One line a value, so that no text can pass for a tag.
    lines = [f"{tag}  - {' '.join(value.split())}\r\n" for tag, value in tags if value]
    return "".join(lines) + "ER  - \r\n"
