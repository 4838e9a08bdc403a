import json

from postil.exports.item import Item
from postil.records.record import Csl


def write_csl(items: list[Item]) -> str:
    return json.dumps([_item(item) for item in items], ensure_ascii=False, indent=2) + "\n"


def _item(item: Item) -> Csl:
    variables = {
        "id": item.key,
        "citation-key": item.key,
        **item.csl,
        "URL": item.url,
        "keyword": ", ".join(item.tags),
    }
    return {name: value for name, value in variables.items() if value}
