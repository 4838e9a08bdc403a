"""Opens what one account may search: its scopes of the index, and changes not yet indexed."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy import bindparam, select

from postil import access
from postil.core.db import db
from postil.models.accounts import Account
from postil.models.search import IndexKind, IndexState, LexiconSegment
from postil.search import indexer, lexicons
from postil.search.documents import CATALOGUE
from postil.search.engine import current_engine
from postil.search.index_kinds import SOURCES
from postil.search.waiting import fresh_documents, waiting_changes
from postil_search.index import LAYOUT, Index
from postil_search.index_view import IndexView
from postil_search.lexicon import Lexicon
from postil_search.meili.client import MeiliError
from postil_search.unindexed import UnindexedDocument
from postil_search.vocabulary import Vocabulary

T = TypeVar("T")

# Every search runs these, so they are built once.
_SPACES = access.spaces_of(access.ANY_ACCOUNT)
_SEGMENTS = (
    select(IndexState.name, LexiconSegment.scope, LexiconSegment.id)
    .outerjoin(
        LexiconSegment,
        (LexiconSegment.index_name == IndexState.name)
        & LexiconSegment.scope.in_(bindparam("scopes", expanding=True)),
    )
    .where(IndexState.kind == bindparam("kind"), IndexState.layout == LAYOUT)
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
        changed, withdrawn = waiting_changes(self.account, self.kind)
        fresh = fresh_documents(self.kind, changed) if with_fresh else []
        return IndexView(self.index, self.names, self.lexicons, fresh, withdrawn)

    def view_of(self, ids: Sequence[str]) -> IndexView:
        """Just these rows, searched in memory, for when there is no index."""
        documents = map(UnindexedDocument, SOURCES[self.kind].load(ids))
        return IndexView(None, self.names, self.lexicons, documents)


def search_with_fallback(
    account: Account,
    kind: IndexKind,
    with_index: Callable[[SearchScope], T],
    without_index: Callable[[SearchScope], T],
) -> tuple[T, bool]:
    """The answer, and whether it is degraded."""
    scope = scope_of(account, kind)
    while (index := scope.index) is not None:
        try:
            return with_index(scope), False
        except MeiliError as error:
            if error.is_damage:
                indexer.discard_damaged(kind, index.name)
            # A rebuilt index may have just taken its place.
            scope = scope_of(account, kind)
            if scope.index and scope.index.name == index.name:
                break
    return without_index(scope), True


def warm_up() -> None:
    """Loads the catalogue's words, so that no search has to wait for them."""
    for lexicon in _open("paper", [CATALOGUE])[1]:
        lexicon.prepare()


def scope_of(account: Account, kind: IndexKind) -> SearchScope:
    spaces = db.session.connection().scalars(_SPACES, {"account_id": account.id})
    names = [CATALOGUE, *spaces]
    return SearchScope(account, kind, names, *_open(kind, names))


def _open(kind: IndexKind, scopes: list[str]) -> tuple[Index | None, list[Lexicon]]:
    rows = db.session.connection().execute(_SEGMENTS, {"kind": kind, "scopes": scopes}).all()
    if not rows or not (name := rows[0].name):
        return None, []
    segment_ids = defaultdict(list)
    for _, scope, segment_id in sorted(row for row in rows if row.scope):
        segment_ids[scope].append(segment_id)
    try:
        return Index(current_engine().client, name), lexicons.current(kind, segment_ids)
    except lexicons.ReplacedError:
        return _open(kind, scopes)
