"""Each scope's words: kept in the database by the indexer, and cached by every process.

A scope's lexicon is stored in a few segments, which never change. A write adds a segment, and
merges it only with those of about its size. So a small write neither repacks a large lexicon nor
makes any process load it again.
"""

import threading
from collections import OrderedDict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from flask import current_app
from sqlalchemy import delete, select

from postil.core.db import db
from postil.core.ids import new_id
from postil.models.accounts import Account
from postil.models.search import IndexKind, LexiconSegment
from postil.models.teams import Membership
from postil.search.documents import CATALOGUE
from postil_search.lexicon import Lexicon

# For the spaces together, at about 150 bytes a word. The catalogue is always kept.
MOST_CACHED_WORDS = 300_000
# A segment is left alone if it has this many times the words of those after it. Each segment
# adds to the cost of every search, and this keeps a million words to at most four.
_SIZE_RATIO = 8
_SMALLEST_KEPT = 2_000  # words, which take two milliseconds to repack


class ReplacedError(Exception):
    """The indexer replaced a segment just now."""


@dataclass
class Changes:
    added: list[LexiconSegment] = field(default_factory=list)
    merged_ids: list[str] = field(default_factory=list)

    def store(self) -> None:
        for segment_id in self.merged_ids:
            db.session.execute(delete(LexiconSegment).filter_by(id=segment_id))
        db.session.add_all(self.added)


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
    sizes = select(LexiconSegment.id, LexiconSegment.words).order_by(LexiconSegment.words)
    for scope, lexicon in additions.items():
        stored = db.session.execute(sizes.filter_by(index_name=index_name, scope=scope)).all()
        for segment_id, words in stored:
            if words < max(_SMALLEST_KEPT, _SIZE_RATIO * len(lexicon.counts)):
                smaller, lexicon = sorted(
                    [lexicon, _load(segment_id)], key=lambda one: len(one.counts)
                )
                lexicon.merge(smaller)
                changes.merged_ids.append(segment_id)
        changes.added.append(
            LexiconSegment(
                id=new_id(),
                index_name=index_name,
                scope=scope,
                words=len(lexicon.counts),
                packed=lexicon.pack(),
            )
        )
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
    packed = db.session.scalar(select(LexiconSegment.packed).filter_by(id=segment_id))
    if packed is None:
        raise ReplacedError
    return Lexicon.unpack(packed)
