"""Reads Zotero's notes, and the annotations of its reader."""

import orjson

from postil.formats.markup import as_markdown, without_tags
from postil.records import values
from postil.records.record import AttachmentRecord, NoteRecord
from postil.records.values import Json, line_of, list_of, object_of, text_of

_AREAS = ("image", "ink")


def notes_of(
    item: Json, source_id: str | None, made_in: AttachmentRecord | None
) -> list[NoteRecord]:
    """One note, or none if the item is empty."""
    note = NoteRecord(
        body=as_markdown(text_of(item.get("note"))),
        tags=tags_of(item),
        created_at=values.time_of(item.get("dateAdded")),
        updated_at=values.time_of(item.get("dateModified")),
        source_id=source_id,
    )
    if item.get("itemType") == "annotation":
        _add_annotation(note, item, made_in)
    if not (note.body or note.quote or note.tags or note.source):
        return []
    # In a group's library. It becomes the importer's note, so it must say whose words these are.
    if author := line_of(item.get("annotationAuthorName")):
        note.body = f"{note.body}\n\n(By {author}, in Zotero)".lstrip()
    return [note]


def tags_of(item: Json) -> list[str]:
    return values.tags_of([object_of(tag).get("tag") for tag in list_of(item.get("tags"))])


def _add_annotation(note: NoteRecord, item: Json, made_in: AttachmentRecord | None) -> None:
    kind = text_of(item.get("annotationType"))
    quoted = without_tags(text_of(item.get("annotationText")))
    comment = text_of(item.get("annotationComment"))
    note.body = "\n".join(map(as_markdown, comment.split("\n"))) if "</" in comment else comment
    note.quote = {"exact": quoted} if quoted else None
    note.colour = text_of(item.get("annotationColor")) or None
    note.is_highlight = True
    note.made_in = made_in
    note.source = _place_in_pdf(item.get("annotationPosition"), is_area=kind in _AREAS)
    if note.source is None and made_in and made_in.url and not made_in.is_pdf:
        note.source = {"type": "web", "url": made_in.url}
    if kind and not (note.body or note.quote or (note.source or {}).get("area")):
        note.body = f"[{kind} on page {text_of(item.get('annotationPageLabel')) or '?'}]"


def _place_in_pdf(written: object, *, is_area: bool) -> Json | None:
    """Zotero's position is JSON in a string. It counts pages from 0."""
    try:
        position = object_of(orjson.loads(written) if isinstance(written, str) else written)
        page = position["pageIndex"] + 1
        boxes = position.get("rects") or [_around(position["paths"])]
        rects = [{"page": page, "box": box} for box in boxes]
        rects += [{"page": page + 1, "box": box} for box in position.get("nextPageRects", ())]
    except (KeyError, TypeError, ValueError):
        return None
    return {"type": "pdf", "page": page, "rects": rects} | ({"area": True} if is_area else {})


def _around(paths: list[list[float]]) -> list[float]:
    """The box around a drawing, each of whose strokes is x, y, x, y and so on."""
    xs, ys = ([one for path in paths for one in path[start::2]] for start in (0, 1))
    return [min(xs), min(ys), max(xs), max(ys)]
