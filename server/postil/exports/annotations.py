"""Notes as W3C Web Annotations."""

import json
from datetime import UTC, datetime

from postil.exports.item import ExportedNote, Item

CONTEXT = "http://www.w3.org/ns/anno.jsonld"
PDF = "http://tools.ietf.org/rfc/rfc3778"


def write_annotations(items: list[Item]) -> str:
    annotations = [_annotation(item, note) for item in items for note in item.notes]
    return json.dumps(annotations, ensure_ascii=False, indent=2) + "\n"


def _annotation(item: Item, note: ExportedNote) -> dict[str, object]:
    source = {"id": item.url or item.page, "type": "Text"}
    if item.paper.title:
        source["label"] = item.paper.title
    target: dict[str, object] = {"type": "SpecificResource", "source": source}
    if note.quote:
        target["selector"] = {"type": "TextQuoteSelector", **note.quote}
    match note.source:
        case {"type": "web", "url": url}:
            # The source stays the paper, so that an import finds it.
            target["scope"] = url
        case {"type": "pdf", "page": page}:
            fragment = {"type": "FragmentSelector", "conformsTo": PDF, "value": f"page={page}"}
            target["selector"] = [target["selector"], fragment] if note.quote else fragment
    bodies = [{"type": "TextualBody", "purpose": "tagging", "value": tag} for tag in note.tags]
    if note.body:
        comment = {"purpose": "commenting", "format": "text/markdown", "value": note.body}
        bodies.insert(0, {"type": "TextualBody", **comment})
    return {
        "@context": CONTEXT,
        "id": _iri(note.id),
        "type": "Annotation",
        "motivation": _motivation(note),
        "creator": {"type": "Person", "nickname": note.author},
        "created": _time(note.created_at),
        "modified": _time(note.updated_at),
        **({"body": bodies} if bodies else {}),
        "target": [target, _iri(note.parent_id)] if note.parent_id else target,
    }


def _motivation(note: ExportedNote) -> str:
    if note.parent_id:
        return "replying"
    return "commenting" if note.body else "highlighting" if note.quote else "tagging"


def _iri(note_id: str) -> str:
    return f"urn:postil:note:{note_id}"


def _time(time: datetime) -> str:
    return time.astimezone(UTC).isoformat().replace("+00:00", "Z")
