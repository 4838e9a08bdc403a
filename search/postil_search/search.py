"""One search: a ranked head, followed by every other document that has all the words."""

from collections import Counter
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field

from postil_search import features, phrases
from postil_search.conditions import EVERYTHING, Condition, Not, all_of
from postil_search.documents import IndexedText
from postil_search.index import RECENT_THEN_BY_TITLE, Reply, Request
from postil_search.index_view import IndexView
from postil_search.initials import read_terms
from postil_search.lookup.titles import Citation
from postil_search.marks import Marker
from postil_search.planning import Plan, constraints
from postil_search.query import Query
from postil_search.ranking import Match, Ranker
from postil_search.terms import Kind, settle

# With this many words a query is a description, and near misses are welcome beside full matches.
_DESCRIPTIVE = 4
# A near miss needs this share of the best score.
_FLOOR = 0.4
_ENOUGH_CANDIDATES = 30


@dataclass
class Page:
    matches: list[Match]
    total: int
    venues: Counter[str] = field(default_factory=Counter)
    years: Counter[str] = field(default_factory=Counter)


class Search:
    """`head` is the ranking. Another source of relevance may reorder it or add to it."""

    def __init__(self, view: IndexView, query: Query, scope: Condition = EVERYTHING) -> None:
        self._library = view
        self._query = query
        self.scope = all_of([constraints(query, view), scope])
        self.terms = read_terms(query, view, self.scope)
        self._plan = Plan(self.terms, view.vocabulary, self.scope)
        self._ranker = Ranker(self.terms)
        # Candidates that the index offered for a phrase that they turned out not to hold.
        self._refuted: set[str] = set()
        self._has_tail = True
        self.head = self._rank() if self.terms else self._newest()

    def page(self, offset: int, limit: int, *, facets: bool = False) -> Page:
        page = Page(self.head[offset : offset + limit], len(self.head))
        if facets:
            page.venues.update(venue for match in self.head for venue in match.entry.venues)
            page.years.update(str(year) for match in self.head for year in match.entry.years)
        if self._has_tail:
            self._add_tail(page, max(0, offset - len(self.head)), limit - len(page.matches), facets)
        return page

    def within(self, ids: Collection[str]) -> set[str]:
        """Those of the ids that are in the results, on any page."""
        found = {match.entry.id for match in self.head if match.entry.id in ids}
        if self._has_tail and ids:
            wanted = all_of([self._plan.anywhere, features.with_ids(ids)])
            request = Request(wanted, len(ids), ids_only=True)
            found.update(self._library.indexed([request], self._refuted)[0].ids)
        return found

    def allowed(self, ids: Collection[str]) -> set[str]:
        """Those of the ids that the filters allow, whatever words they hold."""
        request = Request(all_of([features.with_ids(ids), self.scope]), len(ids), ids_only=True)
        fresh = {entry.id for entry in self._library.fresh(request.condition)}
        return fresh.union(self._library.indexed([request])[0].ids)

    def matches(self, ids: Collection[str]) -> list[Match]:
        """The same, each with what the words make of it."""
        request = Request(all_of([features.with_ids(ids), self.scope]), len(ids))
        return self._add([], self._library.candidates([request]))

    def marker(self, match: Match) -> Marker:
        sought = (variant for term in self.terms for variant in term.sought())
        return Marker([*match.variants.values(), *sought])

    def corrected(self, match: Match) -> str | None:
        """The query as this match spells it, if a word had to be mended to find it."""
        text = self._query.text
        for place, variant in sorted(match.variants.items(), reverse=True):
            token = self.terms[place].token
            is_unknown = token.word not in self.terms[place].variants
            if variant.kind is Kind.CORRECTION or (variant.kind is Kind.FORM and is_unknown):
                text = text[: token.start] + variant.text + text[token.end :]
        return text if text != self._query.text else None

    def _newest(self) -> list[Match]:
        fresh = self._checked(self._library.fresh(self.scope))
        return [self._ranker.match(entry) for entry in sorted(fresh, key=lambda e: -e.recency)]

    def _rank(self) -> list[Match]:
        plan = self._plan
        requests = plan.full_requests()
        if self._ranker.is_long:  # It may be a citation, most of whose words are in no paper.
            citation = Citation(self._query.text, self._query.words, self._library.vocabulary)
            cited = citation.exact_request()
            requests.append(Request(all_of([cited.condition, self.scope]), cited.limit))
        anywhere, in_heading, *_ = replies = self._library.candidates(requests)
        self._has_tail = anywhere.is_partial
        ranked = self._add([], replies)
        requests = []
        if in_heading.is_partial or (anywhere.is_partial and not in_heading.total):
            requests.append(plan.in_order(plan.in_heading if in_heading.total else plan.anywhere))
        if in_heading.is_partial:
            requests.append(plan.literal())
        if not ranked or not ranked[0].all_in_heading:
            requests += plan.near_requests()
        ranked = self._add(ranked, self._library.candidates(requests))
        if self._is_thin(ranked):
            ranked = self._add(ranked, self._library.candidates(list(plan.loose_requests())))

        complete = {entry.id for entry in anywhere.entries + in_heading.entries}
        head = self._worth_showing(ranked, complete - self._settle(ranked))
        if in_heading.is_partial:
            # The tail starts with more matching titles, which no abstract should precede.
            fresh = {entry.id for entry in self._library.fresh(plan.anywhere)}
            return [match for match in head if match.all_in_heading or match.entry.id in fresh]
        return head

    def _add(self, ranked: list[Match], replies: list[Reply]) -> list[Match]:
        known = {match.entry.id for match in ranked}
        new = {e.id: e for reply in replies for e in reply.entries if e.id not in known}
        return self._ranker.rank(self._checked(new.values()), ranked)

    def _settle(self, ranked: list[Match]) -> set[str]:
        """Keep to the best hit's corrections. Returns the candidates that needed other ones."""
        vocabulary = self._library.vocabulary
        rejected = settle(self.terms, ranked[0].variants, vocabulary) if ranked else set()
        if rejected:
            self._plan = Plan(self.terms, vocabulary, self.scope)
        return {
            match.entry.id
            for match in ranked[1:]
            if any(variant.text in rejected for variant in match.variants.values())
        }

    def _is_thin(self, ranked: list[Match]) -> bool:
        if not ranked or ranked[0].missing > 1:
            return True
        is_topic = self._ranker.is_long and not ranked[0].all_in_heading
        return is_topic and len(ranked) < _ENOUGH_CANDIDATES

    def _is_descriptive(self) -> bool:
        return sum(not term.optional for term in self.terms) >= _DESCRIPTIVE

    def _worth_showing(self, ranked: list[Match], complete: set[str]) -> list[Match]:
        ranked = [match for match in ranked if match.variants]
        floor = _FLOOR * ranked[0].score if ranked else 0
        if not self._is_descriptive():
            floor = next((match.score for match in ranked if match.entry.id in complete), floor)
        return [match for match in ranked if match.entry.id in complete or match.score >= floor]

    def _add_tail(self, page: Page, offset: int, limit: int, facets: bool) -> None:
        plan = self._plan
        seen = self._refuted.union(match.entry.id for match in self.head)
        requests = [Request(plan.anywhere, 0, facets=facets)]
        if limit:
            requests.append(Request(plan.in_heading, limit, offset, RECENT_THEN_BY_TITLE))
        whole, *titled = self._library.indexed(requests, seen)
        page.total += whole.total
        page.venues.update(whole.facets.get("venues", {}))
        page.years.update(whole.facets.get("years", {}))
        entries = titled[0].entries if titled else []
        if len(entries) < limit and whole.total > titled[0].total:
            rest = all_of([plan.anywhere, Not(plan.in_heading)])
            skipped = max(0, offset - titled[0].total)
            request = Request(rest, limit - len(entries), skipped, RECENT_THEN_BY_TITLE)
            entries += self._library.indexed([request], seen)[0].entries
        page.matches += map(self._ranker.match, self._checked(entries))

    def _checked(self, entries: Iterable[IndexedText]) -> list[IndexedText]:
        kept = []
        for entry in entries:
            if all(phrases.holds(entry, phrase) for phrase in self._query.phrases):
                kept.append(entry)
            else:
                self._refuted.add(entry.id)
        return kept
