"""An admin's say over the catalogue: doubtful pairs, merges and corrections."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import ColumnElement, Select, func, select, update

from postil import access
from postil.catalogue import merging
from postil.core.db import db, writing
from postil.core.errors import InvalidError, NotFoundError
from postil.core.ids import new_id
from postil.models.accounts import Account
from postil.models.papers import Appearance, DuplicateCandidate, Merge, Paper
from postil.papers import storage
from postil.papers.drafts import draft_of, papers_by_id
from postil.papers.fingerprint import Fingerprint
from postil.papers.version import TEXT_FIELDS, UnusableRecordError, Version, version_of
from postil.records.identifiers import identify
from postil.records.record import PaperRecord


def _count(query: Select[Any]) -> int:
    return db.session.execute(select(func.count()).select_from(query.subquery())).scalar_one()


def open_candidates(
    account: Account, limit: int, offset: int
) -> tuple[Sequence[DuplicateCandidate], int]:
    """A page of them, the likeliest first, and how many there are."""
    access.require_admin(account)
    query = select(DuplicateCandidate).where(~DuplicateCandidate.dismissed)
    page = (
        query.order_by(DuplicateCandidate.likeness.desc(), DuplicateCandidate.id)
        .limit(limit)
        .offset(offset)
    )
    return db.session.scalars(page).all(), _count(query)


def _open_candidate(account: Account, candidate_id: str) -> DuplicateCandidate:
    access.require_admin(account)
    candidate = db.session.get(DuplicateCandidate, candidate_id)
    if candidate is None or candidate.dismissed:
        raise NotFoundError("There is no such pair. Another admin may have settled it.")
    return candidate


def dismiss(account: Account, candidate_id: str) -> None:
    with writing():
        _open_candidate(account, candidate_id).dismissed = True


def confirm(account: Account, candidate_id: str, keep_id: str | None) -> Merge:
    with writing():
        candidate = _open_candidate(account, candidate_id)
        pair = [candidate.paper_id, candidate.other_id]
        if keep_id not in (None, *pair):
            raise InvalidError("The paper to keep must be one of the pair.")
        kept, merged = reversed(pair) if keep_id == candidate.other_id else pair
        doubt = {"reason": candidate.reason, "likeness": candidate.likeness}
        join = _merge_keeping_text if keep_id else merging.merge
        record = join(kept, merged, f"Confirmed by {account.name}: {candidate.reason}")
        record.moved = record.moved | {"candidate": doubt}
        return record


def _merge_keeping_text(kept_id: str, merged_id: str, reason: str) -> Merge:
    """Where the other record would outrank the one that the admin chose, a correction holds the
    chosen title, authors and abstract."""
    chosen = draft_of(kept_id).shown
    record = merging.merge(kept_id, merged_id, reason)
    draft = draft_of(kept_id)
    displaced = {
        name: text
        for name in ("title", "authors", "abstract")
        if (text := getattr(chosen, name)) and text != getattr(draft.shown, name)
    }
    if displaced:
        correction = _corrected(draft.shown, displaced)
        draft.prints = [*draft.prints, Fingerprint(correction)]
        storage.store([draft])
        record.moved = record.moved | {"correction": correction.id}
    return record


def _catalogue_paper(account: Account, paper_id: str) -> Paper:
    access.require_admin(account)
    paper = access.paper(account, paper_id)
    if paper.sample or not paper.catalogue:
        raise InvalidError("Only papers that were imported into the catalogue can be changed.")
    return paper


def merge(account: Account, keep_id: str, merge_id: str) -> Merge:
    with writing():
        kept, merged = _catalogue_paper(account, keep_id), _catalogue_paper(account, merge_id)
        if kept is merged:
            raise InvalidError("These are one paper already.")
        return _merge_keeping_text(kept.id, merged.id, f"Merged by {account.name}")


def merges(
    account: Account, paper_id: str | None, q: str, limit: int, offset: int
) -> tuple[Sequence[Merge], int]:
    """A page of them, newest first. Those of members' own papers are listed only for one paper,
    so that the list does not show what members were reading."""
    access.require_admin(account)
    wanted: ColumnElement[bool] = Merge.private_record.is_(None)
    if paper_id:
        wanted = Merge.paper_id == access.paper(account, paper_id).id
    query = select(Merge).where(
        wanted, Merge.account_id.is_(None), *map(_has_in_a_title, q.split())
    )
    page = query.order_by(Merge.created_at.desc(), Merge.id).limit(limit).offset(offset)
    return db.session.scalars(page).all(), _count(query)


def _has_in_a_title(word: str) -> ColumnElement[bool]:
    """Of either record, since both are versions of the kept paper."""
    kept = select(Paper.id).where(Paper.title.icontains(word, autoescape=True))
    versions = select(Appearance.paper_id).where(Appearance.title.icontains(word, autoescape=True))
    return Merge.paper_id.in_(kept) | Merge.paper_id.in_(versions)


def undo(account: Account, merge_id: str) -> None:
    """A pair that was merged from the review goes back to it."""
    access.require_admin(account)
    with writing():
        record = db.session.get(Merge, merge_id)
        if record is None or record.account_id:
            raise NotFoundError("There is no such merge. It may have been undone already.")
        if correction_id := record.moved.get("correction"):
            draft = draft_of(record.paper_id)
            draft.prints = [one for one in draft.prints if one.record.id != correction_id]
            storage.store([draft])
        merging.undo(record)
        if doubt := record.moved.get("candidate"):
            pair = {"paper_id": record.paper_id, "other_id": record.merged_id}
            reopen = update(DuplicateCandidate).filter_by(**pair).values(dismissed=False, **doubt)
            db.session.execute(reopen)


def correct(account: Account, paper_id: str, changes: Mapping[str, Any]) -> Paper:
    """The correction is a version of its own. The sources' stay, so importing them again changes
    nothing."""
    with writing():
        draft = draft_of(_catalogue_paper(account, paper_id).id)
        shown = draft.shown
        correction = _corrected(shown, changes)
        sources = [one for one in draft.prints if not one.record.corrected]
        for source in sources:
            event = (source.record.venue, source.year)
            if source.record.misfiled or event == (shown.venue, shown.year):
                source.record.misfiled = event != (correction.venue, correction.year)
        draft.prints = [*sources, Fingerprint(correction)]
        storage.store([draft])
    return papers_by_id([draft.id])[draft.id]


def _corrected(shown: Version, changes: Mapping[str, Any]) -> Version:
    text = {name: changes.get(name, getattr(shown, name)) for name in TEXT_FIELDS}
    links = changes.get("identifiers", shown.identifiers)
    for link in links:
        if not identify(link):
            raise InvalidError(f"{link[:80]!r} is not an identifier or a web address.")
    try:
        version = version_of(PaperRecord(**text, links=links))
    except UnusableRecordError as error:
        raise InvalidError(f"The paper cannot be changed in this way: {error}.") from error
    for name in ("url", "pdf_url", "year"):
        if text[name] and not getattr(version, name):
            raise InvalidError(f"{name} is not a valid {'year' if name == 'year' else 'address'}.")
    if "identifiers" in changes:
        version.identifiers = sorted({one for link in links if (one := identify(link))})
    withdrawn = sorted({*shown.identifiers, *shown.withdrawn} - set(version.identifiers))
    return replace(version, corrected=True, withdrawn=withdrawn, id=new_id())
