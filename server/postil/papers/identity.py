"""Decides whether two records are one paper. Pure: docs/identity.md states the same rules."""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import cached_property
from typing import NamedTuple

from rapidfuzz import fuzz
from rapidfuzz.distance import Indel

from postil.papers.fingerprint import Fingerprint
from postil.records.identifiers import identify
from postil.records.venues import VENUES
from postil_search.text import normalise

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
# Not "report": a technical report is a preprint by another name.
_WHOLE_WORKS = {"book", "thesis", "software", "dataset", "patent"}
# Words that one spelling of a journal's or a conference's name has and another lacks.
_FRAME = re.compile(r"\d+(?:st|nd|rd|th)?|proc|proceedings|annual|vol|volume")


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


class IdentityVerdict(NamedTuple):
    evidence: Evidence
    likeness: float = 0.0  # orders candidates that have the same evidence
    reason: str = ""

    @property
    def same(self) -> bool:
        return self.evidence > Evidence.DOUBT


UNRELATED = IdentityVerdict(Evidence.NONE)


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

    @property
    def one_issue(self) -> bool:
        """Whether both are surely of one publication, such as two sources for one article."""
        if self.a.record.dois & self.b.record.dois:
            return not self.unrelated_titles
        return self.equal_titles and self.one_event

    def verdict(self, evidence: Evidence, reason: str) -> IdentityVerdict:
        return IdentityVerdict(evidence, self.titles + self.authors + (self.abstracts or 0), reason)


def _by_identifier(pair: _Pair) -> IdentityVerdict:
    if not pair.shared_identifiers:
        return UNRELATED
    identifier = min(pair.shared_identifiers, key=lambda one: (one.startswith("url:"), one))
    if _fills_stub(pair.a, pair.b) or _fills_stub(pair.b, pair.a) or _one_web_page(pair):
        contradicted = False
    elif identifier.startswith("url:"):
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


def _is_web_page(side: Fingerprint) -> bool:
    """Known by its address alone. Reference managers give the type to papers with ids too."""
    addresses = [one.startswith("url:") for one in side.identifiers]
    return side.kind == "webpage" and bool(addresses) and all(addresses)


def _one_web_page(pair: _Pair) -> bool:
    """A page stays the same page under a new title."""
    both = _is_web_page(pair.a) and _is_web_page(pair.b)
    return both and pair.a.identifiers == pair.b.identifiers


def _fills_stub(stub: Fingerprint, full: Fingerprint) -> bool:
    """A working title says nothing against the paper whose id or PDF it was saved with."""
    if not stub.stub or full.stub or full.kind == "chapter":
        return False
    pdf = identify(full.record.pdf_url or "")
    shared = stub.identifiers & full.identifiers
    return any(one == pdf or not one.startswith("url:") for one in shared)


def _same_work(pair: _Pair) -> bool:
    """Whether a change of title explains the pair, given that they share an identifier."""
    if pair.abstracts is not None and pair.abstracts >= RELATED_ABSTRACTS:
        return pair.shared_authors > 0 or not pair.authored
    if all(one.startswith("url:") for one in pair.shared_identifiers):
        return False
    if not all(one.startswith(_FALLIBLE) for one in pair.shared_identifiers):
        return pair.shared_authors > 0
    # A preprint is often retitled. A DOI is as often that of a whole book or issue.
    only_doi = not any(one.startswith("arxiv:") for one in pair.shared_identifiers)
    retitled = pair.a.record.is_preprint or pair.b.record.is_preprint or not only_doi
    return pair.authors >= 0.5 and (retitled or not pair.unrelated_titles)


def _by_title(pair: _Pair) -> IdentityVerdict:
    if not pair.equal_titles:
        return UNRELATED
    if pair.a.generic and not (pair.one_event and pair.shared_authors):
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


def _by_abstract(pair: _Pair) -> IdentityVerdict:
    if (pair.abstracts or 0) < NEAR_EQUAL_ABSTRACTS:
        return UNRELATED
    if pair.titled and pair.strangers:
        if pair.shared_authors:
            return pair.verdict(Evidence.DOUBT, "Near-equal abstracts, but different titles")
        return UNRELATED
    if pair.authored and not pair.shared_authors:
        return pair.verdict(Evidence.DOUBT, "Near-equal abstracts, but no shared author")
    return pair.verdict(Evidence.ABSTRACT, "Near-equal abstracts")


def _by_similar_title(pair: _Pair) -> IdentityVerdict:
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


def _container(side: Fingerprint) -> list[str]:
    venue = side.record.venue or ""
    name = normalise(VENUES[venue].cited_as) if venue in VENUES else side.venue
    return [word for word in name.split() if word not in _FILLER and not _FRAME.fullmatch(word)]


def _abbreviates(short: list[str], full: list[str]) -> bool:
    """As "J. Field Lett." and "JFL" do for "Journal of Field Letters"."""
    if len(short) == 1 and len(full) > 1:
        initials = iter(word[0] for word in full)
        return len(short[0]) > 1 and all(letter in initials for letter in short[0])
    rest = iter(full)
    return all(any(fuzz.ratio(one, word[: len(one)]) >= 75 for word in rest) for one in short)


def _containers_differ(pair: _Pair) -> bool:
    a, b = pair.a, pair.b
    if not (a.venue and b.venue) or a.venue == b.venue:
        return False
    # A conference paper and its journal version are one paper. So may be two of unknown types.
    if "chapter" not in (a.kind, b.kind) and not (a.kind and a.kind == b.kind):
        return False
    if (pair.abstracts or 0) >= NEAR_EQUAL_ABSTRACTS:
        return False
    if a.year and b.year and abs(a.year - b.year) > 1:
        return True
    ours, theirs = _container(a), _container(b)
    return not (_abbreviates(ours, theirs) or _abbreviates(theirs, ours))


def _publications_differ(pair: _Pair) -> str | None:
    a, b = pair.a, pair.b
    if a.record.is_preprint or b.record.is_preprint:
        return None
    ours, theirs = (side.record.dois & side.identifiers for side in (a, b))
    if ours and theirs and ours.isdisjoint(theirs):
        return f"one is {min(ours)} and the other {min(theirs)}"
    if a.edition != b.edition and ((a.edition and b.edition) or a.year != b.year):
        return "they are different editions"
    is_part = "chapter" in (a.kind, b.kind)
    if is_part and pair.titled and pair.titles < 0.8 and not (a.stub or b.stub):
        return "they are different parts of a book"
    if ours & theirs:
        return None  # print and electronic ISBNs differ, and sources disagree on types
    if a.isbns and b.isbns and a.isbns.isdisjoint(b.isbns):
        return "they have different ISBNs"
    if any(not one.startswith("url:") for one in pair.shared_identifiers):
        return None
    if a.kind and b.kind and a.kind != b.kind and _WHOLE_WORKS & {a.kind, b.kind}:
        return f"one is of type {min(a.kind, b.kind)} and the other {max(a.kind, b.kind)}"
    if a.generic and _differ(a, b, "volume", "issue", "page"):
        return "they are in different issues or on different pages"
    return "they are in different journals or books" if _containers_differ(pair) else None


def _differ(a: Fingerprint, b: Fingerprint, *variables: str) -> bool:
    said = ((a.record.csl.get(name), b.record.csl.get(name)) for name in variables)
    return any(ours and theirs and ours != theirs for ours, theirs in said)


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


def compare(ours: Sequence[Fingerprint], theirs: Sequence[Fingerprint]) -> IdentityVerdict:
    """Compares two papers, each given as the records that it is made of.

    The best evidence between any two records counts, unless any two contradict each other.
    """
    if len(ours) == 1 and any(ours[0].record == other.record for other in theirs):
        return IdentityVerdict(Evidence.IDENTICAL, reason="Identical records")
    pairs = [_Pair(a, b) for a in ours for b in theirs]
    # A site's pages may share a title and a description, and a post may have its paper's.
    by_address = any(all(map(_is_web_page, paper)) for paper in (ours, theirs))
    if by_address and not any(pair.shared_identifiers for pair in pairs):
        return UNRELATED
    contradiction = next(filter(None, map(_contradiction, pairs)), None)
    # A paper may be made of several publications. A record need then fit only its own.
    own = [pair for pair in pairs if pair.one_issue]
    contradiction = contradiction or next(
        filter(None, map(_publications_differ, own or pairs)), None
    )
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
        return IdentityVerdict(Evidence.DOUBT, best.likeness, f"{best.reason}, but {contradiction}")
    return best if any(pair.shared_identifiers for pair in pairs) and not best.same else UNRELATED
