"""How a paper's text gets from one space into another, and leaves a space for good."""

from collections.abc import Iterable
from dataclasses import replace

from sqlalchemy import delete, select

from postil.core.db import db
from postil.core.ids import new_id
from postil.core.sql import rows_where_in
from postil.models.accounts import Account
from postil.models.papers import Holding, Paper, SpaceIdentifier, SpaceRecord
from postil.papers import storage
from postil.papers.drafts import chunks, load_drafts
from postil.papers.version import Version, publications
from postil.papers.view import View, view_of
from postil.papers.viewing import is_seen, views_of
from postil.records.identifiers import identify

_OUTSIDE_CATALOGUE = select(Paper).where(~Paper.catalogue)


def give_text(space_id: str, paper_ids: Iterable[str], by: str | None) -> None:
    """For papers that a space is about to hold. It gets them as the account `by` sees them now,
    or with no account as all their holders do."""
    owner = db.session.get(Account, space_id)
    ids = set(paper_ids)
    if owner:
        teams = select(SpaceRecord.paper_id).where(is_seen(owner), SpaceRecord.space_id != space_id)
        ids = {paper_id for (paper_id,) in rows_where_in(teams, SpaceRecord.paper_id, ids)}
    papers = [paper for (paper,) in rows_where_in(_OUTSIDE_CATALOGUE, Paper.id, ids)]
    drafts = [one for one in load_drafts(Paper.id, [it.id for it in papers]) if not one.prints]
    if not drafts:
        return
    giver = owner or (db.session.get(Account, by) if by else None)
    views = views_of(papers, giver)
    for draft in drafts:
        view = views[draft.id]
        if owner and space_id in draft.records and draft.view_in(space_id).rank >= view.rank:
            continue
        if not view.versions:  # The giver no longer sees it, as when they undo its removal.
            if space_id in draft.records:
                continue
            view = view_of([draft.shown])
        writer = giver.id if giver else next((one.written_by for one in draft.records.values()), "")
        # A team's edits stay the team's, so that its members follow when it changes them.
        copied = _unedited(view) if owner else _for_others(view)
        record = draft.record_in(space_id, writer)
        draft.records[space_id] = replace(record, copied=copied, written_by=writer)
    storage.store(drafts, for_space=space_id)


def _unedited(view: View) -> list[Version]:
    return [replace(one, citation_key=None, id=new_id()) for one in publications(view.versions)]


def _for_others(view: View) -> list[Version]:
    """Without the giver's citation key and note. Of a published paper, with only paper sites'
    links: another may lead to a private drive, or through a library's proxy."""
    copies = []
    for version in view.publications:
        csl = {name: value for name, value in version.csl.items() if name != "note"}
        copy = replace(version, citation_key=None, csl=csl, withdrawn=[], id=new_id())
        copy.identifiers = [one for one in copy.identifiers if one in view.shown.identifiers]
        if view.shown.published_as:
            copy.url, copy.pdf_url = _public_link(copy.url), _public_link(copy.pdf_url)
            copy.identifiers = [one for one in copy.identifiers if not one.startswith("url:")]
        # What the giver emptied must not come back from another publication.
        for name in ("title", "authors", "abstract", "url", "pdf_url"):
            if not getattr(view.shown, name):
                setattr(copy, name, getattr(view.shown, name))
        copies.append(copy)
    return copies


def _public_link(link: str | None) -> str | None:
    return None if (identify(link or "") or "url:").startswith(("url:", "doi:")) else link


def keep_team_text(account_id: str, team_id: str) -> None:
    """For a member who leaves. The papers that they hold themselves look as they did."""
    own = select(Holding.paper_id).where(Holding.space_id == account_id)
    teams = select(Holding.paper_id).where(Holding.space_id == team_id, Holding.paper_id.in_(own))
    for paper_ids in chunks(db.session.scalars(teams).all()):
        changed = []
        for draft in load_drafts(Paper.id, paper_ids):
            if team := draft.records.get(team_id):
                before = draft.record_in(account_id, account_id)
                after = replace(before, edit=team.edit | before.edit)
                if draft.view_in(team_id).rank > draft.view_in(account_id).rank:
                    copied = _unedited(draft.view_in(team_id))
                    after = replace(after, copied=copied, fetched=team.fetched or after.fetched)
                if after != before:
                    draft.records[account_id] = after
                    changed.append(draft)
        storage.store(changed, for_space=account_id)


def forget_text(space_id: str, paper_ids: Iterable[str] | None = None) -> None:
    """Of these papers, or of all. The space must no longer hold them."""
    if paper_ids is None:
        own = select(SpaceRecord.paper_id).where(SpaceRecord.space_id == space_id)
        paper_ids = db.session.scalars(own).all()
        db.session.execute(delete(SpaceIdentifier).filter_by(space_id=space_id))
    for chunk in chunks(paper_ids):
        drafts = [one for one in load_drafts(Paper.id, chunk) if one.records.pop(space_id, None)]
        storage.store(drafts, withdrawn=True, for_space=space_id)
