"""One search: a ranked head, followed by every other document that has all the words."""

import re
from collections import Counter
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import pairwise

from postil_search import fields
from postil_search.author_year import parse_author_year
from postil_search.conditions import EVERYTHING, Condition, all_of
from postil_search.constraints import Constraints
from postil_search.documents import IndexedText, squeeze
from postil_search.index_view import IndexView
from postil_search.initials import read_terms
from postil_search.lookup.titles import Citation
from postil_search.marks import Marker
from postil_search.names import Name
from postil_search.origins import Origins
from postil_search.planning import Plan
from postil_search.query import Query
from postil_search.ranking import Match, Ranker
from postil_search.request import ONE_TYPO, Reply, Request, Words
from postil_search.spelling import corrected_authors
from postil_search.tail import Tail
from postil_search.terms import Kind, Term, interpret, keep_corrections, may_occur
from postil_search.tokenizer import is_character

# With this many words a query is a description, and near misses are shown beside full matches.
_DESCRIPTIVE = 4
# A near miss needs this share of the best score.
_FLOOR = 0.4
# A best hit with a smaller share of the words does not really fit.
_ENOUGH_WORDS = 0.6
_CANDIDATES, _CANDIDATES_FOR_A_TOPIC = 20, 30
# A person's own papers are a list of ids, which makes each request slow. This many are mostly all
# the matches, and no further request is needed to count the rest.
_CANDIDATES_AMONG_OWN = 100
_ENOUGH_AS_TYPED = 10
# So many words that begin one title alone are that title being typed, and no name.
_TITLE_START = 3
# An alternative's words are sought anywhere, so "data set" matches far more than "dataset" does.
# Its further matches are listed only if this share of its candidates were right.
_RELIABLE = 0.8


@dataclass
class Page:
    matches: list[Match]
    total: int
    venues: Counter[str] = field(default_factory=Counter)
    years: Counter[str] = field(default_factory=Counter)


@dataclass(frozen=True)
class Correction:
    corrected: str  # the query as a match spells it
    as_typed: str | None  # the query with those words in quotes, which forbid a correction


class Search:
    """`head` is the ranking. Another source of relevance may reorder it or add to it."""

    def __init__(
        self,
        view: IndexView,
        query: Query,
        scope: Condition = EVERYTHING,
        boosts: Mapping[str, float] | None = None,
    ) -> None:
        """`boosts` favour the documents with those ids, such as papers that the person saved."""
        self._view = view
        self._boosts = boosts or {}
        self._is_personal = fields.is_id_list(scope)
        self._authors = corrected_authors(query, view)
        query = replace(query, filters=[self._authors.get(item, item) for item in query.filters])
        self._constraints = Constraints(query, view, scope)
        self.scope = self._constraints.condition
        cited = parse_author_year(query.text, query.words)
        fits = cited.find(view, self.scope).entries if cited else []
        self._is_cited = bool(fits)
        if cited and (fits or cited.has_others):
            query = replace(query, words=cited.tokens)
        self._query = query
        self.terms = read_terms(query, view, self.scope)
        self._plan = Plan(query, self.terms)
        self._ranker = Ranker(self.terms, self._boosts)
        self._has_tail = not self.terms
        self._alternative: Words = ()
        self.head = self._rank() if self.terms else self._newest()
        self._insert([self._ranker.match(e) for e in fits if self._constraints.accepts(e)], 0)

    @property
    def is_weak(self) -> bool:
        """Whether even the best hit lacks much of the query, or has only a guess at it."""
        needed = {place: term for place, term in enumerate(self.terms) if not term.optional}
        if not self.head or not needed:
            return bool(needed) and not self._has_tail
        best = self.head[0]
        if best.missing <= 1 and len(needed) >= _DESCRIPTIVE:
            return False
        found = needed.keys() & best.variants.keys()
        corrected = {place for place in found if best.variants[place].kind is Kind.CORRECTION}
        # Many short words are one letter apart, as "GRPO" and "TRPO" are.
        guessed = {place for place in corrected if len(needed[place].token.word) < ONE_TYPO}
        # Beside a word that is missing, a corrected one may as well be another word.
        doubt = len(corrected) / 2 if len(found) < len(needed) else 0
        return found <= guessed or len(found) - doubt < _ENOUGH_WORDS * len(needed)

    def is_exact(self, match: Match) -> bool:
        """Whether it has every word, with no correction."""
        kinds = {variant.kind for variant in match.variants.values()}
        return not match.missing and Kind.CORRECTION not in kinds

    def insert(self, ids: list[str], place: int) -> list[str]:
        """Moves these up to a place in the head. Returns those that the filters allowed."""
        matches = sorted(self.matches(ids), key=lambda match: ids.index(match.entry.id))
        self._insert(matches, place)
        return [match.entry.id for match in matches]

    def lead_with_origins(self) -> None:
        """If the query is a name that several papers use, moves up those that may have given it."""
        if not Name.is_possible(self.terms) or self._is_cited:
            return
        begins_one_title = len(self.terms) > 1 and self._titles_begun() == 1
        if begins_one_title and len(self.terms) >= _TITLE_START:
            return
        name, best = Name(self.terms, self._view.vocabulary), [one.entry for one in self.head]
        if sum(map(name.concerns, best)) < 2:
            return
        found = Origins(name, self._view, best).likeliest(self._boosts)
        last = self.terms[-1]
        if begins_one_title or (not last.is_real and last.token.word in last.variants):
            # It may be half typed, so only a paper that bears the name may lead.
            found = list(filter(name.is_proposed_in, found))
        elif len(self.terms) >= _TITLE_START and any(map(name.is_in_title, best)):
            # It may be part of that title, which a mere mention must not precede.
            found = [one for one in found if name.is_proposed_in(one) or name.is_in_title(one)]
        if found and self.scope is not EVERYTHING:
            allowed = self.allowed([entry.id for entry in found])
            found = [entry for entry in found if entry.id in allowed]
        matches = map(self._ranker.match, filter(self._constraints.accepts, found))
        self._insert([match for match in matches if not match.missing], 0)

    def page(self, offset: int, limit: int, *, facets: bool = False) -> Page:
        page = Page(self.head[offset : offset + limit], len(self.head))
        if facets:
            page.venues.update(venue for match in self.head for venue in match.entry.venues)
            page.years.update(str(year) for match in self.head for year in match.entry.years)
        if self._has_tail:
            head = [match.entry.id for match in self.head]
            start, count = max(0, offset - len(head)), limit - len(page.matches)
            tail = self._tail.page(start, count, head, facets=facets)
            entries = {entry.id: entry for entry in tail.entries}.values()
            page.matches += map(self._ranker.match, filter(self._constraints.accepts, entries))
            page.total += tail.total
            page.venues += tail.facets["venues"]
            page.years += tail.facets["years"]
        return page

    def within(self, ids: Collection[str]) -> set[str]:
        """Those of the ids that are in the results, on any page."""
        found = {match.entry.id for match in self.head if match.entry.id in ids}
        return found | self._tail.ids_in(ids) if self._has_tail and ids else found

    def allowed(self, ids: Collection[str]) -> set[str]:
        """Those of the ids that the filters allow, whatever words they have."""
        request = Request((), len(ids), all_of([fields.with_ids(ids), self.scope]), ids_only=True)
        fresh = {entry.id for entry in self._view.fresh(request)}
        return fresh.union(self._view.indexed([request])[0].ids)

    def matches(self, ids: Collection[str]) -> list[Match]:
        """The same, each scored against the words."""
        request = Request((), len(ids), all_of([fields.with_ids(ids), self.scope]))
        return self._add([], self._view.candidates([request])) if ids else []

    def marker(self, match: Match) -> Marker:
        texts = self._sought.intersection(match.held)
        texts.update(variant.text for variant in match.variants.values())
        # A character is marked only beside its neighbour in the query, as it is common alone.
        for pair in self._character_pairs:
            texts = texts.difference(pair) | {" ".join(pair)}
        return Marker(texts)

    def correction(self, match: Match) -> Correction | None:
        """If a word had to be corrected to find this match."""
        text = self._query.text
        changes = [
            (typed.span, better.typed(), None if " " in typed.value else f'author:"{typed.value}"')
            for typed, better in self._authors.items()
        ]
        for place, variant in match.variants.items():
            word, start, end = self.terms[place].token
            is_unknown = word not in self.terms[place].variants
            if variant.kind is Kind.CORRECTION or (variant.kind is Kind.FORM and is_unknown):
                changes.append(((start, end), variant.text, f'"{text[start:end]}"'))
        corrected = as_typed = text
        for (start, end), better, quoted in sorted(changes, key=lambda change: -change[0][0]):
            corrected = corrected[:start] + better + corrected[end:]
            as_typed = as_typed[:start] + (quoted or text[start:end]) + as_typed[end:]
        # Quotes count only around a whole part of a query, and a hyphen would exclude the next.
        as_typed = re.sub(r'(?<=\w)-(?=")|(?<=")-(?=[\w"])', " ", as_typed)
        return Correction(corrected, as_typed if as_typed != text else None) if changes else None

    def _titles_begun(self) -> int:
        typed = "".join(term.token.word for term in self.terms)
        return sum(
            any(squeeze(title).startswith(typed) for title in match.entry.titles)
            for match in self.head
        )

    def _insert(self, matches: list[Match], place: int) -> None:
        ordered = (*self.head[:place], *matches, *self.head[place:])
        self.head = list({match.entry.id: match for match in ordered}.values())

    @cached_property
    def _sought(self) -> set[str]:
        return {variant.text for term in self.terms for variant in term.sought()}

    @cached_property
    def _character_pairs(self) -> list[tuple[str, str]]:
        words = [term.token.word for term in self.terms]
        return [pair for pair in pairwise(words) if all(map(is_character, pair))]

    @cached_property
    def _tail(self) -> Tail:
        return Tail(self._view, self._constraints, self._plan.words, self._alternative)

    def _newest(self) -> list[Match]:
        fresh = self._view.fresh(Request((), 0, self.scope))
        return self._add([], [Reply(entries=fresh)])

    def _rank(self) -> list[Match]:
        plan = self._plan
        wordings = [plan.words, *plan.alternatives(with_unlikely=False)]
        full, ranked = self._ask([], wordings, self._title_requests())
        first = full.get(plan.words, Reply())
        has_more_titles = first.is_partial and any(
            self._ranker.match(entry).all_in_heading for entry in first.entries[-1:]
        )
        is_cut = any(reply.is_partial for reply in full.values())

        requests: list[Request] = []
        wordings = []
        if is_cut and (has_more_titles or sum(map(_is_as_typed, ranked)) < _ENOUGH_AS_TYPED):
            requests += plan.literal_requests(self.scope)
        if is_cut and self._boosts:
            favoured = all_of([self.scope, fields.with_ids(self._boosts)])
            requests.append(Request(plan.words, 10, favoured))
        is_unfound = not ranked or not ranked[0].all_in_heading
        if is_unfound:
            requests += plan.near_requests(self.scope)
        if is_unfound or len(self.terms) == 1:
            wordings = [one for one in plan.alternatives(with_unlikely=True) if one not in full]
        more, ranked = self._ask(ranked, wordings, requests)
        full |= more
        is_cut |= any(reply.is_partial for reply in more.values())
        if self._is_thin(ranked):
            ranked = self._add(ranked, self._view.candidates(list(plan.loose_requests(self.scope))))

        complete = {match.entry.id for match in ranked if not self._lacks_a_known_word(match)}
        complete -= self._keep_best_corrections(ranked)
        self._has_tail = is_cut and bool(complete)
        self._alternative = _best_alternative(full, plan.words, complete)
        head = self._worth_showing(ranked, complete)
        if has_more_titles:
            # The tail starts with more matching titles, which no abstract should precede.
            fresh = {entry.id for entry in self._view.fresh(Request((), 0))}
            return [match for match in head if match.all_in_heading or match.entry.id in fresh]
        return head

    def _ask(
        self, ranked: list[Match], wordings: list[Words], others: Iterable[Request]
    ) -> tuple[dict[Words, Reply], list[Match]]:
        """In one round trip: the reply to each wording, and the ranking with all that was found."""
        wordings = list(filter(None, wordings))
        most = _CANDIDATES_FOR_A_TOPIC if self._ranker.is_long else _CANDIDATES
        least = _CANDIDATES_AMONG_OWN if self._is_personal else 10
        requests = [
            Request(words, max(most, least) if words == self._plan.words else least, condition)
            for words in wordings
            for condition in [self._constraints.condition_for(words)]
        ]
        replies = self._view.candidates([*requests, *others])
        return dict(zip(wordings, replies, strict=False)), self._add(ranked, replies)

    def _title_requests(self) -> Iterable[Request]:
        yield from filter(None, [self._plan.title_start_request(self.scope)])
        if self._ranker.is_long:  # It may be a citation, most of whose words are in no paper.
            citation = Citation(self._query.text, self._query.words, self._view.vocabulary)
            for item in citation.exact_requests():
                yield replace(item, condition=all_of([item.condition, self.scope]))

    def _add(self, ranked: list[Match], replies: list[Reply]) -> list[Match]:
        if not replies:
            return ranked
        known = {match.entry.id for match in ranked}
        new = [entry for reply in replies for entry in reply.entries if entry.id not in known]
        # One row may have several documents, of which the best is kept.
        distinct = {(e.id, *e.titles, e.body.order, len(e.authors)): e for e in new}.values()
        best: dict[str, Match] = {}
        for match in self._ranker.rank(filter(self._constraints.accepts, distinct), ranked):
            best.setdefault(match.entry.id, match)
        return list(best.values())

    def _lacks_a_known_word(self, match: Match) -> bool:
        return bool(match.missing) and any(
            place not in match.variants and not term.optional and term.sought()
            for place, term in enumerate(self.terms)
        )

    def _keep_best_corrections(self, ranked: list[Match]) -> set[str]:
        """Keeps to the best hit's corrections. Returns the candidates that needed other ones."""
        if not ranked:
            return set()
        rejected = keep_corrections(self.terms, ranked[0].variants, self._view.vocabulary)
        chosen = ranked[0].variants.items()
        corrections = {place: item.text for place, item in chosen if item.kind is Kind.CORRECTION}
        if rejected or corrections:
            self._plan = Plan(self._query, self.terms, corrections)
        return {
            match.entry.id
            for match in ranked[1:]
            if any(variant.text in rejected for variant in match.variants.values())
        }

    def _is_thin(self, ranked: list[Match]) -> bool:
        if not ranked or ranked[0].missing > 1:
            # Among a person's own papers, a few words that none has are best answered with none.
            return self._ranker.is_long or not self._is_personal
        is_topic = self._ranker.is_long and not ranked[0].all_in_heading
        return is_topic and len(ranked) < _CANDIDATES_FOR_A_TOPIC

    def _worth_showing(self, ranked: list[Match], complete: set[str]) -> list[Match]:
        ranked = [match for match in ranked if match.variants]
        floor = _FLOOR * ranked[0].score if ranked else 0
        if sum(not term.optional for term in self.terms) < _DESCRIPTIVE:
            floor = next((match.score for match in ranked if match.entry.id in complete), floor)
        return [match for match in ranked if match.entry.id in complete or match.score >= floor]


def exact_matches(
    view: IndexView, query: Query, terms_elsewhere: list[Term], limit: int
) -> list[IndexedText]:
    """A cheap search: documents that have every word in some form, in Meilisearch's order.

    The query's terms in a larger index show at little cost that most queries have no match.
    """
    vocabulary = view.vocabulary
    if not vocabulary.documents or not all(may_occur(one, vocabulary) for one in terms_elsewhere):
        return []
    terms = interpret(query, vocabulary, correct=False)
    words = Plan(query, terms).words
    if not words or not all(term.optional or term.sought() for term in terms):
        return []
    return view.candidates([Request(words, limit)])[0].entries[:limit]


def _is_as_typed(match: Match) -> bool:
    return not match.missing and all(one.kind is not Kind.FORM for one in match.variants.values())


def _best_alternative(replies: dict[Words, Reply], first: Words, right: set[str]) -> Words:
    totals = {
        words: reply.total
        for words, reply in replies.items()
        if words != first and reply.is_partial
        if sum(entry.id in right for entry in reply.entries) >= _RELIABLE * len(reply.entries)
    }
    return max(totals, key=totals.__getitem__, default=())
