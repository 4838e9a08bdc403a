"""Brings a collection's new items, notes and highlights to the list, a batch at a time."""

from collections import Counter
from collections.abc import Container, Iterable

from postil import access
from postil.core.db import db, writing
from postil.core.errors import NotFoundError
from postil.imports.batch_import import BatchImport
from postil.imports.history import source_key
from postil.imports.importer import Importer
from postil.imports.report import Report
from postil.models.zotero import LinkedItem
from postil.papers.drafts import chunks, papers_by_id
from postil.papers.saving import fill_in
from postil.papers.team_paper import paper_for_team
from postil.records.problems import Item
from postil.records.record import PaperRecord
from postil.records.values import Json, count_of, list_of, object_of, text_of
from postil.sources.zotero import BATCH, KEY_PATTERN
from postil.zotero.context import SyncContext, add_problems
from postil.zotero.keys import collection_from
from postil.zotero.pairs import items_with

# An annotation's parent is an attachment, whose parent is the paper.
_LEVELS_ABOVE = 2


def pull(context: SyncContext) -> bool:
    """Says whether more is waiting. Where nothing has changed, it makes one request."""
    if not context.link().waiting_keys:
        _ask_what_changed(context)
    link = context.link()
    keys, is_first = link.waiting_keys[:BATCH], link.version == 0
    if not keys:
        return False
    _take(context, keys, is_first=is_first)
    with writing():
        link = context.link()
        taken = set(keys)
        link.waiting_keys = [key for key in link.waiting_keys if key not in taken]
        if not link.waiting_keys:
            link.version = link.next_version
    return bool(link.waiting_keys)


def _ask_what_changed(context: SyncContext) -> None:
    """The version that is kept is the listing's, so whatever changes later is listed again."""
    client, library, since = context.client, context.library, context.link().version
    changes = client.keys_changed(library, since) if since else None
    if since and changes is None:
        return
    reply = client.collection(library, context.collection)
    if reply is None or (collection := collection_from(reply)).in_bin:
        raise NotFoundError("The collection has been deleted in Zotero, or is in its bin.")
    changes = changes or client.keys_in(library, context.collection)
    deleted = client.keys_deleted(library, since) if since else []
    with writing():
        link = context.link()
        if link.version != since:  # A new key has come, with which all is read again.
            return
        link.collection_name = collection.name
        link.waiting_keys, link.next_version = changes
        link.syncing = link.syncing or len(changes.keys) > BATCH
        if not changes.keys:
            link.version = changes.version
        for item in items_with(link.id, deleted):
            item.state = "left"


class _Tree:
    """Items as Zotero sent them, by key."""

    def __init__(self, context: SyncContext) -> None:
        self._context = context
        self.replies: dict[str, Json] = {}

    def data(self, key: str) -> Json:
        return object_of(self.replies.get(key, {}).get("data"))

    def parent(self, key: str) -> str:
        return text_of(self.data(key).get("parentItem"))

    def fetch_with_ancestors(self, keys: Iterable[str]) -> None:
        for _ in range(_LEVELS_ABOVE + 1):
            wanted = [key for key in keys if key not in self.replies and KEY_PATTERN.fullmatch(key)]
            for batch in chunks(wanted, BATCH):
                self._add(self._context.client.items(self._context.library, batch))
            keys = dict.fromkeys(map(self.parent, self.replies))

    def fetch_descendants(self, keys: list[str]) -> None:
        """It asks only where Zotero counts more children than have come."""
        for _ in range(_LEVELS_ABOVE):
            live = [key for key in self.replies if not self.data(key).get("deleted")]
            at_hand = Counter(map(self.parent, live))
            for key in keys:
                children = count_of(object_of(self.replies[key].get("meta")).get("numChildren"))
                if (children or 0) > at_hand[key] and self.data(key).get("itemType") != "note":
                    self._add(self._context.client.children(self._context.library, key))
            parents = set(keys)
            keys = [key for key in self.replies if self.parent(key) in parents]

    def is_in_collection(self, key: str) -> bool:
        """Itself or through its parents, with none of them in the bin."""
        for _ in range(_LEVELS_ABOVE + 1):
            if self.data(key).get("deleted"):
                return False
            if not self.parent(key):
                return self._context.collection in list_of(self.data(key).get("collections"))
            key = self.parent(key)
        return False

    def _add(self, replies: list[Json]) -> None:
        for reply in replies:
            if KEY_PATTERN.fullmatch(key := text_of(reply.get("key"))):
                self.replies[key] = reply


def _take(context: SyncContext, changed: list[str], *, is_first: bool) -> None:
    tree = _Tree(context)
    tree.fetch_with_ancestors(changed)
    inside = [key for key in tree.replies if tree.is_in_collection(key)]
    tops = [key for key in inside if not tree.parent(key)]
    read = {item.key for item in items_with(context.link_id, tops) if item.state == "read"}
    # What joins the collection brings its old notes and highlights, which have not changed.
    # The first listing has each paper's notes and attachments, though.
    joining = [] if is_first else [key for key in tops if key not in read]
    files = [
        key
        for key in inside
        if key in changed and tree.data(key).get("itemType") == "attachment" and key not in joining
    ]
    tree.fetch_descendants(joining)
    tree.fetch_descendants(files)
    report = Report()
    papers = _import(context, tree, tops, changed, report)
    with writing():
        link = context.link()
        for item in items_with(link.id, tree.replies):
            item.state = "read" if item.key in tops else "left"
        for key, paper_id in papers.items():
            db.session.merge(LinkedItem(link_id=link.id, key=key, paper_id=paper_id, state="read"))
        add_problems(link, [*report.skipped, *report.warnings])


def _import(
    context: SyncContext, tree: _Tree, tops: list[str], changed: Container[str], report: Report
) -> dict[str, str]:
    """Gives the id on the list of each paper that has come for the first time, by its key."""
    context.link()
    account = context.account
    library = context.library_of(
        reply for key, reply in tree.replies.items() if tree.is_in_collection(key)
    )
    keys = {library.source_id(key): key for key in tops}
    # An item that is paired stays with its paper, however its fields have changed.
    paired = {
        item.key: paper.id
        for item in items_with(context.link_id, tops)
        if (paper := access.find_paper(account, item.paper_id))
    }
    new: list[Item] = []
    known: list[tuple[PaperRecord, str]] = []
    for record in library.records():
        if isinstance(record, PaperRecord):
            # Files stay in Zotero, so one without an address has nothing to give.
            record.attachments = [one for one in record.attachments if one.url and not one.problem]
            if (key := keys[record.source_id]) in paired:
                known.append((record, paired[key]))
                data = tree.data(key)
                if key in changed and data.get("dateModified") != data.get("dateAdded"):
                    fill_in(account, paired[key], record)
                continue
        new.append(record)
    with BatchImport() as batch_import:
        importer = Importer(batch_import, account, context.list_id, report)
        importer.add_to_papers(known)
        for _ in importer.run(new):
            pass
    assert importer.history
    sources = [one.source_id for one in new if isinstance(one, PaperRecord) and one.source_id]
    own_ids = {
        keys[source]: importer.history.given(source_key(source)).of("paper").get("id", "")
        for source in sources
    }
    papers = papers_by_id(own_ids.values())
    listed = paper_for_team(context.space_id, [*papers.values()], account.id)
    on_list = {own_id: paper.id for own_id, paper in zip(papers, listed, strict=True)}
    return {key: on_list[own_id] for key, own_id in own_ids.items() if own_id in on_list}
