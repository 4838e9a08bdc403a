from postil.exports.item import Item, split_name
from postil.exports.publication import container_of, publication_of
from postil.formats.entry_types import ENTRY_TYPES


def write_ris(items: list[Item]) -> str:
    return "\r\n".join(map(_reference, items))


def _reference(item: Item) -> str:
    paper = item.paper
    kind, fields = publication_of(item)
    first_page, _, last_page = fields.get("pages", "").partition("--")
    arxiv = item.identifier("arxiv")
    tags = [
        ("TY", ENTRY_TYPES[kind].ris),
        ("ID", item.key),
        ("TI", paper.title),
        *(("AU", split_name(name).inverted()) for name in paper.authors),
        *(("A2", split_name(name).inverted()) for name in fields.get("editor", "").split(" and ")),
        ("T2", container_of(fields)),
        ("T3", fields.get("series")),
        ("PY", str(paper.year or "")),
        ("VL", fields.get("volume")),
        ("IS", fields.get("number")),
        ("SP", first_page),
        ("EP", last_page),
        ("PB", fields.get("publisher") or fields.get("school") or fields.get("institution")),
        ("CY", fields.get("address")),
        ("SN", fields.get("isbn") or fields.get("issn")),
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
