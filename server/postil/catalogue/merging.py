"""Makes two papers one, and parts them again."""

from sqlalchemy import delete, select, update

from postil.catalogue import merge_references
from postil.catalogue.merge_records import move_records, move_records_back
from postil.core.db import db, writing
from postil.core.errors import ConflictError
from postil.core.sql import upsert
from postil.models.papers import ANYONE, DuplicateCandidate, Holding, Merge, PaperAlias
from postil.models.teams import Membership
from postil.papers import storage
from postil.papers.drafts import Draft, draft_of
from postil.papers.fingerprint import fingerprints
from postil.papers.version import Version


def merge(kept_id: str, merged_id: str, reason: str) -> Merge:
    """The kept paper is in the catalogue. Spaces' records stay each space's own."""
    with writing():
        kept, merged = draft_of(kept_id), draft_of(merged_id)
        record = Merge(paper_id=kept_id, merged_id=merged_id, reason=reason, appearance_ids=[])
        aliases = _redirect_aliases(kept, merged)
        earlier = update(Merge).where(Merge.paper_id == merged_id).values(paper_id=kept_id)
        merges = list(db.session.scalars(earlier.returning(Merge.id)))
        _inherit_candidates(kept_id, merged_id)
        records = move_records(merged, kept)
        if merged.catalogue:
            record.appearance_ids = [version.id for version in merged.versions]
            kept.prints += merged.prints
        else:
            record.private_record = {"versions": [one.columns() for one in merged.versions]}
        record.moved = merge_references.move(merged_id, kept_id) | {
            "aliases": aliases,
            "merges": merges,
            "records": records,
        }
        storage.erase([merged_id])
        storage.store([kept])
        db.session.add(record)
        db.session.flush()
        return record


def _redirect_aliases(kept: Draft, merged: Draft) -> list[str]:
    older = update(PaperAlias).where(PaperAlias.paper_id == merged.id).values(paper_id=kept.id)
    moved = list(db.session.scalars(older.returning(PaperAlias.alias)))
    # An alias for anyone would show that somebody had held the paper.
    holders = select(Holding.space_id).where(Holding.paper_id == merged.id)
    members = select(Membership.account_id).where(Membership.space_id.in_(holders)).distinct()
    for account_id in [ANYONE] if merged.catalogue else db.session.scalars(members).all():
        alias = upsert(PaperAlias).values(alias=merged.id, account_id=account_id, paper_id=kept.id)
        db.session.execute(alias.on_conflict_do_nothing())
    return moved


def _inherit_candidates(kept_id: str, merged_id: str) -> None:
    involved = (DuplicateCandidate.paper_id == merged_id) | (
        DuplicateCandidate.other_id == merged_id
    )
    for candidate in db.session.scalars(select(DuplicateCandidate).where(involved)).all():
        third = candidate.other_id if candidate.paper_id == merged_id else candidate.paper_id
        if third != kept_id and not _candidate_between(kept_id, third):
            candidate.paper_id, candidate.other_id = kept_id, third
    db.session.flush()


def _candidate_between(*pair: str) -> DuplicateCandidate | None:
    return db.session.scalar(
        select(DuplicateCandidate).where(
            DuplicateCandidate.paper_id.in_(pair), DuplicateCandidate.other_id.in_(pair)
        )
    )


def undo(record: Merge) -> str:
    """Brings the merged paper back under its old id, with what was on it, and returns that id."""
    with writing():
        kept = draft_of(record.paper_id)
        restored = _split_off(kept, record)
        move_records_back(record.moved.get("records", {}), kept, restored)
        storage.store([kept])
        storage.store([restored])
        on_kept = PaperAlias.paper_id == kept.id
        db.session.execute(delete(PaperAlias).where(on_kept, PaperAlias.alias == restored.id))
        db.session.execute(
            update(PaperAlias)
            .where(on_kept, PaperAlias.alias.in_(record.moved.get("aliases", [])))
            .values(paper_id=restored.id)
        )
        db.session.execute(
            update(Merge)
            .where(Merge.paper_id == kept.id, Merge.id.in_(record.moved.get("merges", [])))
            .values(paper_id=restored.id)
        )
        if record.moved:
            merge_references.move_back(record.moved, kept.id, restored.id)
        db.session.add(
            DuplicateCandidate(
                paper_id=kept.id, other_id=restored.id, reason=record.reason, dismissed=True
            )
        )
        db.session.delete(record)
        return restored.id


def _split_off(kept: Draft, record: Merge) -> Draft:
    if record.private_record:
        versions = [Version.from_columns(one) for one in record.private_record["versions"]]
        return Draft(record.merged_id, fingerprints(versions))
    leaving = [one for one in kept.prints if one.record.id in record.appearance_ids]
    kept.prints = [one for one in kept.prints if one not in leaving]
    if not (leaving and kept.prints):
        raise ConflictError("This merge can no longer be undone: the paper has changed since.")
    return Draft(record.merged_id, leaving, catalogue=True)
