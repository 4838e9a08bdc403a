"""Names the papers on a page, among those that an account sees. It stores nothing."""

from collections.abc import Sequence

from sqlalchemy import select

from postil import access
from postil.core.db import db
from postil.models.accounts import Account
from postil.models.papers import Identifier, Paper, SpaceIdentifier
from postil.papers.drafts import Draft, papers_by_id
from postil.papers.fingerprint import Fingerprint
from postil.papers.identity import SHORT_TITLE_ALONE
from postil.papers.matcher import DuplicateMatcher, IdentityMatch, choose_for, look_alikes_for
from postil.papers.version import Version
from postil.papers.viewing import is_seen


def recognise(account: Account, probes: Sequence[Version]) -> list[Paper | None]:
    records = [Fingerprint(probe) for probe in probes]
    matcher = DuplicateMatcher(look_alikes_for(account, records))
    drafts = [_recognised(account, record, matcher.matches(record)) for record in records]
    papers = papers_by_id({draft.id for draft in drafts if draft})
    return [papers.get(draft.id) if draft else None for draft in drafts]


def _recognised(
    account: Account, record: Fingerprint, matches: list[IdentityMatch]
) -> Draft | None:
    if chosen := choose_for(account, record, matches):
        return chosen
    # A list page may give only a short title. That would not do for a merge, but it does here
    # if no other paper has it.
    if len(matches) == 1 and not record.names and " " in record.title:
        verdict, draft = matches[0]
        if verdict.reason == SHORT_TITLE_ALONE:
            return draft
    return None


def papers_with_identifier(account: Account, identifier: str) -> list[Paper]:
    """More than one means that the identifier is ambiguous, as a DOI given twice by mistake is."""
    carriers = select(Identifier.paper_id).where(Identifier.value == identifier)
    own = select(SpaceIdentifier.paper_id).where(
        SpaceIdentifier.value == identifier, is_seen(account, SpaceIdentifier)
    )
    query = select(Paper).where(Paper.id.in_(carriers.union(own)), access.paper_is_visible(account))
    papers = db.session.scalars(query.order_by(Paper.number)).all()
    return [paper for paper in papers if paper.catalogue] or list(papers)
