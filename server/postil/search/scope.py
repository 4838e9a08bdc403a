"""Opens what one account may search: its scopes of the index, and changes not yet indexed."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy import bindparam, literal_column, select

from postil import access
from postil.core.db import db
from postil.models.accounts import Account
from postil.models.notes import Note
from postil.models.papers import Paper
from postil.models.search import IndexKind, IndexState, IndexTask, StoredLexicon
from postil.search import lexicons
from postil.search.documents import CATALOGUE, LOADERS
from postil.search.engine import current_engine
from postil_search.index import LAYOUT, Index
from postil_search.index_view import IndexView
from postil_search.lexicon import Lexicon
from postil_search.meili.client import MeiliError
from postil_search.vocabulary import Vocabulary

T = TypeVar("T")

# Each is normalised again for every search, so only the newest are.
MOST_FRESH = {"paper": 50, "note": 200}

# Every search runs these, so they are built once.
_SPACES = access.spaces_of(access.ANY_ACCOUNT)
_STAMPS = (
    select(IndexState.name, StoredLexicon.scope.label("scope"), StoredLexicon.stamp)
    .outerjoin(
        StoredLexicon,
        (StoredLexicon.index_name == IndexState.name)
        & StoredLexicon.scope.in_(bindparam("scopes", expanding=True)),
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
class SearchScope:
    """An account's part of one index."""

    account: Account
    kind: IndexKind
    names: list[str]
    index: Index | None
    lexicons: list[Lexicon]

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.lexicons)

    def view(self, *, with_fresh: bool = True) -> IndexView:
        changed, withdrawn = _waiting(self.account, self.kind)
        fresh = changed[: MOST_FRESH[self.kind]] if with_fresh else []
        documents = LOADERS[self.kind](fresh) if fresh else []
        return IndexView(self.index, self.names, self.lexicons, documents, withdrawn)

    def view_of(self, ids: Sequence[str]) -> IndexView:
        """Just these rows, searched in memory, for when there is no index."""
        return IndexView(None, self.names, self.lexicons, LOADERS[self.kind](ids))


def search_with_fallback(
    account: Account,
    kind: IndexKind,
    with_index: Callable[[SearchScope], T],
    without_index: Callable[[SearchScope], T],
) -> tuple[T, bool]:
    """The answer, and whether it is degraded."""
    scope = _scope_of(account, kind)
    while (index := scope.index) is not None:
        try:
            return with_index(scope), False
        except MeiliError:
            # A rebuilt index may have just taken its place.
            scope = _scope_of(account, kind)
            if scope.index and scope.index.name == index.name:
                break
    return without_index(scope), True


def warm_up() -> None:
    """Loads the catalogue's words, so that no search has to wait for them."""
    for lexicon in _open("paper", [CATALOGUE])[1]:
        lexicon.prepare()


def _scope_of(account: Account, kind: IndexKind) -> SearchScope:
    spaces = db.session.connection().scalars(_SPACES, {"account_id": account.id})
    names = [CATALOGUE, *spaces]
    return SearchScope(account, kind, names, *_open(kind, names))


def _open(kind: IndexKind, scope: list[str]) -> tuple[Index | None, list[Lexicon]]:
    rows = db.session.connection().execute(_STAMPS, {"kind": kind, "scopes": scope}).all()
    if not rows or not (name := rows[0].name):
        return None, []
    stamps = {row.scope: row.stamp for row in rows if row.scope}
    try:
        return Index(current_engine().client, name), lexicons.current(name, stamps)
    except lexicons.ReplacedError:
        return _open(kind, scope)


def _waiting(account: Account, kind: IndexKind) -> tuple[list[str], set[str]]:
    """Urgent changes: rows that the account may see, newest first, and papers that it may not."""
    connection, asker = db.session.connection(), {"account_id": account.id}
    if kind == "note":
        # Nothing is counted among notes, and each hit is checked when it is loaded.
        return list(dict.fromkeys(connection.scalars(_URGENT_NOTES, asker))), set()
    rows = connection.execute(_URGENT_PAPERS, asker).all()
    changed = list(dict.fromkeys(seen for _, seen in rows if seen))
    return changed, {row_id for row_id, seen in rows if not seen}
