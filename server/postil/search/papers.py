"""Searching papers."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Any

from sqlalchemy import select

from postil import access
from postil.core.db import db
from postil.core.sql import rows_where_in
from postil.models.accounts import Account
from postil.models.papers import Paper
from postil.papers.identify import papers_with_identifier
from postil.papers.present import present_visible
from postil.records.identifiers import identify
from postil.search import account_filters, fallback
from postil.search.personal import Usage, noted_papers, usage_of
from postil.search.scope import AccountIndexes, SearchScope, search_with_fallback
from postil.search.semantic.questions import add_semantic_hits, is_question
from postil_search import fields
from postil_search.conditions import EVERYTHING, Condition, Not
from postil_search.constraints import Constraints
from postil_search.marks import Marker
from postil_search.query import parse
from postil_search.request import NEWEST_FIRST, Request
from postil_search.search import Correction, Search

_VISIBLE = select(Paper).where(access.paper_is_visible(access.ANY_ACCOUNT))
# This many papers whose titles match stay ahead of one that only a note finds.
_TITLES_FIRST = 3


@dataclass
class Results:
    ids: list[str]
    total: int
    markers: dict[str, Marker] = field(default_factory=dict)
    corrections: dict[str, Correction | None] = field(default_factory=dict)
    counts: dict[str, Counter[str]] = field(default_factory=dict)
    papers: list[dict[str, Any]] = field(default_factory=list)  # as presented
    by_meaning: set[str] = field(default_factory=set)
    found_by: dict[str, str] = field(default_factory=dict)
    question: bool = False
    weak: bool = False
    degraded: bool = False

    @property
    def correction(self) -> Correction | None:
        """It comes from the first hit, so it tells of nothing that the account may not see."""
        return self.corrections.get(self.papers[0]["id"]) if self.papers else None


def search_papers(
    account: Account,
    text: str,
    *,
    offset: int = 0,
    limit: int = 20,
    facets: bool = False,
    meaning: bool = True,
) -> Results:
    results = _find(account, text, offset, limit, facets=facets, meaning=meaning)
    results.papers = present_visible(account, results.ids)
    results.total -= len(results.ids) - len(results.papers)
    return results


def _find(
    account: Account, text: str, offset: int, limit: int, *, facets: bool, meaning: bool
) -> Results:
    if (identifier := identify(text)) and (papers := papers_with_identifier(account, identifier)):
        return Results([paper.id for paper in papers[offset : offset + limit]], len(papers))
    search = _PaperSearch(account, text, offset, limit, facets=facets, meaning=meaning)
    results, degraded = search_with_fallback(
        account, "paper", search.with_index, search.without_index, search.indexes
    )
    results.degraded = degraded
    return results


def matching_paper_ids(account: Account, text: str, most: int) -> list[str]:
    """The hits of every page, in order."""
    ids = _find(account, text, 0, most, facets=False, meaning=True).ids
    return [paper.id for paper in visible_papers(account, ids)]


def listed_paper_ids(account: Account, text: str, most: int) -> list[str]:
    """The same, but quick for filters alone. Pass the ids to `visible_papers` before use."""
    search = _PaperSearch(account, text, 0, most)
    if search.query.words or search.query.named("author") or search.query.exclusions:
        return matching_paper_ids(account, text, most)
    return search_with_fallback(account, "paper", search.listing, search.without_index)[0].ids


def visible_papers(account: Account, ids: Sequence[str]) -> list[Paper]:
    """The database decides what the account may see, whatever the index says."""
    rows = rows_where_in(_VISIBLE, Paper.id, ids, account_id=account.id)
    found = {paper.id: paper for (paper,) in rows}
    return [found[paper_id] for paper_id in ids if paper_id in found]


class _PaperSearch:
    def __init__(
        self,
        account: Account,
        text: str,
        offset: int,
        limit: int,
        *,
        facets: bool = False,
        meaning: bool = False,
    ):
        self._account = account
        self._meaning = meaning
        self._offset, self._limit, self._facets = offset, limit, facets
        self.indexes = AccountIndexes(account)
        self._filters = account_filters.AccountFilters(self.indexes)
        self.query = parse(text, is_tag=self._filters.has_tag)
        self._allowed, self._forbidden = self._filters.narrow(self.query)

    def with_index(self, scope: SearchScope) -> Results:
        # A fresh paper would come first in a listing, and shift its pages once it was indexed.
        view = scope.view(with_fresh=bool(self.query.words))
        usage = usage_of(self.indexes) if self.query.words else Usage({})
        search = Search(view, self.query, self._scope(), usage.boosts)
        question = is_question(search, self.query)
        by_meaning = add_semantic_hits(search, self.query) if question and self._meaning else set()
        search.lead_with_origins()
        found_by = self._add_own_finds(search, usage) if self.query.words else {}
        results = self._results(search)
        # A word from a note or a nickname is in no paper, and is no typo.
        results.corrections.update(dict.fromkeys(found_by))
        first = search.head[0].entry.id if search.head else None
        results.weak &= first not in by_meaning and not found_by
        return replace(results, by_meaning=by_meaning, found_by=found_by, question=question)

    def _add_own_finds(self, search: Search, usage: Usage) -> dict[str, str]:
        """Adds the papers that the account's notes and nicknames find, and says which did."""
        complete = {match.entry.id for match in search.head if search.is_exact(match)}
        titled = sum(m.all_in_heading and search.is_exact(m) for m in search.head[:_TITLES_FIRST])
        noted = noted_papers(self.indexes, self.query, search.terms)
        noted = [one for one in noted if one not in complete]
        found_by = dict.fromkeys(search.insert(noted, titled), "note")
        return found_by | dict.fromkeys(search.insert(usage.nicknamed(self.query), 0), "nickname")

    def listing(self, scope: SearchScope) -> Results:
        view = scope.view(with_fresh=False)
        wanted = Constraints(self.query, view, self._scope()).condition
        request = Request((), self._limit, wanted, order=NEWEST_FIRST, ids_only=True)
        (reply,) = view.indexed([request])
        return Results(reply.ids, reply.total)

    def without_index(self, scope: SearchScope) -> Results:
        papers = fallback.filtered_papers(self._account, self.query, self._allowed, self._forbidden)
        if self.query.words:
            words = fallback.typed_words(self.query, scope.vocabulary)
            view = scope.view_of(fallback.paper_candidates(self._account, papers, words))
            return self._results(Search(view, self.query))
        results = Results(*fallback.browse(papers, self._offset, self._limit))
        if self._facets:
            venues, years = (fallback.tally(papers, by) for by in (Paper.venue, Paper.year))
            own = set(db.session.scalars(papers.where(Paper.id.in_(self._own_papers()))))
            results.counts = {"venue": venues, "year": years, **self._own_counts(own)}
        return results

    def _scope(self) -> Condition:
        if self._allowed is not None:
            return fields.with_ids(self._allowed)
        return Not(fields.with_ids(self._forbidden)) if self._forbidden else EVERYTHING

    def _results(self, search: Search) -> Results:
        page = search.page(self._offset, self._limit, facets=self._facets)
        results = Results(
            [match.entry.id for match in page.matches], page.total, weak=search.is_weak
        )
        for match in page.matches:
            results.markers[match.entry.id] = search.marker(match)
            results.corrections[match.entry.id] = search.correction(match)
        if self._facets:
            own = self._own_counts(search.within(self._own_papers()))
            results.counts = {"venue": page.venues, "year": page.years, **own}
        return results

    def _groups(self) -> dict[str, dict[str, set[str]]]:
        own = self._filters
        return {"tag": own.tags, "list": own.lists, "status": own.statuses}

    def _own_papers(self) -> set[str]:
        return set().union(*(ids for groups in self._groups().values() for ids in groups.values()))

    def _own_counts(self, within: set[str]) -> dict[str, Counter[str]]:
        return {
            name: account_filters.counts(groups, within) for name, groups in self._groups().items()
        }
