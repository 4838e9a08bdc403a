"""Each scope's words: kept in the database by the indexer, and cached by every process.

A scope's lexicon is stored in a few segments, which never change. A write adds a segment, and
merges it only with those of about its size. So a small write neither repacks a large lexicon nor
makes any process load it again.
"""

import threading
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from flask import current_app
from sqlalchemy import bindparam, delete, insert, select

from postil.core.db import db
from postil.core.ids import new_id
from postil.core.prepared import Prepared
from postil.models.accounts import Account
from postil.models.search import IndexKind, LexiconSegment
from postil.models.teams import Membership
from postil.search.documents import CATALOGUE
from postil_search.lexicon import Lexicon

# For the spaces together, at about 150 bytes a word. The catalogue is always kept.
MOST_CACHED_WORDS = 300_000
# A segment is left alone if it has this many times the words of those after it. Each segment
# adds to the cost of every search, and this keeps a million words to at most five.
_SIZE_RATIO = 8
_SMALLEST_KEPT = 500  # words, which take half a millisecond to repack

_SIZES = Prepared(
    select(LexiconSegment.id, LexiconSegment.words)
    .filter_by(index_name=bindparam("index_name"), scope=bindparam("scope"))
    .order_by(LexiconSegment.words)
)
_PACKED = Prepared(select(LexiconSegment.packed).filter_by(id=bindparam("id")))
_DELETE = Prepared(delete(LexiconSegment).filter_by(id=bindparam("id")))
_INSERT = Prepared(insert(LexiconSegment))


class ReplacedError(Exception):
    """The indexer replaced a segment just now."""


@dataclass
class Changes:
    added: list[dict[str, Any]] = field(default_factory=list)
    merged_ids: list[str] = field(default_factory=list)

    def store(self) -> None:
        _DELETE.run_each([{"id": segment_id} for segment_id in self.merged_ids])
        _INSERT.run_each(self.added)


class _Cache:
    def __init__(self) -> None:
        self._scopes: OrderedDict[tuple[IndexKind, str], dict[str, Lexicon]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, kind: IndexKind, segment_ids: Mapping[str, Sequence[str]]) -> list[Lexicon]:
        with self._lock:
            has_grown = False
            for scope, ids in segment_ids.items():
                known = self._scopes.setdefault((kind, scope), {})
                if known.keys() != set(ids):
                    for gone in known.keys() - set(ids):  # First, so that both are never in memory.
                        del known[gone]
                    self._scopes[kind, scope] = {one: known.get(one) or _load(one) for one in ids}
                    has_grown = True
                self._scopes.move_to_end((kind, scope))
            found = [one for scope in segment_ids for one in self._scopes[kind, scope].values()]
            if has_grown:
                self._evict(in_use={(kind, scope) for scope in segment_ids})
            return found

    def _evict(self, in_use: set[tuple[IndexKind, str]]) -> None:
        sizes = {
            key: sum(len(lexicon.counts) for lexicon in segments.values())
            for key, segments in self._scopes.items()
            if key[1] != CATALOGUE and key not in in_use
        }
        excess = sum(sizes.values()) - MOST_CACHED_WORDS
        for key, size in sizes.items():  # Least recently used first.
            if excess > 0:
                del self._scopes[key]
                excess -= size


def current(kind: IndexKind, segment_ids: Mapping[str, Sequence[str]]) -> list[Lexicon]:
    """Takes the ids of each scope's segments. Raises ReplacedError."""
    if "postil.lexicons" not in current_app.extensions:
        current_app.extensions["postil.lexicons"] = _Cache()
    cache: _Cache = current_app.extensions["postil.lexicons"]
    return cache.get(kind, segment_ids)


def extended(index_name: str, additions: Mapping[str, Lexicon]) -> Changes:
    """A merge of large segments is slow, so call this before `writing()`."""
    changes = Changes()
    for scope, lexicon in additions.items():
        for segment_id, words in _SIZES.rows(index_name=index_name, scope=scope):
            if words < max(_SMALLEST_KEPT, _SIZE_RATIO * len(lexicon.counts)):
                smaller, lexicon = sorted(
                    [lexicon, _load(segment_id)], key=lambda one: len(one.counts)
                )
                lexicon.merge(smaller)
                changes.merged_ids.append(segment_id)
        place = {"id": new_id(), "index_name": index_name, "scope": scope}
        changes.added.append(place | {"words": len(lexicon.counts), "packed": lexicon.pack()})
    return changes


def keep_only(index_names: Sequence[str]) -> None:
    """Also forgets the words of deleted accounts and teams."""
    members = select(Membership.space_id).join(Membership.account)
    in_use = members.where(Membership.active, Account.deleted_at.is_(None))
    abandoned = (LexiconSegment.scope != CATALOGUE) & LexiconSegment.scope.not_in(in_use)
    db.session.execute(
        delete(LexiconSegment).where(abandoned | LexiconSegment.index_name.not_in(index_names))
    )


def _load(segment_id: str) -> Lexicon:
    packed = _PACKED.scalar(id=segment_id)
    if packed is None:
        raise ReplacedError
    return Lexicon.unpack(packed)
