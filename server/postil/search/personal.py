"""What an account's own use says of the paper that it is searching for."""

from dataclasses import dataclass, field

from rapidfuzz.distance import OSA
from sqlalchemy import Integer, String, cast, literal_column, null, select, union_all

from postil import access
from postil.core.prepared import Prepared
from postil.core.sql import in_values, prepared_in
from postil.models.accounts import Account
from postil.models.lists import Entry
from postil.models.notes import Note
from postil.models.reading import Reading
from postil.reading.opened import opened_paper_ids
from postil.search.account_cache import cached
from postil.search.account_filters import entries_seen_by
from postil.search.scope import AccountIndexes
from postil_search.query import Query
from postil_search.request import ONE_TYPO
from postil_search.search import exact_matches
from postil_search.terms import Term
from postil_search.text import STOP_WORDS
from postil_search.tokenizer import search_words

# Added to a paper's score. A matching word adds at least 3, so these decide only between papers
# that match about equally. They are set by that reasoning, and not on data.
_SAVED, _LISTED, _OPENED = 3.0, 2.0, 1.5
# Of saved papers, and of list entries. They are read after each change, at about 1 ms a thousand.
_NEWEST = 1_000
_MOST_NOTES = 5
_SHORTEST_PREFIX = 3

_ME = access.ANY_ACCOUNT
_YES, _NO = literal_column("1", Integer), literal_column("0", Integer)
_NO_NICKNAME = cast(null(), String)
_SAVED_PAPERS = (
    select(_YES.label("is_saved"), Reading.nickname, Reading.paper_id)
    .where(Reading.account_id == _ME.id)
    .order_by(Reading.nickname.is_(None), Reading.created_at.desc())
)
_LISTED_PAPERS = entries_seen_by(_ME, _NO.label("is_saved"), _NO_NICKNAME).order_by(
    Entry.created_at.desc()
)
_READABLE = select(Note.id, Note.paper_id).where(access.note_is_readable(_ME))
_NOTES_PAPERS = prepared_in(_READABLE, Note.id)
_USED = Prepared(
    union_all(
        *(select(papers.limit(_NEWEST).subquery()) for papers in (_SAVED_PAPERS, _LISTED_PAPERS))
    )
)


@dataclass
class Usage:
    boosts: dict[str, float]
    nicknames: dict[str, list[str]] = field(default_factory=dict)  # as words

    def __len__(self) -> int:
        return len(self.boosts)

    def nicknamed(self, query: Query) -> list[str]:
        """The papers whose nickname was typed, or is being typed."""
        typed = [token.word for token in query.words]
        return [
            paper_id
            for paper_id, nickname in self.nicknames.items()
            if _is_typed(nickname, typed, query)
        ]


def usage_of(indexes: AccountIndexes) -> Usage:
    return cached(indexes.version, "usage", lambda: _read_usage(indexes.account))


def _read_usage(account: Account) -> Usage:
    """A teammate's saved and opened papers are private, so only a team's lists count."""
    usage = Usage(dict.fromkeys(opened_paper_ids(account), _OPENED))
    for is_saved, nickname, paper_id in _USED.rows(account_id=account.id):
        boost = _SAVED if is_saved else _LISTED
        usage.boosts[paper_id] = max(boost, usage.boosts.get(paper_id, 0))
        if nickname:
            usage.nicknames[paper_id] = search_words(nickname)
    return usage


def noted_papers(indexes: AccountIndexes, query: Query, terms: list[Term]) -> list[str]:
    """The papers of the best notes that have all the query's words."""
    account = indexes.account
    matches = exact_matches(indexes.scope("note").view(), query, terms, _MOST_NOTES)
    note_ids = [one.id for one in matches]
    if not note_ids:
        return []
    papers = dict(_NOTES_PAPERS.rows(account_id=account.id, **in_values(note_ids)))
    return list(dict.fromkeys(papers[note_id] for note_id in note_ids if note_id in papers))


def _is_typed(nickname: list[str], typed: list[str], query: Query) -> bool:
    whole, letters = "".join(nickname), "".join(typed)
    if query.is_unfinished and len(letters) >= _SHORTEST_PREFIX and whole.startswith(letters):
        return True
    if set(nickname) - STOP_WORDS == set(typed) - STOP_WORDS != set():
        return True
    return OSA.distance(whole, letters) <= (len(whole) >= ONE_TYPO and not query.quoted)
