"""Changes a record for one account, or for a team."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from sqlalchemy import select, update

from postil import access
from postil.core.db import db, writing
from postil.core.errors import InvalidError
from postil.core.ids import new_id
from postil.models.accounts import Account
from postil.models.exports import CitationKey
from postil.models.papers import Holding, Paper
from postil.models.teams import Membership
from postil.papers import storage
from postil.papers.drafts import draft_of
from postil.papers.edits import clean_edit
from postil.papers.holdings import hold
from postil.papers.team_paper import paper_for_team
from postil.papers.version import Version


def editable_paper(account: Account, paper_id: str, space_id: str) -> Paper:
    access.require_role(account, space_id, "editor")
    paper = access.paper(account, paper_id)
    if space_id == account.id:
        return paper
    (paper,) = paper_for_team(space_id, [paper], by=account.id)
    if db.session.get(Holding, (space_id, paper.id)) is None:
        raise InvalidError("This paper is on none of the team's lists, and has no note there.")
    return paper


def edit(
    account: Account,
    paper_id: str,
    space_id: str,
    changes: Mapping[str, object],
    restore: Iterable[str] = (),
    *,
    undo_refresh: bool = False,
) -> Paper:
    """`restore` names the fields that go back to the original. Each field's last change wins."""
    cleaned, restored = clean_edit(changes), set(restore)
    with writing():
        paper = editable_paper(account, paper_id, space_id)
        hold(space_id, [paper.id], by=account.id)
        draft = draft_of(paper.id)
        before = draft.record_in(space_id, account.id)
        kept = {name: value for name, value in before.edit.items() if name not in restored}
        after = replace(before, edit=kept | cleaned, fetched=[] if undo_refresh else before.fetched)
        if after == before:
            return paper
        draft.records[space_id] = replace(after, written_by=account.id)
        storage.store([draft], for_space=space_id)
        if before.edit.get("citation-key") != after.edit.get("citation-key"):
            _retire_key(paper.id, space_id)
        return paper


def _retire_key(paper_id: str, space_id: str) -> None:
    """So that the paper's key is chosen again, and this one can be typed in for another paper."""
    members = select(Membership.account_id).filter_by(space_id=space_id, active=True)
    affected = (CitationKey.space_id == space_id) | CitationKey.space_id.in_(members)
    keys = update(CitationKey).where(affected, CitationKey.paper_id == paper_id)
    db.session.execute(keys.values(former=True))


def keep_fetched(account: Account, paper_id: str, space_id: str, version: Version) -> Paper:
    """What an outside service says now. It outranks files and pages, but not edits."""
    with writing():
        paper = editable_paper(account, paper_id, space_id)
        hold(space_id, [paper.id], by=account.id)
        draft = draft_of(paper.id)
        record = draft.record_in(space_id, account.id)
        others = [one for one in record.fetched if one.is_preprint != version.is_preprint]
        fetched = [*others, replace(version, citation_key=None, id=new_id())]
        draft.records[space_id] = replace(record, fetched=fetched, written_by=account.id)
        storage.store([draft], for_space=space_id)
        return paper
