"""Searching the text of the PDFs that an account may read."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import select

from postil import access
from postil.core.db import db
from postil.core.sql import rows_where_in
from postil.models.accounts import Account
from postil.models.files import FileHolding, FilePage
from postil.search import fallback
from postil.search.scope import SearchScope, search_with_fallback
from postil_search.index_view import IndexView
from postil_search.marks import Marker, Snippet
from postil_search.pages import PageMatch, page_document, parse_for_pages, search_pages
from postil_search.query import Query
from postil_search.tokenizer import search_tokens
from postil_search.unindexed import Unindexed, UnindexedDocument

_PAGES_A_PAPER = 3
_BEFORE, _AFTER = 50, 240  # characters around the start of a match, from which a snippet is cut
_WORDS_TO_FIND = 6


@dataclass
class FileHit:
    paper_id: str
    file_id: str
    page: int
    snippet: Snippet
    find: str  # a few of the words that matched, as the page has them


def search_files(account: Account, text: str, limit: int = 20) -> tuple[list[FileHit], bool]:
    """The hits, and whether the search was degraded. A paper's hits are all in one of its files."""
    matches, degraded = matching_pages(account, parse_for_pages(text))
    by_paper: dict[str, list[PageMatch]] = defaultdict(list)
    hits: list[FileHit] = []
    for paper_id, match in matches:
        shown = by_paper[paper_id]
        if len(shown) < _PAGES_A_PAPER and all(one.file_id == match.file_id for one in shown):
            shown.append(match)
            if len(hits) < limit and (
                page := db.session.get(FilePage, (match.file_id, match.page))
            ):
                hits.append(_hit(paper_id, match, page.text))
    return hits, degraded


def matching_pages(account: Account, query: Query) -> tuple[list[tuple[str, PageMatch]], bool]:
    """Each with its paper's id. The database decides what the account sees, not the index."""

    def in_database(scope: SearchScope) -> list[PageMatch]:
        pages = fallback.page_candidates(account, fallback.typed_words(query, scope.vocabulary))
        documents = (
            page_document(page.file_id, scope.names, page.number, page.text, is_first=True)
            for page in pages
        )
        fresh = Unindexed(map(UnindexedDocument, documents), scope.names)
        view = IndexView(None, scope.names, scope.lexicons, fresh)
        return search_pages(view, query)

    matches, degraded = search_with_fallback(
        account,
        "file",
        lambda scope: search_pages(scope.view(with_fresh=False), query),
        in_database,
    )
    papers = papers_of_files(account, [match.file_id for match in matches])
    return [(papers[one.file_id], one) for one in matches if one.file_id in papers], degraded


def papers_of_files(account: Account, file_ids: Sequence[str]) -> dict[str, str]:
    """For those that the account sees. Its own space's paper wins over a team's."""
    held = select(FileHolding.file_id, FileHolding.paper_id).where(
        FileHolding.space_id.in_(access.spaces_of(account)), FileHolding.paper_id.is_not(None)
    )
    held = held.order_by(FileHolding.space_id == account.id, FileHolding.space_id.desc())
    return dict(rows_where_in(held, FileHolding.file_id, set(file_ids)))


def _hit(paper_id: str, match: PageMatch, text: str) -> FileHit:
    tokens = search_tokens(text)
    run = tokens[match.first : match.last + 1][:_WORDS_TO_FIND] or tokens[:1]
    start, text = run[0].start, text.replace("\n", " ")
    opening = text.rfind(" ", 0, max(0, start - _BEFORE)) + 1
    # Cut wide, so that the marker ends it between words and says where text is left out.
    around = "… " * (opening > 0) + text[opening : start + 2 * _AFTER]
    snippet = Marker(match.words).snippet(around)
    return FileHit(paper_id, match.file_id, match.page, snippet, text[start : run[-1].end])
