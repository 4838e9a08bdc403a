"""Opens what one account may search: its scopes of the index, and changes not yet indexed."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import TypeVar

from sqlalchemy import (
    Integer,
    String,
    cast,
    exists,
    literal_column,
    null,
    select,
    union_all,
)

from postil import access
from postil.core.db import db
from postil.core.prepared import Prepared
from postil.models.accounts import Account
from postil.models.search import IndexKind, IndexState, IndexTask, LexiconSegment
from postil.models.teams import Space
from postil.search import indexer, lexicons
from postil.search.account_cache import LibraryVersion, cached
from postil.search.documents import CATALOGUE
from postil.search.engine import current_engine
from postil.search.index_kinds import SOURCES
from postil.search.waiting import fresh_documents, waiting_changes
from postil_search.index import LAYOUT, Index
from postil_search.index_view import IndexView
from postil_search.lexicon import Lexicon
from postil_search.meili.client import MeiliError
from postil_search.unindexed import Unindexed, UnindexedDocument
from postil_search.vocabulary import Vocabulary

T = TypeVar("T")

_MY_SPACES = access.spaces_of(access.ANY_ACCOUNT)
_NO_TEXT = cast(null(), String)
# Were the constants parameters, PostgreSQL would plan the statement anew for every search.
_MY_SCOPES = union_all(_MY_SPACES, select(literal_column(f"'{CATALOGUE}'", String)))
_IS_WAITING = exists().where(IndexTask.kind == IndexState.kind, IndexTask.urgent)
# Every search needs the spaces and the indexes, so one statement reads both.
_SPACES_AND_INDEXES = Prepared(
    union_all(
        select(_NO_TEXT, _NO_TEXT, Space.id, _NO_TEXT, Space.version).where(
            Space.id.in_(_MY_SPACES)
        ),
        select(
            IndexState.kind,
            IndexState.name,
            LexiconSegment.scope,
            LexiconSegment.id,
            cast(_IS_WAITING, Integer),
        )
        .outerjoin(
            LexiconSegment,
            (LexiconSegment.index_name == IndexState.name) & LexiconSegment.scope.in_(_MY_SCOPES),
        )
        .where(IndexState.layout == literal_column(str(LAYOUT)), IndexState.name.is_not(None)),
    )
)
_CATALOGUES_SEGMENTS = (
    select(LexiconSegment.id)
    .join(IndexState, IndexState.name == LexiconSegment.index_name)
    .where(
        IndexState.kind == "paper", IndexState.layout == LAYOUT, LexiconSegment.scope == CATALOGUE
    )
)


@dataclass(frozen=True)
class SearchScope:
    """An account's part of one index."""

    account: Account
    version: LibraryVersion
    kind: IndexKind
    names: list[str]
    index: Index | None
    lexicons: list[Lexicon]
    # Whether any urgent change, of any account, waits for this index.
    is_behind: bool = True

    @property
    def vocabulary(self) -> Vocabulary:
        return Vocabulary(self.lexicons)

    def view(self, *, with_fresh: bool = True) -> IndexView:
        if not self.is_behind:
            return IndexView(self.index, self.names, self.lexicons)
        if with_fresh and SOURCES[self.kind].changes_with_spaces:
            fresh = cached(self.version, f"fresh {self.kind}s", lambda: self._waiting()[0])
            return IndexView(self.index, self.names, self.lexicons, fresh)
        return IndexView(self.index, self.names, self.lexicons, *self._waiting(with_fresh))

    def view_of(self, ids: Sequence[str]) -> IndexView:
        """Just these rows, searched in memory, for when there is no index."""
        documents = map(UnindexedDocument, SOURCES[self.kind].load(ids))
        return IndexView(None, self.names, self.lexicons, Unindexed(documents, self.names))

    def _waiting(self, with_fresh: bool = True) -> tuple[Unindexed, set[str]]:
        changed, withdrawn = waiting_changes(self.account, self.kind)
        fresh = fresh_documents(self.kind, changed) if with_fresh else []
        return Unindexed(fresh, self.names), withdrawn


class AccountIndexes:
    """An account's spaces and the state of every index, as the database has them now."""

    def __init__(self, account: Account) -> None:
        self.account = account
        rows = _SPACES_AND_INDEXES.rows(account_id=account.id)
        versions = {}
        self._indexes: dict[str, tuple[str, bool]] = {}
        self._segment_ids: dict[str, dict[str, list[str]]] = defaultdict(dict)
        for kind, name, scope, segment_id, number in rows:
            if not kind:
                versions[scope] = number
                continue
            self._indexes[kind] = name, bool(number)
            if scope:
                self._segment_ids[kind].setdefault(scope, []).append(segment_id)
        self._names = [CATALOGUE, *versions]
        self.version: LibraryVersion = account.id, frozenset(versions.items())

    def scope(self, kind: IndexKind) -> SearchScope:
        if kind not in self._indexes:
            return SearchScope(self.account, self.version, kind, self._names, None, [])
        name, is_behind = self._indexes[kind]
        try:
            words = lexicons.current(kind, self._segment_ids[kind])
        except lexicons.ReplacedError:
            return scope_of(self.account, kind)
        index = Index(current_engine().client, name)
        return SearchScope(self.account, self.version, kind, self._names, index, words, is_behind)


def scope_of(account: Account, kind: IndexKind) -> SearchScope:
    return AccountIndexes(account).scope(kind)


def search_with_fallback(
    account: Account,
    kind: IndexKind,
    with_index: Callable[[SearchScope], T],
    without_index: Callable[[SearchScope], T],
    indexes: AccountIndexes | None = None,
) -> tuple[T, bool]:
    """The answer, and whether it is degraded. Pass `indexes` if they have just been read."""
    scope = (indexes or AccountIndexes(account)).scope(kind)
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
    segment_ids = db.session.scalars(_CATALOGUES_SEGMENTS).all()
    with suppress(lexicons.ReplacedError):
        for lexicon in lexicons.current("paper", {CATALOGUE: segment_ids}):
            lexicon.prepare()
