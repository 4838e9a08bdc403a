"""Weighs what a text shows of each candidate. A confident wrong answer is the worst outcome."""

from collections.abc import Iterable
from dataclasses import dataclass

from postil_search.author_year import parse_author_year
from postil_search.documents import IndexedText
from postil_search.index_view import IndexView
from postil_search.lookup.passages import Overlap, Passage
from postil_search.lookup.titles import Citation, TitleMatch
from postil_search.query import parse
from postil_search.request import Request
from postil_search.search import Search
from postil_search.text import STOP_WORDS, TextToken, restore_commands
from postil_search.tokenizer import search_tokens

MOST_CANDIDATES = 5
# A title is sought only so far into a text, since a citation is short and a page starts with it.
_CITATION_WORDS = 300
# Of two papers that both hold a passage, one must hold this much more of it to be named.
_CLEAR_LEAD = 0.02
# A candidate needs this share of the text's words, by rarity, or else of its own title's.
_LEAST_LIKENESS = 0.3
_SEARCHABLE_WORDS = 12
_LONGEST_AUTHOR_YEAR = 200  # characters


@dataclass(frozen=True)
class Verdict:
    match: str | None
    candidates: list[str]
    reason: str


def look_up(view: IndexView, text: str) -> Verdict:
    verdict = _by_author_and_year(view, text) or _judge(view, text)
    if not verdict.match and (restored := restore_commands(text)) != text:
        second = _judge(view, restored)
        return second if second.match else verdict
    return verdict


def _by_author_and_year(view: IndexView, text: str) -> Verdict | None:
    cited = len(text) <= _LONGEST_AUTHOR_YEAR and parse_author_year(text, search_tokens(text))
    if not cited or not (fits := cited.find(view)).entries:
        return None
    ids = [entry.id for entry in fits.entries[:MOST_CANDIDATES]]
    if not cited.year:
        return Verdict(None, ids, "The authors fit, but the text gives no year.")
    if len(ids) > 1 or not fits.is_complete:
        return Verdict(None, ids, "Several papers in your library fit these authors and this year.")
    return Verdict(
        ids[0], [], "It is the only paper in your library by these authors in this year."
    )


def _judge(view: IndexView, text: str) -> Verdict:
    read = search_tokens(text)
    citation = Citation(text, read[:_CITATION_WORDS], view.vocabulary)
    passage = Passage([token.word for token in read], view.vocabulary)
    entries = _fetch(view, [*citation.exact_requests(), *passage.exact_requests()])
    named, reason = _weigh(citation, passage, entries)
    if not named:
        loose = [*citation.loose_requests(), *passage.loose_requests()]
        entries = _fetch(view, loose, entries)
        named, reason = _weigh(citation, passage, entries)
    if len(named) == 1:
        return Verdict(named[0].id, [], reason)
    if named:
        return Verdict(None, [entry.id for entry in named[:MOST_CANDIDATES]], reason)
    near = _near(view, read, entries)
    if near:
        return Verdict(None, near, "No paper in your library matches this for certain.")
    return Verdict(None, [], "No paper in your library matches this.")


def _fetch(
    view: IndexView, requests: list[Request], known: Iterable[IndexedText] = ()
) -> list[IndexedText]:
    found = (entry for reply in view.candidates(requests) for entry in reply.entries)
    return list({(entry.id, *entry.titles): entry for entry in (*known, *found)}.values())


def _weigh(
    citation: Citation, passage: Passage, entries: list[IndexedText]
) -> tuple[list[IndexedText], str]:
    by_passage = named, _ = _by_passage([passage.overlap(entry) for entry in entries])
    if len(named) == 1:
        return by_passage
    # Two records may share an abstract, and then a title beside it tells them apart.
    by_title = _by_title(list(filter(None, map(citation.title_match, named or entries))))
    return by_title if by_title[0] else by_passage


def _by_passage(overlaps: list[Overlap]) -> tuple[list[IndexedText], str]:
    convincing = [overlap for overlap in overlaps if overlap.is_convincing]
    best = max((overlap.share for overlap in convincing), default=0)
    # A low share means a text of several abstracts, of which the longest is no likelier.
    least = best - _CLEAR_LEAD if best > 0.7 else 0
    named = _distinct(overlap.entry for overlap in convincing if overlap.share >= least)
    if len(named) > 1:
        return named, "This text is in the abstracts of several papers."
    return named, "This text is in its abstract."


def _by_title(matches: list[TitleMatch]) -> tuple[list[IndexedText], str]:
    if not matches:
        return [], ""
    best = max(matches, key=_strength)
    named = _distinct(item.entry for item in matches if _strength(item) == _strength(best))
    if len(named) > 1:
        return named, "Several papers have this title."
    title = "The title" if best.exact else "The title, but for its spelling,"
    return named, f"{title} and the authors match." if best.authors else f"{title} matches."


def _distinct(entries: Iterable[IndexedText]) -> list[IndexedText]:
    """One paper may have several documents."""
    return list({entry.id: entry for entry in entries}.values())


def _strength(match: TitleMatch) -> tuple[object, ...]:
    return (match.letters, match.exact, match.authors or 0, match.same_year)


def _near(view: IndexView, read: list[TextToken], entries: list[IndexedText]) -> list[str]:
    words = {token.word for token in read} - STOP_WORDS
    rarity = {word: view.vocabulary.rarity(word) for word in words}

    def likeness(entry: IndexedText) -> float:
        held = sum(rarity[word] for word in words.intersection(entry.text().split()))
        titles = (set(title.split()) - STOP_WORDS for title in entry.titles)
        of_title = max((len(title & words) / (len(title) + 2) for title in titles), default=0)
        return (held / sum(rarity.values()) + of_title) / 2 if words else 0

    if 0 < len(read) <= _SEARCHABLE_WORDS:
        # A few words are best served as a search is, with its tolerance of typos.
        head = Search(view, parse(" ".join(token.word for token in read))).head
        return [match.entry.id for match in head[:MOST_CANDIDATES]]
    scored = sorted(((likeness(entry), entry.id) for entry in _distinct(entries)), reverse=True)
    return [entry_id for score, entry_id in scored[:MOST_CANDIDATES] if score >= _LEAST_LIKENESS]
