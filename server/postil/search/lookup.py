"""Naming the paper that an address, an identifier, a citation or a passage stands for."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field

from postil.formats.bibtex import embedded_record
from postil.models.accounts import Account
from postil.models.papers import Paper
from postil.papers.identify import papers_with_identifier
from postil.records.identifiers import find_identifiers, identify
from postil.search import fallback
from postil.search.file_passages import papers_with_passage
from postil.search.papers import visible_papers
from postil.search.scope import SearchScope, search_with_fallback
from postil_search.lookup.verdict import MOST_CANDIDATES, Verdict, look_up
from postil_search.query import Query
from postil_search.tokenizer import search_words

_BIBTEX = re.compile(r"^\s*@[A-Za-z]+\s*[{(]", re.MULTILINE)
_MOST_IDENTIFIERS = 10
_AUTHORS_SPEAKING = re.compile(r"\b(?:we|our|this (?:paper|work))\b", re.IGNORECASE)
_LONGEST_TITLE, _LONGEST_CITATION = 15, 120  # words
_NAMES = {"arxiv": "arXiv id", "doi": "DOI", "openreview": "OpenReview id", "pmid": "PubMed id"}


@dataclass
class Answer:
    match: Paper | None
    reason: str
    candidates: list[Paper] = field(default_factory=list)
    degraded: bool = False


def look_up_any(account: Account, texts: Sequence[str]) -> Answer:
    """The first of these texts to match, or else the answer for the last."""
    for text in texts:
        if (answer := look_up_paper(account, text)).match:
            break
    return answer


def look_up_paper(account: Account, text: str) -> Answer:
    answer = look_up_citation(account, text)
    if answer.match:
        return answer
    pages = papers_with_passage(account, text)
    papers = visible_papers(account, list(pages))
    if len(papers) == 1:
        reason = f"This text is on page {pages[papers[0].id]} of its PDF."
        return Answer(papers[0], reason, degraded=answer.degraded)
    if papers:
        reason = "This text is in the PDFs of several papers."
        return Answer(None, reason, papers[:MOST_CANDIDATES], answer.degraded)
    return answer


def look_up_citation(account: Account, text: str) -> Answer:
    """By the papers' records alone, without the text of their PDFs."""
    if identifier := identify(text.strip().strip("<>")):
        # It may have been selected together with the full stop after it.
        answer = _by_identifiers(account, [identifier])
        answer = answer or _by_identifiers(account, find_identifiers(text)[:1])
        return answer or Answer(None, f"No paper in your library has this {_name_of(identifier)}.")
    prose, identifiers = _read(text)
    by_identifier = _by_identifiers(account, identifiers[:_MOST_IDENTIFIERS])
    by_text = _by_text(account, prose)
    if by_identifier is None:
        return by_text
    holders = [by_identifier.match] if by_identifier.match else by_identifier.candidates
    if by_text.match:
        # Real files repeat DOIs by mistake, and abstracts mention other papers' ids.
        return by_identifier if holders == [by_text.match] else by_text
    if by_identifier.match and (prose != text or not _is_running_text(text)):
        return by_identifier
    by_text.candidates = list(dict.fromkeys(holders + by_text.candidates))[:MOST_CANDIDATES]
    return by_text


def _read(text: str) -> tuple[str, list[str]]:
    """The text to match and the identifiers in it. A BibTeX entry becomes a plain citation."""
    if start := _BIBTEX.search(text):
        record = embedded_record(text[start.start() :])
        if record.title:
            links = filter(None, [record.url, record.pdf_url, *record.links])
            citation = f'{", ".join(record.authors[:30])} ({record.year or ""}). "{record.title}"'
            return citation, list(filter(None, map(identify, links)))
    # In running text, an address with no scheme of its own is as likely to be a code repository.
    return text, [found for found in find_identifiers(text) if not found.startswith("url:")]


def _is_running_text(text: str) -> bool:
    """Such a text cites the papers whose ids it mentions, and is none of them."""
    length = len(text.split())
    return length > (_LONGEST_TITLE if _AUTHORS_SPEAKING.search(text) else _LONGEST_CITATION)


def _by_identifiers(account: Account, identifiers: Sequence[str]) -> Answer | None:
    holders: dict[Paper, str] = {}
    for identifier in identifiers:
        for paper in papers_with_identifier(account, identifier):
            holders.setdefault(paper, identifier)
    if not holders:
        return None
    paper, identifier = next(iter(holders.items()))
    if len(holders) == 1:
        return Answer(paper, f"The {_name_of(identifier)} matches.")
    reason = f"Several papers in your library have this {_name_of(identifier)}."
    return Answer(None, reason, list(holders)[:MOST_CANDIDATES])


def _by_text(account: Account, text: str) -> Answer:
    def in_database(scope: SearchScope) -> Verdict:
        sought = fallback.telling_words(search_words(text), scope.vocabulary)
        papers = fallback.filtered_papers(account, Query(""), None, set())
        return look_up(scope.view_of(fallback.paper_candidates(account, papers, sought)), text)

    verdict, degraded = search_with_fallback(
        account, "paper", lambda s: look_up(s.view(), text), in_database
    )
    papers = visible_papers(account, [verdict.match] if verdict.match else verdict.candidates)
    if not papers:
        return Answer(None, "No paper in your library matches this.", degraded=degraded)
    if verdict.match:
        return Answer(papers[0], verdict.reason, degraded=degraded)
    return Answer(None, verdict.reason, papers, degraded)


def _name_of(identifier: str) -> str:
    return _NAMES.get(identifier.partition(":")[0], "address")
