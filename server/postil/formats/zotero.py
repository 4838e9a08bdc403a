"""Reads the items of Zotero's API, where notes, attachments and highlights are items too."""

from collections.abc import Iterator

from postil.formats.columns import fields_of, flat_record
from postil.formats.markup import as_markdown
from postil.records import values
from postil.records.problems import Item
from postil.records.record import AttachmentRecord, NoteRecord, PaperRecord, Skipped
from postil.records.values import Json, line_of, list_of, object_of, text_of, web_address

# Zotero's own bookkeeping. Here "version" counts an item's changes.
_OF_ANY_ITEM = {"key", "itemKey", "itemID", "version", "uri", "parentItem", "attachments"}


def is_zotero(item: Json) -> bool:
    return "itemType" in item and not {"key", "itemKey", "parentItem"}.isdisjoint(item)


class ZoteroItems:
    """Holds items until the file ends, since a child may come before or after its parent."""

    def __init__(self) -> None:
        self._papers: list[Item] = []
        self._attachments: list[PaperRecord] = []
        self._notes: list[PaperRecord] = []
        self._pdf_urls: dict[str | None, str] = {}

    def add(self, item: Json, where: str) -> None:
        kind, parent = item["itemType"], _source_id(item.get("parentItem"))
        if item.get("deleted"):
            self._papers.append(Skipped(where, "it is in Zotero's bin"))
        elif kind == "attachment" and parent:
            child = PaperRecord(parent_id=parent, where=where)
            self._attach(child, item, parent)
            self._attachments.append(child)
        elif kind in ("note", "annotation") and parent:
            self._notes.append(PaperRecord(notes=_notes(item), parent_id=parent, where=where))
        elif kind in ("note", "annotation"):
            self._papers.append(Skipped(where, "it is a note that belongs to no paper"))
        else:
            described = {name: value for name, value in item.items() if name not in _OF_ANY_ITEM}
            record = flat_record(fields_of(described))
            record.source_id = _id_of(item)
            for attachment in list_of(item.get("attachments")):  # Better BibTeX's JSON
                self._attach(record, object_of(attachment), record.source_id)
            self._papers.append(values.checked(record, where))

    def __iter__(self) -> Iterator[Item]:
        """Each item after the one that it belongs to."""
        for paper in self._papers:
            if isinstance(paper, PaperRecord):
                paper.pdf_url = paper.pdf_url or self._pdf_urls.get(paper.source_id)
            yield paper
        yield from self._attachments
        yield from self._notes

    def _attach(self, record: PaperRecord, item: Json, parent: str | None) -> None:
        url = web_address(item.get("url"))
        title = line_of(item.get("title") or item.get("filename"))
        record.notes += _notes(item)
        if url and item.get("linkMode") == "linked_url":
            # It may lead anywhere, as to the paper's code, so it is not an address of the paper.
            record.notes.append(NoteRecord(f"{title}: {url}", source_id=f"{_id_of(item)} {url}"))
            return
        record.attachments.append(AttachmentRecord(title, url, _id_of(item)))
        if url and parent and item.get("contentType") == "application/pdf":
            self._pdf_urls.setdefault(parent, url)


def _source_id(key: object) -> str | None:
    return f"zotero:{text}" if (text := text_of(key)) else None


def _id_of(item: Json) -> str | None:
    return _source_id(item.get("key") or item.get("itemKey"))


def _notes(item: Json) -> list[NoteRecord]:
    quoted = text_of(item.get("annotationText"))
    note = NoteRecord(
        body=as_markdown(text_of(item.get("note") or item.get("annotationComment"))),
        tags=values.tags_of([object_of(tag).get("tag") for tag in list_of(item.get("tags"))]),
        quote={"exact": quoted} if quoted else None,
        created_at=values.time_of(item.get("dateAdded")),
        updated_at=values.time_of(item.get("dateModified")),
        source_id=_id_of(item),
    )
    if not (note.body or note.quote) and (drawn := text_of(item.get("annotationType"))):
        note.body = f"[{drawn} on page {text_of(item.get('annotationPageLabel')) or '?'}]"
    return [note] if note.body or note.quote or note.tags else []
