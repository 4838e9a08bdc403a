"""The pages of an account's notes folder, and which of them may have changed."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any, TypedDict

from sqlalchemy import CompoundSelect, select, true, union

from postil import access
from postil.changes import checkpoints
from postil.core.db import db
from postil.core.sql import rows_where_in
from postil.exports import markdown
from postil.exports.load_items import gather
from postil.models.accounts import Account
from postil.models.files import File
from postil.models.notes import Note
from postil.models.papers import PaperAlias
from postil.models.reading import Reading
from postil.models.sync import Change
from postil.models.teams import Space

PAGES_AT_ONCE = 500
_KINDS_ON_A_PAGE = ("paper", "reading", "note", "file", "member")


class Cursor(TypedDict):
    checkpoint: str | None
    versions: dict[str, int]


class Changes(TypedDict):
    account_id: str
    cursor: Cursor
    paper_ids: list[str]
    # If so, these are all the papers that have a page.
    complete: bool


class Page(TypedDict):
    paper_id: str
    title: str
    key: str
    properties: dict[str, Any]
    body: str


class Pages(TypedDict):
    pages: list[Page]
    # For a paper that was merged into another, the other's id. Its page is among the pages.
    merged: dict[str, str]


def changes_since(account: Account, cursor: Cursor | None) -> Changes:
    # The new cursor is read first, so a write that comes meanwhile is reported again, not missed.
    _, latest, known = checkpoints.current(cursor["checkpoint"] if cursor else None)
    spaces = select(Space.id, Space.version).where(Space.id.in_(access.spaces_of(account)))
    versions = {space.id: space.version for space in db.session.execute(spaces)}
    changed = _changed_papers(account, cursor["versions"], versions) if cursor and known else None
    return {
        "account_id": account.id,
        "cursor": {"checkpoint": latest, "versions": versions},
        "paper_ids": sorted(db.session.scalars(_papers(account)) if changed is None else changed),
        "complete": changed is None,
    }


def pages_of(account: Account, paper_ids: Sequence[str]) -> Pages:
    """A paper that has no page, or that the account may not see, is left out."""
    own = set(db.session.scalars(_papers(account, paper_ids)))
    aliases = select(PaperAlias.alias).where(PaperAlias.alias.in_(set(paper_ids) - own))
    found = {
        alias: access.find_paper(account, alias) for alias in db.session.scalars(aliases).all()
    }
    kept = {alias: paper.id for alias, paper in found.items() if paper and paper.id != alias}
    own |= set(db.session.scalars(_papers(account, list(kept.values()))))
    wanted = sorted(own)
    return {
        "pages": [
            {
                "paper_id": paper_id,
                "title": item.label,
                "key": item.key,
                "properties": markdown.properties(item),
                "body": markdown.body(item),
            }
            for paper_id, item in zip(
                wanted, gather(account, wanted, {}, with_notes=True), strict=True
            )
        ],
        "merged": {alias: paper_id for alias, paper_id in kept.items() if paper_id in own},
    }


def _papers(account: Account, among: Sequence[str] | None = None) -> CompoundSelect[str]:
    """Those that the account has saved, and those with a note that it can read."""
    saved = select(Reading.paper_id).where(Reading.account_id == account.id)
    noted = select(Note.paper_id).where(access.note_is_readable(account))
    return union(
        saved.where(true() if among is None else Reading.paper_id.in_(among)),
        noted.where(true() if among is None else Note.paper_id.in_(among)),
    )


def _changed_papers(
    account: Account, before: dict[str, int], versions: dict[str, int]
) -> set[str] | None:
    """None if the change log cannot tell."""
    if before.keys() != versions.keys():
        return None
    papers: set[str] = set()
    for space_id, version in versions.items():
        if version == before[space_id]:
            continue
        found = _changed_in(account, space_id, before[space_id])
        if found is None or version < before[space_id]:
            return None
        papers |= found
    return papers


def _changed_in(account: Account, space_id: str, after: int) -> set[str] | None:
    log = select(Change.kind, Change.row_id).where(Change.kind.in_(_KINDS_ON_A_PAGE))
    ids = defaultdict(list)
    for kind, row_id in db.session.execute(
        log.where(Change.space_id == space_id, Change.version > after)
    ):
        ids[kind].append(row_id)
    notes = rows_where_in(select(Note.space_id, Note.paper_id), Note.id, ids["note"])
    noted = [paper_id for now_in, paper_id in notes if now_in == space_id]
    # A team's name is on many pages, and nothing records the paper that a note has left.
    if ids["member"] or len(noted) < len(ids["note"]):
        return None
    states = [state for (state,) in rows_where_in(select(File.state), File.id, ids["file"])]
    if states.count("pending") < len(ids["file"]):
        in_a_pdf = select(Note.paper_id).where(Note.source["type"].as_string() == "pdf")
        noted += db.session.scalars(in_a_pdf.where(access.note_is_readable(account)))
    return {*ids["paper"], *ids["reading"], *noted}
