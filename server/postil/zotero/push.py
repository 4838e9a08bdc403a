"""Puts a list's new papers in the collection, a batch at a time.

A paper that the library has already is added to the collection, and not made a second time. That
is the only change that Postil makes to an item, and it names the version that it saw.
"""

import re
from datetime import datetime
from functools import cache
from typing import Literal

from sqlalchemy import delete

from postil.core.db import db, writing
from postil.exports.item import Item
from postil.imports.history import ImportHistory, paper_key, source_key
from postil.imports.report import Report
from postil.models.zotero import ItemState, LinkedItem
from postil.papers.citations import citations_for
from postil.papers.drafts import papers_by_id
from postil.papers.fingerprint import Fingerprint
from postil.papers.identity import compare
from postil.papers.version import UnusableRecordError, version_of
from postil.records.record import PaperRecord
from postil.records.values import Json, list_of, object_of
from postil.sources.errors import RefusedError, SourceError
from postil.sources.zotero import BATCH, Refusal, object_key
from postil.zotero.context import SyncContext, add_problems
from postil.zotero.items import new_item, type_of
from postil.zotero.pairs import Pairs

# Free of accents and markup, which Zotero's copy of a title may spell in another way.
_PLAIN_WORD = re.compile(r"(?<!\S)[A-Za-z]{3,}(?=[\s:,.?!]|$)")
_SEARCH_WORDS = 4
_STALE = 412

# "stale": an item was edited in Zotero while Postil was adding it to the collection.
Outcome = Literal["nothing", "sent", "stale"]


def push(context: SyncContext) -> Outcome:
    link = context.link()
    pairs, read_only = Pairs(link), link.read_only
    _forget(context, pairs.on_neither_side())
    unsent = dict([*pairs.unsent().items()][:BATCH])
    if read_only or not unsent:
        return "nothing"
    # As the list's own space sees them, so nobody's private edit goes to a group.
    records = citations_for(context.space_id, [*papers_by_id(unsent).values()])
    papers = {paper_id: Item("", records[paper_id]) for paper_id in unsent if paper_id in records}
    objects = _objects_for(context, papers, unsent)
    writes = {paper_id: one for paper_id, one in objects.items() if "version" in one}
    try:
        refusals = _write(context, writes)
    except RefusedError as error:
        if error.http_status != 403 or context.client.key_owner() is None:
            raise
        with writing():
            context.link().read_only = True
        return "nothing"
    return _record(context, papers, objects, refusals)


def _objects_for(
    context: SyncContext, papers: dict[str, Item], added_at: dict[str, datetime]
) -> dict[str, Json]:
    """What to write for each paper. One that is in the collection already gets only its key."""
    blank_item = cache(context.client.blank_item)
    creator_types = cache(context.client.creator_types)
    objects: dict[str, Json] = {}
    for paper_id, paper in papers.items():
        if found := _find(context, paper.paper):
            objects[paper_id] = {"key": found["key"]}
            collections = list_of(found.get("collections"))
            if context.collection not in collections:
                objects[paper_id]["version"] = found.get("version") or 0
                objects[paper_id]["collections"] = [*collections, context.collection]
            continue
        kind = type_of(paper)
        sources = (context.collection, context.list_id, paper_id, added_at[paper_id].isoformat())
        objects[paper_id] = new_item(paper, blank_item(kind), creator_types(kind)) | {
            "key": object_key(*sources),
            "version": 0,
            "collections": [context.collection],
        }
    return objects


def _find(context: SyncContext, paper: PaperRecord) -> Json | None:
    """The library's item for this paper, by Postil's own rules of identity."""
    title, ours = paper.title or "", _fingerprint(paper)
    words = dict.fromkeys(_PLAIN_WORD.findall(title) or re.findall(r"\w{1,40}", title))
    if not (words and ours):
        return None
    longest = sorted(words, key=len, reverse=True)[:_SEARCH_WORDS]
    matches = []
    for reply in context.client.search(context.library, longest):
        data = object_of(reply.get("data"))
        if data.get("itemType") in ("attachment", "note") or not data.get("key"):
            continue
        for record in context.library_of([reply]).records():
            theirs = _fingerprint(record) if isinstance(record, PaperRecord) else None
            if theirs and (verdict := compare([ours], [theirs])).same:
                is_inside = context.collection in list_of(data.get("collections"))
                matches.append(((is_inside, verdict.evidence, verdict.likeness), data))
    return max(matches, key=lambda match: match[0])[1] if matches else None


def _fingerprint(record: PaperRecord) -> Fingerprint | None:
    try:
        return Fingerprint(version_of(record))
    except UnusableRecordError:
        return None


def _write(context: SyncContext, writes: dict[str, Json]) -> dict[str, Refusal | None]:
    if not writes:
        return {}
    context.link()
    refusals = context.client.write(context.library, "items", [*writes.values()])
    return dict(zip(writes, refusals, strict=True))


def _record(
    context: SyncContext,
    papers: dict[str, Item],
    objects: dict[str, Json],
    refusals: dict[str, Refusal | None],
) -> Outcome:
    outcome: Outcome = "sent"
    fault = None
    with writing():
        link = context.link()
        for paper_id, written in objects.items():
            state: ItemState = "sent"
            refusal, is_new = refusals.get(paper_id), "itemType" in written
            # A new item's key is taken only by an earlier attempt, whose reply was lost.
            if refusal is None or (is_new and refusal.status == _STALE):
                pass
            elif refusal.status == _STALE or (refusal.status == 404 and not is_new):
                outcome = "stale"
                continue
            elif refusal.status >= 500:
                fault = refusal
                continue
            else:
                state = "refused"
                where = f"“{papers[paper_id].label[:80]}”"
                reason = f"Zotero would not take it: {refusal.message}"
                add_problems(link, [{"where": where, "reason": reason}])
            key = "" if state == "refused" else written["key"]
            db.session.merge(LinkedItem(link_id=link.id, key=key, paper_id=paper_id, state=state))
    if fault:
        raise SourceError(f"Zotero failed to store a paper (HTTP {fault.status}).")
    return outcome


def _forget(context: SyncContext, pairs: list[tuple[str, str]]) -> None:
    """Once both sides have removed a paper, adding it to either is news again."""
    if not pairs:
        return
    history = ImportHistory(context.account, Report(), dry_run=False, restore=False)
    library = context.library_of([])
    with writing():
        for key, paper_id in pairs:
            item = delete(LinkedItem).filter_by(link_id=context.link_id, key=key, paper_id=paper_id)
            db.session.execute(item)
            source = source_key(library.source_id(key) or "")
            own_id = history.given(source).of("paper").get("id", paper_id)
            given = history.given(source, paper_key(paper_id), paper_key(own_id))
            given.forget("entries", context.list_id)
        history.store()
