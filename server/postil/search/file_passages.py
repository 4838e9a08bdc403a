"""Names the paper from whose PDF a passage was copied."""

import re

from sqlalchemy import select

from postil import access
from postil.core.db import db
from postil.models.accounts import Account
from postil.models.files import FileHolding, FilePage
from postil.models.references import FileReference
from postil.search.files import matching_pages
from postil.search.scope import scope_of
from postil_search.documents import Document, IndexedText
from postil_search.lookup.passages import Passage
from postil_search.pages import PageMatch
from postil_search.query import Query
from postil_search.text import STOP_WORDS
from postil_search.tokenizer import search_tokens

_FEWEST_TELLING_WORDS = 6
_WORDS_SOUGHT, _WORDS_COMPARED = 40, 600
_PAGES_COMPARED = 6
_RUN = 4  # words
# A text with initials and a year, or one that ends in a year, cites a paper and is not from it.
_CITATION = re.compile(r"\b[A-Z]\.,? [A-Z].{0,400}\b(?:19|20)\d\d|, (?:19|20)\d\d[a-z]?\.?$")


def papers_with_passage(account: Account, text: str) -> dict[str, int]:
    """The id of each, with the page. A reference list speaks of other papers, so never counts."""
    tokens = search_tokens(text)[:_WORDS_COMPARED]
    words = [token.word for token in tokens]
    if len(set(words) - STOP_WORDS) < _FEWEST_TELLING_WORDS or not _has_files(account):
        return {}
    if len(words) < _WORDS_SOUGHT and _CITATION.search(" ".join(text.split())):
        return {}
    matches, _ = matching_pages(account, Query("", tokens[:_WORDS_SOUGHT]))
    passage = Passage(words, scope_of(account, "file").vocabulary)
    found: dict[str, int] = {}
    for paper_id, match in matches[:_PAGES_COMPARED]:
        if paper_id not in found and passage.overlap(_with_neighbours(match)).is_convincing:
            if _is_in_references(match.file_id, words):
                return {}
            found[paper_id] = match.page
    return found


def _has_files(account: Account) -> bool:
    held = select(FileHolding.file_id).where(FileHolding.space_id.in_(access.spaces_of(account)))
    return db.session.scalar(held.limit(1)) is not None


def _with_neighbours(match: PageMatch) -> IndexedText:
    """A passage may run from one page to the next."""
    near = FilePage.number.between(match.page - 1, match.page + 1)
    pages = select(FilePage.text).where(FilePage.file_id == match.file_id, near)
    text = "\n".join(db.session.scalars(pages.order_by(FilePage.number)))
    return IndexedText.of(Document(match.file_id, [], bodies=[text]))


def _is_in_references(file_id: str, words: list[str]) -> bool:
    entries = (
        select(FileReference.letters).filter_by(file_id=file_id).order_by(FileReference.number)
    )
    letters = "".join(db.session.scalars(entries))
    runs = ["".join(words[start : start + _RUN]) for start in range(len(words) - _RUN + 1)]
    return 2 * sum(run in letters for run in runs) > len(runs)
