"""One model of a Zotero library, and the records that it gives.

An item has the form that Zotero's API gives it. Notes, attachments and annotations are items too,
which name a `parentItem`. An annotation's parent is an attachment.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field

from postil.formats.columns import fields_of, flat_record
from postil.formats.markup import without_tags
from postil.formats.zotero.notes import notes_of, tags_of
from postil.records import values
from postil.records.problems import Item
from postil.records.record import (
    AttachmentRecord,
    ListRecord,
    NoteRecord,
    Opener,
    PaperRecord,
    Skipped,
)
from postil.records.values import Json, line_of, list_of, object_of, text_of, web_address

IN_BIN = "it is in Zotero's bin"
PDF_TYPE = "application/pdf"
_NOTE_TITLE_CHARACTERS = 120
# Zotero puts the data of every work that a note cites before its first word.
_NOTE_START = 500_000
_PARTS = ("note", "attachment", "annotation")
# Zotero's own bookkeeping. Here "version" counts an item's changes.
_NOT_OF_THE_PAPER = {
    "key", "itemKey", "itemID", "version", "uri", "parentItem", "attachments", "dateModified",
}  # fmt: skip
# Fields that some types of item have under a name of their own.
_USUAL_NAMES = {
    name: usual
    for usual, names in {
        "title": "caseName subject nameOfAct",
        "date": "dateDecided issueDate dateEnacted",
        "publicationTitle": "dictionaryTitle encyclopediaTitle forumTitle programTitle reporter",
        "publisher": "label company distributor network studio",
        "number": "billNumber docketNumber documentNumber patentNumber episodeNumber"
        " publicLawNumber",
        "genre": "type websiteType postType letterType manuscriptType mapType presentationType",
        "volume": "codeVolume reporterVolume",
        "pages": "codePages firstPage",
        "place": "repositoryLocation",
    }.items()
    for name in names.split()
}
_CSL_VARIABLES = {
    "versionNumber": "version",
    "numberOfVolumes": "number-of-volumes",
    "PMCID": "PMCID",
    "section": "section",
    "archive": "archive",
    "archiveLocation": "archive_location",
    "court": "authority",
    "issuingAuthority": "authority",
    "organization": "authority",
}


def is_zotero(item: Json) -> bool:
    return "itemType" in item and not {"key", "itemKey", "parentItem"}.isdisjoint(item)


@dataclass(slots=True)
class ZoteroItem:
    data: Json
    where: str = ""  # By default, an item is named by its title.
    # For an attachment: its content, or a clause that says why that cannot be had.
    file: Opener | str | None = None

    @property
    def key(self) -> str:
        return text_of(self.data.get("key") or self.data.get("itemKey"))

    @property
    def parent_key(self) -> str:
        return text_of(self.data.get("parentItem"))

    @property
    def kind(self) -> str:
        return text_of(self.data.get("itemType"))

    @property
    def title(self) -> str:
        names = ("title", "filename", "caseName", "subject", "nameOfAct", "annotationText", "note")
        text = next(filter(None, (text_of(self.data.get(name)) for name in names)), "")
        return line_of(without_tags(text[:_NOTE_START]))[:2000]

    @property
    def first_line(self) -> str:
        text = without_tags(text_of(self.data.get("note"))[:_NOTE_START])
        return line_of(text.strip().partition("\n")[0])

    @property
    def place(self) -> str:
        return self.where or (f"“{self.title[:80]}”" if self.title else f"item {self.key}")

    @property
    def is_pdf(self) -> bool:
        name = text_of(self.data.get("filename")).lower()
        return self.data.get("contentType") == PDF_TYPE or name.endswith(".pdf")


@dataclass(frozen=True, slots=True)
class ZoteroCollection:
    name: str
    parent_key: str | None = None
    in_bin: bool = False


@dataclass
class ZoteroLibrary:
    """Holds everything until the source ends, since a child may come before its parent."""

    # A key is unique only within its library, so a group's ids say which that is.
    group_id: str | None = None
    group_name: str | None = None
    # An RDF export's keys mean nothing outside that one file.
    has_lasting_keys: bool = True
    items: list[ZoteroItem] = field(default_factory=list)
    collections: dict[str, ZoteroCollection] = field(default_factory=dict)

    def source_id(self, key: str) -> str | None:
        if not (key and self.has_lasting_keys):
            return None
        return f"zotero:groups/{self.group_id}/{key}" if self.group_id else f"zotero:{key}"

    def lists(self) -> dict[str, ListRecord | Skipped]:
        """By each collection's key."""
        lists: dict[str, ListRecord | Skipped] = {}
        for key in self.collections:
            line = self._with_ancestors(key)
            names = [self.group_name, *(line_of(one.name) or "Untitled" for one in line)]
            path = " / ".join(filter(None, names))
            if any(one.in_bin for one in line):
                lists[key] = Skipped(f"the collection “{path}”", IN_BIN)
            else:
                lists[key] = ListRecord(path, self.source_id(f"collections/{key}"))
        return lists

    def _with_ancestors(self, key: str | None) -> list[ZoteroCollection]:
        line: dict[str, ZoteroCollection] = {}
        while key in self.collections and key not in line:
            line[key] = self.collections[key]
            key = line[key].parent_key
        return [*line.values()][::-1]

    def records(
        self, lists: dict[str, ListRecord | Skipped] | None = None, *, lone_notes: bool = False
    ) -> Iterator[Item]:
        """Each paper with its children, and then the children whose parents are not here.
        With `lone_notes`, a note that belongs to no item gets a record of its own."""
        keys = {item.key for item in self.items}
        children: dict[str, list[ZoteroItem]] = defaultdict(list)
        tops, orphans = [], []
        for item in self.items:
            if not (item.parent_key and item.kind in _PARTS):
                tops.append(item)
            elif item.parent_key in keys:
                children[item.parent_key].append(item)
            else:
                orphans.append(item)
        for item in (*tops, *orphans):
            record = self._record(item, lone_notes=lone_notes)
            if isinstance(record, PaperRecord):
                own = [item] if item.kind in _PARTS else children.pop(item.key, [])
                yield from self._add_children(record, own, children)
            # A list may be shared or linked later, which would publish a note's first line.
            if isinstance(record, PaperRecord) and item.kind != "note":
                keys_of_lists = map(text_of, list_of(item.data.get("collections")))
                found = map((lists or {}).get, keys_of_lists)
                record.lists = [one for one in found if isinstance(one, ListRecord)]
            yield record

    def _record(self, item: ZoteroItem, *, lone_notes: bool) -> Item:
        if item.data.get("deleted"):
            return Skipped(item.place, IN_BIN)
        if item.kind not in _PARTS:
            return self._paper(item)
        if item.parent_key:
            return PaperRecord(parent_id=self.source_id(item.parent_key), where=item.place)
        if item.kind == "attachment":
            # A file that has no parent item stands for a paper that nobody has described yet.
            title = re.sub(r"(?i)\.pdf$", "", item.title)
        elif item.kind == "note" and lone_notes:
            title = f"Note: {item.first_line[:_NOTE_TITLE_CHARACTERS] or 'untitled'}"
        else:
            return Skipped(item.place, "it is a note that belongs to no paper")
        record = PaperRecord(
            title=title,
            url=web_address(item.data.get("url")),
            tags=tags_of(item.data),
            added_at=values.time_of(item.data.get("dateAdded")),
            source_id=self.source_id(item.key),
            is_private=True,
        )
        return values.checked(record, item.place)

    def _paper(self, item: ZoteroItem) -> Item:
        described = {
            _USUAL_NAMES.get(name, name): value
            for name, value in item.data.items()
            if value and name not in _NOT_OF_THE_PAPER and name not in _CSL_VARIABLES
        }
        if self.collections:
            described.pop("collections", None)
        archive_id = text_of(described.pop("archiveID", None))
        if archive_id and not (described.get("number") or values.labelled_links(archive_id)):
            described["number"] = archive_id
        record = flat_record(fields_of(described))
        record.links = values.distinct([*record.links, *values.labelled_links(archive_id)])
        for name, variable in _CSL_VARIABLES.items():
            if text := line_of(item.data.get(name)):
                record.csl[variable] = text
        record.source_id = self.source_id(item.key)
        for attachment in list_of(item.data.get("attachments")):  # Better BibTeX's JSON
            self._attach(record, ZoteroItem(object_of(attachment)))
        return values.checked(record, item.place)

    def _add_children(
        self, record: PaperRecord, own: list[ZoteroItem], children: dict[str, list[ZoteroItem]]
    ) -> Iterator[Skipped]:
        """Gives those that are in the bin."""
        waiting: list[tuple[ZoteroItem, AttachmentRecord | None]] = [(one, None) for one in own]
        for child, attachment in waiting:
            if child.data.get("deleted"):
                yield Skipped(f"{child.place}, a part of {record.where}", IN_BIN)
                continue
            if child.kind == "attachment":
                attachment = self._attach(record, child)
            # Zotero only shows these. They are in the PDF, and arrive when that is read.
            elif not (child.data.get("annotationIsExternal") and attachment and attachment.open):
                record.notes += notes_of(child.data, self.source_id(child.key), attachment)
            waiting += [(one, attachment) for one in children.pop(child.key, [])]

    def _attach(self, record: PaperRecord, item: ZoteroItem) -> AttachmentRecord | None:
        url, source_id = web_address(item.data.get("url")), self.source_id(item.key)
        if item.data.get("note"):
            record.notes += notes_of(item.data, source_id, None)
        if url and item.data.get("linkMode") == "linked_url":
            # It may lead anywhere, as to the paper's code, so it is not an address of the paper.
            link_id = source_id and f"{source_id} {url}"
            record.notes.append(NoteRecord(f"{item.title}: {url}", source_id=link_id))
            return None
        attachment = AttachmentRecord(item.title, url, source_id, is_pdf=item.is_pdf)
        if item.data.get("linkMode") == "embedded_image":
            attachment.title = item.title or "image"
            attachment.problem = "is an image in a note, which Postil does not keep"
        elif item.file and not item.is_pdf:
            attachment.problem = "is not a PDF" + (", so only its address is kept" if url else "")
        elif isinstance(item.file, str):
            attachment.problem = item.file
        elif item.file:
            attachment.open = item.file
            attachment.title = line_of(item.data.get("filename")) or item.title
        record.attachments.append(attachment)
        if url and item.is_pdf:
            record.pdf_url = record.pdf_url or url
        return attachment
