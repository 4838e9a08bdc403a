"""A venue or a search, ordered by likeness to a list or to one's own library."""

from collections.abc import Sequence
from datetime import datetime
from itertools import pairwise

from sqlalchemy import select

from postil import access
from postil.core.db import db, now
from postil.core.errors import InvalidError, UnavailableError
from postil.models.accounts import Account
from postil.models.lists import Entry, ReadingList
from postil.models.notes import Note
from postil.models.papers import Paper
from postil.models.reading import Reading
from postil.search.papers import listed_paper_ids, visible_papers
from postil.search.semantic.engine import current_engine, needing_the_model
from postil.search.semantic.status import semantic_status
from postil.search.semantic.suggestions import MOST_COMPARED, newest_entries
from postil_search.semantic.similarity import Collection

LIBRARY = "library"
MOST_ORDERED = 20_000


def order_by_similarity(
    account: Account,
    *,
    q: str,
    to: str,
    as_of: datetime | None,
    parts: int,
    offset: int,
    limit: int,
) -> tuple[list[Paper], int]:
    """A page, and the total. The results are cut into `parts` runs, each ordered by itself."""
    ids = listed_paper_ids(account, q, MOST_ORDERED + 1)
    bounds = [part * len(ids) // parts for part in range(parts + 1)]
    ordered = most_alike_first(account, [ids[a:b] for a, b in pairwise(bounds)], to, as_of)
    return visible_papers(account, ordered[offset : offset + limit]), len(ids)


@needing_the_model()
def most_alike_first(
    account: Account, groups: Sequence[Sequence[str]], to: str, as_of: datetime | None
) -> list[str]:
    """Orders each group by itself. Papers added to the list after `as_of` do not count."""
    members = _members(account, to, as_of or now())
    client = current_engine().client
    if client is None:
        raise UnavailableError(semantic_status(account).notice or "", "no_meaning")
    if sum(map(len, groups)) > MOST_ORDERED:
        raise InvalidError(
            f"At most {MOST_ORDERED:,} papers can be ordered by likeness. Choose a venue or a year."
        )
    collection = Collection(client, members[:MOST_COMPARED])
    # Its own papers are the most alike of all, and need no finding.
    is_member = set(members).__contains__
    return [name for group in groups for name in sorted(collection.order(group), key=is_member)]


def _members(account: Account, to: str, as_of: datetime) -> Sequence[str]:
    """Newest first."""
    if to != LIBRARY:
        entries = newest_entries(access.reading_list(account, to).id)
        return db.session.scalars(entries.where(Entry.created_at <= as_of)).all()
    saved = select(Reading.created_at, Reading.paper_id).where(Reading.account_id == account.id)
    noted = select(Note.created_at, Note.paper_id).where(
        Note.author_id == account.id, access.note_is_readable(account)
    )
    listed = (
        select(Entry.created_at, Entry.paper_id)
        .join(ReadingList)
        .where(ReadingList.space_id == account.id, ReadingList.deleted_at.is_(None))
    )
    events: list[tuple[datetime, str]] = [
        (at, name) for kind in (saved, noted, listed) for at, name in db.session.execute(kind)
    ]
    return list(dict.fromkeys(name for at, name in sorted(events, reverse=True) if at <= as_of))
