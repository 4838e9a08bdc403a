"""Decides whether two records are one paper. Pure: docs/identity.md states the same rules."""

from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel

from postil.papers.fingerprint import Fingerprint

# Shares of words in common, in order. Two versions of an abstract differ by markup and a
# sentence or so; the abstracts of sibling papers by one group stay well under a half.
NEAR_EQUAL_ABSTRACTS = 0.8
RELATED_ABSTRACTS = 0.35
# Shares of content words in common, in any order.
SIMILAR_TITLES = 0.5
RELATED_TITLES = 0.25
MOST_AUTHORS = 0.7
# A retitled paper, as (shared authors, their share, likeness of titles). The less the authors
# prove, the more the title must: a small group often has two papers with half a title in common.
RETITLED = ((5, 0.95, SIMILAR_TITLES), (2, 0.95, 0.65), (2, MOST_AUTHORS, 0.7), (1, 0.5, 0.85))
# A title this long is not reused by chance, so it can stand in for missing authors.
DISTINCTIVE_TITLE_WORDS = 5

SHORT_TITLE_ALONE = "Same short title, and one names no authors"

_FILLER = {"a", "an", "and", "as", "at", "by", "for", "from", "in", "is", "of", "on", "the", "to"}
_FILLER |= {"via", "with", "through", "using", "towards"}
# Typed or looked up by a third party, so these are the ones that real data gets wrong.
_FALLIBLE = ("doi:", "arxiv:", "url:")


class Evidence(IntEnum):
    """From weakest to strongest. DOUBT and under never join two records."""

    NONE = 0
    DOUBT = 1
    SIMILAR_TITLE = 2
    TITLE_ALONE = 3
    ABSTRACT = 4
    TITLE = 5
    IDENTIFIER = 6
    IDENTICAL = 7


class Verdict(NamedTuple):
    evidence: Evidence
    likeness: float = 0.0  # orders candidates that have the same evidence
    reason: str = ""

    @property
    def same(self) -> bool:
        return self.evidence > Evidence.DOUBT


UNRELATED = Verdict(Evidence.NONE)


class _Pair:
    def __init__(self, a: Fingerprint, b: Fingerprint) -> None:
        self.a, self.b = a, b
        self.shared_identifiers = a.identifiers & b.identifiers
        self.titled = bool(a.title and b.title)
        self.authored = bool(a.names and b.names)
        self.equal_titles = self.titled and a.solid_title == b.solid_title
        self.one_event = bool(a.venue and a.year) and (a.venue, a.year) == (b.venue, b.year)

    @cached_property
    def titles(self) -> float:
        if self.equal_titles or not self.titled:
            return float(self.equal_titles)
        # Six letters make a crude stem, which is enough for "model" and "models".
        a, b = (
            {word.removesuffix("s")[:6] for word in side.title.split() if word not in _FILLER}
            for side in (self.a, self.b)
        )
        spelling = fuzz.ratio(self.a.solid_title, self.b.solid_title, score_cutoff=85) / 100
        return max(spelling, 2 * len(a & b) / (len(a) + len(b) or 1))

    @cached_property
    def shared_authors(self) -> int:
        few, many = sorted((self.a.names, self.b.names), key=len)
        exact = set(many)
        return sum(name in exact or any(map(name.matches, many)) for name in few)

    @cached_property
    def authors(self) -> float:
        return 2 * self.shared_authors / (len(self.a.names) + len(self.b.names) or 1)

    @cached_property
    def abstracts(self) -> float | None:
        if not (self.a.record.abstract and self.b.record.abstract):
            return None
        if not (self.a.abstract and self.b.abstract):
            return None
        return Indel.normalized_similarity(self.a.abstract, self.b.abstract)

    @property
    def unrelated_titles(self) -> bool:
        return self.titled and self.titles < RELATED_TITLES

    @property
    def unrelated_abstracts(self) -> bool:
        return self.abstracts is not None and self.abstracts < RELATED_ABSTRACTS

    @property
    def abstracts_differ(self) -> bool:
        a, b = self.a.record.abstract, self.b.record.abstract
        return bool(a and b and a != b)

    @property
    def strangers(self) -> bool:
        return self.titles < SIMILAR_TITLES and self.authors < 0.5

    def verdict(self, evidence: Evidence, reason: str) -> Verdict:
        return Verdict(evidence, self.titles + self.authors + (self.abstracts or 0), reason)


def _by_identifier(pair: _Pair) -> Verdict:
    if not pair.shared_identifiers:
        return UNRELATED
    identifier = min(pair.shared_identifiers, key=lambda one: (one.startswith("url:"), one))
    if identifier.startswith("url:"):
        # Many records can name one address, such as that of their proceedings.
        differ = pair.titles < 0.8 if pair.titled else pair.abstracts_differ
        contradicted = differ and not _same_work(pair)
    elif pair.authored:
        contradicted = pair.titled and pair.titles < SIMILAR_TITLES and not _same_work(pair)
    else:
        contradicted = pair.unrelated_titles and identifier.startswith("doi:")
    if not contradicted:
        return pair.verdict(Evidence.IDENTIFIER, f"Both have {identifier}")
    if identifier.startswith("url:"):
        return UNRELATED
    return pair.verdict(Evidence.DOUBT, f"Both have {identifier}, but their titles are unrelated")


def _same_work(pair: _Pair) -> bool:
    """Whether a change of title explains the pair, given that they share an identifier."""
    if pair.abstracts is not None and pair.abstracts >= RELATED_ABSTRACTS:
        return pair.shared_authors > 0 or not pair.authored
    if all(one.startswith("url:") for one in pair.shared_identifiers):
        return False
    if not all(one.startswith(_FALLIBLE) for one in pair.shared_identifiers):
        return pair.shared_authors > 0
    return pair.authors >= 0.5


def _by_title(pair: _Pair) -> Verdict:
    if not pair.equal_titles:
        return UNRELATED
    distinctive = len(pair.a.title.split()) >= DISTINCTIVE_TITLE_WORDS
    if pair.shared_authors:
        if not distinctive and pair.unrelated_abstracts and pair.authors < 0.5:
            return pair.verdict(Evidence.DOUBT, "Same short title, but different abstracts")
        return pair.verdict(Evidence.TITLE, "Same title and a shared author")
    if pair.authored or pair.unrelated_abstracts:
        if pair.one_event:
            return pair.verdict(Evidence.DOUBT, "Same title, venue and year, but no shared author")
        return UNRELATED
    if distinctive or (pair.one_event and " " in pair.a.title):
        return pair.verdict(Evidence.TITLE_ALONE, "Same title, and one names no authors")
    return pair.verdict(Evidence.DOUBT, SHORT_TITLE_ALONE)


def _by_abstract(pair: _Pair) -> Verdict:
    if (pair.abstracts or 0) < NEAR_EQUAL_ABSTRACTS:
        return UNRELATED
    if pair.titled and pair.strangers:
        if pair.shared_authors:
            return pair.verdict(Evidence.DOUBT, "Near-equal abstracts, but different titles")
        return UNRELATED
    if pair.authored and not pair.shared_authors:
        return pair.verdict(Evidence.DOUBT, "Near-equal abstracts, but no shared author")
    return pair.verdict(Evidence.ABSTRACT, "Near-equal abstracts")


def _by_similar_title(pair: _Pair) -> Verdict:
    if not (pair.one_event and pair.titled) or pair.authors < 0.5 or pair.unrelated_abstracts:
        return UNRELATED
    if any(
        pair.shared_authors >= count and pair.authors >= share and pair.titles >= likeness
        for count, share, likeness in RETITLED
    ):
        return pair.verdict(Evidence.SIMILAR_TITLE, "Similar titles, same authors, venue and year")
    if pair.authors >= MOST_AUTHORS or pair.titles >= SIMILAR_TITLES:
        return pair.verdict(Evidence.DOUBT, "Shared authors in one venue and year")
    return UNRELATED


def _titles_contradict(a: Fingerprint, b: Fingerprint) -> str | None:
    if a.part != b.part:
        return "they have different part numbers"
    if a.title_years and b.title_years and a.title_years.isdisjoint(b.title_years):
        return "their titles name different years"
    if a.about_another != b.about_another:
        return "one is an erratum or a reply"
    return None


def _contradiction(pair: _Pair) -> str | None:
    a, b = pair.a, pair.b
    if pair.equal_titles and any(not one.startswith(_FALLIBLE) for one in pair.shared_identifiers):
        return None  # one page of one site, so any other id that differs was corrected
    if pair.titled and not pair.equal_titles and (reason := _titles_contradict(a, b)):
        return reason
    for site in a.sites.keys() & b.sites.keys():
        one_venue = site == "arxiv" or a.venue == b.venue
        if one_venue and a.sites[site].isdisjoint(b.sites[site]):
            return f"one is {min(a.sites[site])} and the other {min(b.sites[site])}"
    return None


def compare(ours: Sequence[Fingerprint], theirs: Sequence[Fingerprint]) -> Verdict:
    """Compares two papers, each given as the records that it is made of.

    The best evidence between any two records counts, unless any two contradict each other.
    """
    if len(ours) == 1 and any(ours[0].record == other.record for other in theirs):
        return Verdict(Evidence.IDENTICAL, reason="Identical records")
    pairs = [_Pair(a, b) for a in ours for b in theirs]
    contradiction = next(filter(None, map(_contradiction, pairs)), None)
    if contradiction and not any(pair.equal_titles or pair.shared_identifiers for pair in pairs):
        return UNRELATED
    titled = [pair for pair in pairs if pair.titled]
    if titled and all(pair.strangers for pair in titled):
        pairs = titled  # a record without a title must not tie two unrelated papers together
    rules = (_by_identifier, _by_title, _by_abstract, _by_similar_title)
    best = max((rule(pair) for pair in pairs for rule in rules), default=UNRELATED)
    if not contradiction:
        return best
    if best.evidence >= Evidence.TITLE:
        return Verdict(Evidence.DOUBT, best.likeness, f"{best.reason}, but {contradiction}")
    return best if any(pair.shared_identifiers for pair in pairs) and not best.same else UNRELATED
