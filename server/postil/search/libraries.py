"""Opens what one account may search: its shelves of the index, and changes not yet indexed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy import bindparam, literal_column, select

from postil import access
from postil.accounts.models import Account
from postil.db import db
from postil.notes.models import Note
from postil.papers.models import Paper
from postil.search import lexicons
from postil.search.documents import CATALOGUE, LOADERS
from postil.search.engine import current_engine
from postil.search.models import IndexKind, IndexState, IndexTask, StoredLexicon
from postil_search.index import LAYOUT, Index
from postil_search.lexicon import Lexicon
from postil_search.library import Library
from postil_search.meili.client import MeiliError
from postil_search.vocabulary import Vocabulary

T = TypeVar("T")

# Each is normalised again for every search, so only the newest are.
MOST_FRESH = {"paper": 50, "note": 200}

# Every search runs these, so they are built once.
_SPACES = access.spaces_of(access.ANY_ACCOUNT)
_STAMPS = (
    select(IndexState.name, StoredLexicon.shelf, StoredLexicon.stamp)
    .outerjoin(
        StoredLexicon,
        (StoredLexicon.index_name == IndexState.name)
        & StoredLexicon.shelf.in_(bindparam("shelves", expanding=True)),
    )
    .where(IndexState.kind == bindparam("kind"), IndexState.layout == LAYOUT)
)
_URGENT = select(IndexTask.row_id).where(IndexTask.urgent).order_by(IndexTask.number.desc())
_URGENT_NOTES = (
    _URGENT.join(Note, Note.id == IndexTask.row_id)
    .where(IndexTask.kind == "note", access.note_is_readable(access.ANY_ACCOUNT))
    .limit(MOST_FRESH["note"])
)
_URGENT_PAPERS = (
    _URGENT.add_columns(Paper.id)
    .outerjoin(Paper, (Paper.id == IndexTask.row_id) & access.paper_is_visible(access.ANY_ACCOUNT))
    # Were this a parameter, PostgreSQL would plan the statement anew for every search.
    .where(IndexTask.kind == literal_column("'paper'"))
)


@dataclass(frozen=True)
class Shelves:
    """An account's part of one index."""

    account: Account
    kind: IndexKind
    names: list[str]
    index: Index | None
    lexicons: list[Lexicon]

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.lexicons)

    def library(self, *, with_fresh: bool = True) -> Library:
        changed, withdrawn = _waiting(self.account, self.kind)
        fresh = changed[: MOST_FRESH[self.kind]] if with_fresh else []
        documents = LOADERS[self.kind](fresh) if fresh else []
        return Library(self.index, self.names, self.lexicons, documents, withdrawn)

    def library_of(self, ids: Sequence[str]) -> Library:
        """Just these rows, searched in memory, for when there is no index."""
        return Library(None, self.names, self.lexicons, LOADERS[self.kind](ids))


def consult(
    account: Account,
    kind: IndexKind,
    with_index: Callable[[Shelves], T],
    without_index: Callable[[Shelves], T],
) -> tuple[T, bool]:
    """The answer, and whether it is degraded."""
    shelves = _shelves(account, kind)
    while (index := shelves.index) is not None:
        try:
            return with_index(shelves), False
        except MeiliError:
            # A rebuilt index may have just taken its place.
            shelves = _shelves(account, kind)
            if shelves.index and shelves.index.name == index.name:
                break
    return without_index(shelves), True


def warm_up() -> None:
    """Loads the catalogue's words, so that no search has to wait for them."""
    for lexicon in _open("paper", [CATALOGUE])[1]:
        lexicon.prepare()


def _shelves(account: Account, kind: IndexKind) -> Shelves:
    spaces = db.session.connection().scalars(_SPACES, {"account_id": account.id})
    names = [CATALOGUE, *spaces]
    return Shelves(account, kind, names, *_open(kind, names))


def _open(kind: IndexKind, shelves: list[str]) -> tuple[Index | None, list[Lexicon]]:
    rows = db.session.connection().execute(_STAMPS, {"kind": kind, "shelves": shelves}).all()
    if not rows or not (name := rows[0].name):
        return None, []
    stamps = {row.shelf: row.stamp for row in rows if row.shelf}
    try:
        return Index(current_engine().client, name), lexicons.current(name, stamps)
    except lexicons.ReplacedError:
        return _open(kind, shelves)


def _waiting(account: Account, kind: IndexKind) -> tuple[list[str], set[str]]:
    """Urgent changes: rows that the account may see, newest first, and papers that it may not."""
    connection, asker = db.session.connection(), {"account_id": account.id}
    if kind == "note":
        # Nothing is counted among notes, and each hit is checked when it is loaded.
        return list(dict.fromkeys(connection.scalars(_URGENT_NOTES, asker))), set()
    rows = connection.execute(_URGENT_PAPERS, asker).all()
    changed = list(dict.fromkeys(seen for _, seen in rows if seen))
    return changed, {row_id for row_id, seen in rows if not seen}
