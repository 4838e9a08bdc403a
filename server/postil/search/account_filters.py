"""What an account has on papers: its statuses, tags, lists and notes."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Sequence
from typing import Any

from sqlalchemy import Executable, Select, Text, cast, select, union_all

from postil import access
from postil.core.db import db
from postil.models.lists import Entry, ReadingList
from postil.models.notes import Note
from postil.models.reading import Reading
from postil.search.account_cache import cached
from postil.search.scope import AccountIndexes
from postil_search.query import Filter, Query

STATUS_FILTERS = {"to_read": "unread", "reading": "reading", "read": "read"}
_PERSONAL_FILTERS = ("is", "has", "tag", "list")


def entries_seen_by(account: access.Asker, *columns: Any) -> Select[Any]:
    return (
        select(*columns, Entry.paper_id)
        .join_from(Entry, ReadingList)
        .where(access.list_is_visible(account))
    )


_ME = access.ANY_ACCOUNT
_STATUSES = select(Reading.status, Reading.paper_id).where(Reading.account_id == _ME.id)
_LISTS = entries_seen_by(_ME, ReadingList.name)
_NOTED = select(Note.paper_id).where(access.note_is_readable(_ME)).distinct()
_TAGS = union_all(
    *(
        select(table.tags, table.paper_id).where(is_mine, cast(table.tags, Text) != "[]")
        for table, is_mine in (
            (Reading, Reading.account_id == _ME.id),
            (Note, access.note_is_readable(_ME)),
        )
    )
)


class AccountFilters:
    """For filters and facets. Each part is read when first needed, as papers by value."""

    def __init__(self, indexes: AccountIndexes) -> None:
        self._account = indexes.account
        self._version = indexes.version

    @property
    def statuses(self) -> dict[str, set[str]]:
        return cached(self._version, "statuses", lambda: _grouped(self._rows(_STATUSES)))

    @property
    def tags(self) -> dict[str, set[str]]:
        """A paper has its own tags, and those of the notes on it."""

        def load() -> dict[str, set[str]]:
            return _grouped((tag, paper_id) for tags, paper_id in self._rows(_TAGS) for tag in tags)

        return cached(self._version, "tags", load)

    @property
    def lists(self) -> dict[str, set[str]]:
        """By name, so two teams' lists of one name count as one."""
        return cached(self._version, "lists", lambda: _grouped(self._rows(_LISTS)))

    @property
    def noted(self) -> set[str]:
        return cached(self._version, "noted", lambda: {one for (one,) in self._rows(_NOTED)})

    def _rows(self, query: Executable) -> Sequence[Any]:
        return db.session.connection().execute(query, {"account_id": self._account.id}).all()

    def has_tag(self, name: str) -> bool:
        return _alike(name) in map(_alike, self.tags)

    def narrow(self, query: Query) -> tuple[set[str] | None, set[str]]:
        """The only papers that the filters allow, if they say so, and those that they forbid."""
        allowed: list[set[str]] = []
        for name in _PERSONAL_FILTERS:
            named = [self._papers(item) for item in query.named(name)]
            # A paper has one status, so several of those can only be alternatives.
            allowed += [set().union(*named)] if name == "is" and named else named
        negated = (item for name in _PERSONAL_FILTERS for item in query.named(name, negated=True))
        forbidden: set[str] = set().union(*map(self._papers, negated))
        return (set.intersection(*allowed) - forbidden, set()) if allowed else (None, forbidden)

    def _papers(self, item: Filter) -> set[str]:
        if item.name == "has":
            return self.noted
        if item.name == "is":
            wanted = [
                key for key, typed in STATUS_FILTERS.items() if item.value in (typed, "saved")
            ]
            return set().union(*(self.statuses.get(status, ()) for status in wanted))
        groups = self.tags if item.name == "tag" else self.lists
        found: set[str] = set().union(
            *(papers for name, papers in groups.items() if _alike(name) == _alike(item.value))
        )
        if item.name == "list" and not found:
            by_id = entries_seen_by(self._account).where(ReadingList.id == item.value)
            return set(db.session.scalars(by_id))
        return found


def counts(groups: dict[str, set[str]], within: Collection[str]) -> Counter[str]:
    return +Counter({value: len(papers.intersection(within)) for value, papers in groups.items()})


def _grouped(pairs: Iterable[Any]) -> dict[str, set[str]]:
    """Spellings that a filter cannot tell apart go under the first of them."""
    groups: dict[str, set[str]] = defaultdict(set)
    spellings: dict[str, str] = {}
    for value, paper_id in pairs:
        groups[value].add(paper_id)
    for value in list(groups):
        if (first := spellings.setdefault(_alike(value), value)) != value:
            groups[first] |= groups.pop(value)
    return dict(groups)


def _alike(name: str) -> str:
    return name.casefold().replace("“", '"').replace("”", '"').removeprefix("#")
