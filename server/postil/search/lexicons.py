"""Each scope's words: kept in the database by the indexer, and cached by every process."""

import threading
from collections import OrderedDict
from collections.abc import Mapping, Sequence

from sqlalchemy import delete, select

from postil.core.db import db
from postil.models.accounts import Account
from postil.models.search import StoredLexicon
from postil.models.teams import Membership
from postil.search.documents import CATALOGUE
from postil_search.lexicon import Lexicon

# About 150 bytes each. A catalogue of 100,000 papers has 200,000 words.
_MOST_CACHED_WORDS = 500_000

# Index names and stamps are random, so one cache can serve any number of databases.
_cache: OrderedDict[tuple[str, str], tuple[str, Lexicon]] = OrderedDict()
_cache_lock = threading.Lock()


class ReplacedError(Exception):
    """A rebuilt index took this one's place just now."""


def current(index_name: str, stamps: Mapping[str, str]) -> list[Lexicon]:
    """The lexicons of these scopes, each at least as new as the stamp given for it."""
    with _cache_lock:
        return [_cached(index_name, scope, stamp) for scope, stamp in sorted(stamps.items())]


def extended(index_name: str, additions: Mapping[str, Lexicon], stamp: str) -> list[StoredLexicon]:
    """The rows to store. This is slow for a large scope, so call it before `writing()`."""
    rows = []
    for scope, added in additions.items():
        lexicon = _load(index_name, scope) or Lexicon()
        lexicon.absorb(added)
        rows.append(
            StoredLexicon(index_name=index_name, scope=scope, stamp=stamp, packed=lexicon.pack())
        )
    return rows


def keep_only(index_names: Sequence[str]) -> None:
    """Also forgets the words of deleted accounts and teams."""
    members = select(Membership.space_id).join(Membership.account)
    in_use = members.where(Membership.active, Account.deleted_at.is_(None))
    abandoned = (StoredLexicon.scope != CATALOGUE) & StoredLexicon.scope.not_in(in_use)
    db.session.execute(
        delete(StoredLexicon).where(abandoned | StoredLexicon.index_name.not_in(index_names))
    )


def _cached(index_name: str, scope: str, stamp: str) -> Lexicon:
    key = (index_name, scope)
    if key not in _cache or _cache[key][0] != stamp:
        _cache.pop(key, None)
        while sum(len(lexicon.counts) for _, lexicon in _cache.values()) > _MOST_CACHED_WORDS:
            _cache.popitem(last=False)
        if not (lexicon := _load(index_name, scope)):
            raise ReplacedError
        _cache[key] = (stamp, lexicon)
    _cache.move_to_end(key)
    return _cache[key][1]


def _load(index_name: str, scope: str) -> Lexicon | None:
    query = select(StoredLexicon.packed).filter_by(index_name=index_name, scope=scope)
    packed = db.session.scalar(query)
    return Lexicon.unpack(packed) if packed else None
