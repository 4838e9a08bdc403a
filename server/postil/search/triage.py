"""Divides a search's results between people, so that each paper goes to one of them."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from hashlib import blake2b

from sqlalchemy import exists, or_, select

from postil import access
from postil.core.errors import InvalidError, NotFoundError, UnavailableError
from postil.core.sql import rows_where_in
from postil.models.accounts import Account
from postil.models.papers import Holding, Paper
from postil.search.papers import listed_paper_ids
from postil.search.semantic.status import semantic_status
from postil.search.semantic.triage import most_alike_first

MOST_PAPERS = 100_000

_HELD_BY_A_TEAM = exists().where(
    Holding.paper_id == Paper.id,
    Holding.space_id.in_(access.spaces_of(access.ANY_ACCOUNT)),
    Holding.space_id != access.ANY_ACCOUNT.id,
)
_IS_COMMON = select(Paper.id, or_(Paper.catalogue, _HELD_BY_A_TEAM)).where(
    access.paper_is_visible(access.ANY_ACCOUNT)
)


@dataclass(frozen=True)
class Share:
    paper_ids: list[str]
    # Why the order is not quite the one that was asked for.
    notice: str | None = None


def triage_share(
    account: Account,
    *,
    q: str,
    part: int,
    parts: int,
    by_position: bool,
    like: str | None,
    as_of: datetime | None,
) -> Share:
    listed = listed_paper_ids(account, q, MOST_PAPERS + 1)
    if len(listed) > MOST_PAPERS:
        raise InvalidError(f"Triage takes at most {MOST_PAPERS:,} papers. Add a venue or a year.")
    is_common = dict(rows_where_in(_IS_COMMON, Paper.id, listed, account_id=account.id))
    common = [paper_id for paper_id in listed if is_common.get(paper_id)]
    mine = set((_run_of if by_position else share_of)(common, part, parts))
    # Colleagues cannot see a private paper, so it would go to nobody if it fell to one of them.
    mine.update(
        paper_id for paper_id, is_seen_by_others in is_common.items() if not is_seen_by_others
    )
    ids = [paper_id for paper_id in listed if paper_id in mine]
    if like is None:
        return Share(ids)
    try:
        return Share(most_alike_first(account, [ids], like, as_of), semantic_status(account).notice)
    except (InvalidError, NotFoundError, UnavailableError) as error:
        # A deleted list or a stopped model must not keep anyone from finishing.
        return Share(ids, f"{error} The papers are in the order of the search.")


def share_of(paper_ids: Sequence[str], part: int, parts: int) -> list[str]:
    """Only a paper's id decides. Triage under way depends on this hash, so it must not change."""
    return [
        paper_id
        for paper_id in paper_ids
        if int.from_bytes(blake2b(paper_id.encode(), digest_size=8).digest()) % parts == part - 1
    ]


def _run_of(paper_ids: Sequence[str], part: int, parts: int) -> Sequence[str]:
    return paper_ids[(part - 1) * len(paper_ids) // parts : part * len(paper_ids) // parts]
