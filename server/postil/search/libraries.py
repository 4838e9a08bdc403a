"""Opens what one account may search: its shelves of the index, and changes not yet indexed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy import select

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
_MOST_FRESH = {"paper": 50, "note": 200}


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
        fresh = changed[: _MOST_FRESH[self.kind]] if with_fresh else []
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
    names = [CATALOGUE, *db.session.scalars(access.spaces_of(account))]
    return Shelves(account, kind, names, *_open(kind, names))


def _open(kind: IndexKind, shelves: list[str]) -> tuple[Index | None, list[Lexicon]]:
    ours = (StoredLexicon.index_name == IndexState.name) & StoredLexicon.shelf.in_(shelves)
    rows = db.session.execute(
        select(IndexState.name, StoredLexicon.shelf, StoredLexicon.stamp)
        .outerjoin(StoredLexicon, ours)
        .where(IndexState.kind == kind, IndexState.layout == LAYOUT)
    ).all()
    if not rows or not (name := rows[0].name):
        return None, []
    stamps = {row.shelf: row.stamp for row in rows if row.shelf}
    try:
        return Index(current_engine().client, name), lexicons.current(name, stamps)
    except lexicons.ReplacedError:
        return _open(kind, shelves)


def _waiting(account: Account, kind: IndexKind) -> tuple[list[str], set[str]]:
    """Urgent changes: rows that the account may see, newest first, and papers that it may not."""
    urgent = select(IndexTask.row_id).where(IndexTask.kind == kind, IndexTask.urgent)
    if not db.session.scalar(urgent.limit(1)):
        return [], set()
    urgent = urgent.order_by(IndexTask.number.desc())
    if kind == "note":
        # Nothing is counted among notes, and each hit is checked when it is loaded.
        readable = urgent.join(Note, Note.id == IndexTask.row_id).where(
            access.note_is_readable(account)
        )
        return list(dict.fromkeys(db.session.scalars(readable.limit(_MOST_FRESH[kind])))), set()
    visible = (Paper.id == IndexTask.row_id) & access.paper_is_visible(account)
    rows = db.session.execute(urgent.add_columns(Paper.id).outerjoin(Paper, visible)).all()
    changed = list(dict.fromkeys(seen for _, seen in rows if seen))
    return changed, {row_id for row_id, seen in rows if not seen}
