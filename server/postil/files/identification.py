"""Decides which paper a PDF is. A wrong join is the worst outcome, so in doubt it asks."""

from dataclasses import replace
from pathlib import PurePath

from postil.core.ids import new_id
from postil.files.pdf.first_page import FirstPage
from postil.models.accounts import Account
from postil.papers import saving
from postil.papers.drafts import Draft, draft_of
from postil.papers.fingerprint import Fingerprint
from postil.papers.identity import Evidence
from postil.papers.matcher import (
    DuplicateMatcher,
    IdentityMatch,
    choose_for,
    limit_to,
    look_alikes_for,
)
from postil.papers.version import UnusableRecordError, Version, version_of
from postil.records.record import PaperRecord
from postil_search.text import words

_MOST_CANDIDATES = 5
_HEAD = 1500  # characters at the start of the first page, which hold the authors' names


def place_file(account: Account, page: FirstPage, text: str, name: str) -> tuple[str, list[str]]:
    """The id of the file's paper, and those of the papers that it may be instead.

    `text` is the first page's. Call it in a transaction, and have a space hold the paper.
    """
    links = [link for link in (page.arxiv, page.doi) if link]
    record, claim = _record_of(page, links)
    paper, candidates = _recognise(account, claim, page.arxiv, text)
    if paper:
        if not any(one.title for one in paper.known):  # Only its link was saved.
            saving.fill_in(account, paper.id, record)
        return paper.id, []
    record.title = record.title if claim.title else _title_from(name)
    if links and not candidates:  # A published paper has one id for all who save it.
        return saving.save(account, new_id(), record), []
    record.links = []  # They would lead to two papers.
    return saving.save_apart(account, record), [one.id for one in candidates[:_MOST_CANDIDATES]]


def fill_in_link(account: Account, paper_id: str, page: FirstPage, text: str) -> list[str]:
    """For a file that came with its paper. If only that paper's link was saved, the first page
    gives its record. Returns the ids of the papers that it may then be."""
    draft = draft_of(paper_id)
    limit_to(account, [draft])
    if not page.title or any(one.title for one in draft.known):
        return []
    links = sorted({link for one in draft.known for link in one.identifiers})
    if page.arxiv not in (None, *links) and any(link.startswith("arxiv:") for link in links):
        return []
    record, claim = _record_of(page, links)
    paper, candidates = _recognise(account, replace(claim, identifiers=[]), None, text)
    saving.fill_in(account, paper_id, record)
    others = [one.id for one in ([paper] if paper else candidates) if one.id != paper_id]
    return others[:_MOST_CANDIDATES]


def _record_of(page: FirstPage, links: list[str]) -> tuple[PaperRecord, Version]:
    record = PaperRecord(page.title, page.authors, page.abstract, year=page.year, links=links)
    try:
        return record, version_of(record)
    except UnusableRecordError:
        return record, Version()


def _recognise(
    account: Account, claim: Version, stamped: str | None, text: str
) -> tuple[Draft | None, list[Draft]]:
    whole = Fingerprint(claim)
    # A DOI may be misread or cited, so it can speak against a join but never makes one.
    named = Fingerprint(replace(claim, identifiers=[stamped] if stamped else []))
    # Names are the hardest part to read, so the papers' own are looked for on the page too.
    nameless = Fingerprint(replace(named.record, authors=[]))
    matcher = DuplicateMatcher(look_alikes_for(account, [whole]))
    suspects = matcher.matches(whole)
    refuted = {
        draft
        for verdict, draft in suspects
        if not verdict.same and claim.dois and any(one.record.dois for one in draft.known)
    }
    head = set(words(text[:_HEAD]))
    for probe in (named, nameless):
        matches = matcher.matches(probe)
        sure = [
            one for one in matches if one.draft not in refuted and _is_sure(one, probe, whole, head)
        ]
        if paper := choose_for(account, probe, sure):
            return paper, []
        suspects = suspects + matches
    return None, list(dict.fromkeys(match.draft for match in suspects))


def _is_sure(match: IdentityMatch, probe: Fingerprint, whole: Fingerprint, head: set[str]) -> bool:
    """A title never does alone: two files may both be headed "Problem Set 1"."""
    evidence = match.verdict.evidence
    if evidence < Evidence.TITLE_ALONE:
        return False
    if evidence >= Evidence.ABSTRACT and probe.names == whole.names:
        return bool(probe.names or probe.abstract or probe.identifiers)
    families = {name.family for one in match.draft.known for name in one.names}
    return 2 * len(families & head) > len(families)


def _title_from(name: str) -> str:
    stem = PurePath(name).stem if name.lower().endswith(".pdf") else name
    return stem if words(stem) else "Untitled PDF"
