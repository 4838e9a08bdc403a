"""A member merges and parts their own papers.

Only their own space changes, so a stranger who shares a paper's id neither notices nor prevents it.
"""

from dataclasses import replace
from typing import Any

from sqlalchemy import delete, select, update

from postil import access
from postil.catalogue import merge_references
from postil.catalogue.merge_records import move_records, move_records_back, split_record
from postil.core.db import db, writing
from postil.core.errors import InvalidError, NotFoundError
from postil.core.ids import new_id
from postil.core.sql import upsert
from postil.models.accounts import Account
from postil.models.papers import DuplicateCandidate, Holding, Merge, Paper, PaperAlias
from postil.models.reading import Reading
from postil.papers import storage
from postil.papers.drafts import Draft, draft_of, load_drafts
from postil.papers.holdings import hold
from postil.papers.version import Version
from postil.reading.mutations import set_status


def merge(account: Account, keep_id: str, merge_id: str) -> Paper:
    with writing():
        paper, other = access.paper(account, keep_id), access.paper(account, merge_id)
        if paper is other:
            raise InvalidError("These are one paper already.")
        hold(account.id, [paper.id])
        kept, merged = draft_of(paper.id), draft_of(other.id)
        _require_only_own(account, merged)
        own = merged.records[account.id]
        # Its text only fills the gaps in that of the paper that is kept.
        versions = own.all_versions
        merged.records[account.id] = replace(
            own, fetched=[], versions=[], copied=[], merged=versions
        )
        kept.records[account.id] = kept.record_in(account.id, account.id)
        moved: dict[str, Any] = {"records": move_records(merged, kept, account.id)}
        moved["merged_before"] = [one.id for one in own.merged]
        storage.store([kept], for_space=account.id)
        aliases = _redirect(account, merged.id, kept.id)
        moved |= merge_references.move(merged.id, kept.id, account.id) | aliases
        storage.store([merged], withdrawn=True, for_space=account.id)
        record = Merge(paper_id=kept.id, merged_id=merged.id, account_id=account.id, moved=moved)
        record.appearance_ids, record.reason = [one.id for one in versions], "Merged by its holder"
        db.session.add(record)
        return paper


def _require_only_own(account: Account, draft: Draft) -> None:
    if draft.prints:
        raise InvalidError("Only an admin can merge a paper of the catalogue into another.")
    if not is_only_own(account, draft.id):
        raise InvalidError("A team holds this paper. Merge the other one into it instead.")


def is_only_own(account: Account, paper_id: str) -> bool:
    """Whether the account holds it, and neither the catalogue nor any of its teams does."""
    holders = select(Holding.space_id).join(Paper).where(Paper.id == paper_id, ~Paper.catalogue)
    holders = holders.where(Holding.space_id.in_(access.spaces_of(account)))
    return db.session.scalars(holders).all() == [account.id]


def _redirect(account: Account, old: str, new: str) -> dict[str, list[str]]:
    """The account's aliases and earlier merges."""
    aliases = update(PaperAlias).filter_by(paper_id=old, account_id=account.id)
    merges = update(Merge).filter_by(paper_id=old, account_id=account.id)
    moved = {
        "aliases": [*db.session.scalars(aliases.values(paper_id=new).returning(PaperAlias.alias))],
        "merges": [*db.session.scalars(merges.values(paper_id=new).returning(Merge.id))],
    }
    alias = upsert(PaperAlias).values(alias=old, account_id=account.id, paper_id=new)
    db.session.execute(
        alias.on_conflict_do_update(index_elements=["alias", "account_id"], set_={"paper_id": new})
    )
    return moved


def own_versions(account: Account, paper_id: str) -> list[Version]:
    """Those that the account could part from the paper."""
    draft = draft_of(access.paper(account, paper_id).id)
    own = draft.record_in(account.id, account.id)
    several = draft.prints or own.copied or len(own.versions) > 1
    return [*own.merged, *(own.versions[::-1] if several else [])]


def part(account: Account, paper_id: str, version_id: str) -> str:
    """Makes one of `own_versions` a paper of its own, and returns its id. If it came in a merge,
    that is undone, and what was on the merged paper goes back."""
    with writing():
        if all(one.id != version_id for one in own_versions(account, paper_id)):
            raise NotFoundError("This paper has no such version of yours to part from it.")
        kept = draft_of(access.paper(account, paper_id).id)
        merges = select(Merge).filter_by(paper_id=kept.id, account_id=account.id)
        for record in db.session.scalars(merges.order_by(Merge.created_at.desc())).all():
            if version_id in record.appearance_ids:
                return _undo(account, kept, record)
        new = Draft(new_id(), [])
        kept.records[account.id], new.records[account.id] = split_record(
            kept.records[account.id], [version_id], [], None, []
        )
        _store_apart(account, kept, new)
        reading = db.session.get(Reading, (account.id, kept.id))
        set_status.handler(account, new.id, reading.status if reading else "to_read")
        return new.id


def _undo(account: Account, kept: Draft, record: Merge) -> str:
    # It is still there if a stranger holds it, or until the next clean-up.
    restored = next(iter(load_drafts(Paper.id, [record.merged_id])), Draft(record.merged_id, []))
    moved = record.moved
    since = restored.records.get(account.id)  # if the account met the paper again meanwhile
    move_records_back(moved["records"], kept, restored)
    record_back, earlier_ids = restored.records[account.id], moved["merged_before"]
    restored.records[account.id] = replace(
        record_back,
        versions=[one for one in reversed(record_back.merged) if one.id not in earlier_ids],
        merged=[one for one in record_back.merged if one.id in earlier_ids],
    )
    if since:
        move_records(Draft("", [], records={account.id: since}), restored)
    own = update(PaperAlias).filter_by(account_id=account.id, paper_id=kept.id)
    db.session.execute(delete(PaperAlias).filter_by(account_id=account.id, alias=restored.id))
    _store_apart(account, kept, restored)
    db.session.execute(
        own.where(PaperAlias.alias.in_(moved["aliases"])).values(paper_id=restored.id)
    )
    earlier = update(Merge).where(Merge.id.in_(moved["merges"]))
    db.session.execute(earlier.values(paper_id=restored.id))
    merge_references.move_back(moved, kept.id, restored.id)
    db.session.delete(record)
    return restored.id


def _store_apart(account: Account, kept: Draft, parted: Draft) -> None:
    parted.records[account.id] = replace(parted.records[account.id], parted=True)
    storage.store([kept, parted], for_space=account.id)
    hold(account.id, [parted.id])
    if kept.catalogue:
        # So that no import into the catalogue joins them again.
        pair = {"paper_id": kept.id, "other_id": parted.id, "reason": "Parted by its holder"}
        told_apart = upsert(DuplicateCandidate).values(**pair, dismissed=True)
        db.session.execute(told_apart.on_conflict_do_nothing())
