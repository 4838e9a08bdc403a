"""Papers, notes and files as the index takes them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence

from sqlalchemy import select

from postil.changes.index_queue import enqueue
from postil.core.sql import rows_where_in
from postil.models.files import File, FileHolding, FilePage
from postil.models.notes import Note
from postil.models.search import CitationCount
from postil.papers.texts import PaperText, texts_of
from postil_search.documents import Document
from postil_search.pages import page_document

# The scope that everybody may see. Every other scope is a space, and no space has such an id.
CATALOGUE = "(catalogue)"
_LONGEST_VENUE = 120  # Meilisearch limits a facet's value to 500 bytes.

_CITATIONS = select(CitationCount.paper_id, CitationCount.count)
_HOLDERS = (
    select(FileHolding.file_id, FileHolding.space_id).join(File).where(File.has_text.is_(True))
)
_PAGES = (
    select(FilePage.file_id, FilePage.number, FilePage.text)
    .where(FilePage.text != "")
    .order_by(FilePage.file_id, FilePage.number)
)
_LIVE_NOTES = select(Note).where(Note.deleted_at.is_(None))


def paper_documents(ids: Sequence[str]) -> list[Document]:
    """One for each text of each paper that somebody may see."""
    documents: list[Document] = []
    cited = dict(rows_where_in(_CITATIONS, CitationCount.paper_id, ids))
    for texts in _texts_by_paper(ids).values():
        earlier: list[str] = []
        for number, text in enumerate(texts):
            documents.append(_paper_document(text, str(number or ""), earlier, cited))
            earlier = [*earlier, *documents[-1].scopes]
    return documents


def note_documents(ids: Sequence[str]) -> list[Document]:
    notes = [note for (note,) in rows_where_in(_LIVE_NOTES, Note.id, ids)]
    texts = _texts_by_paper(list({note.paper_id for note in notes}))
    return [
        Document(
            note.id,
            # Only its author may read a hidden note.
            scopes=[note.author_id if note.hidden else note.space_id],
            bodies=[
                note.body,
                note.quote["exact"] if note.quote else "",
                _title_in(note.space_id, texts[note.paper_id]),
            ],
            tags=note.tags,
            recency=int(note.updated_at.timestamp()),
        )
        for note in notes
    ]


def file_documents(ids: Sequence[str]) -> list[Document]:
    """One for each page that has text."""
    spaces = defaultdict(list)
    for file_id, space_id in rows_where_in(_HOLDERS, FileHolding.file_id, ids):
        spaces[file_id].append(space_id)
    documents: list[Document] = []
    for file_id, number, text in rows_where_in(_PAGES, FilePage.file_id, list(spaces)):
        is_first = not documents or documents[-1].id != file_id
        documents.append(page_document(file_id, spaces[file_id], number, text, is_first=is_first))
    return documents


def queue_notes_on(paper_ids: Sequence[str]) -> None:
    """A note is indexed with its paper's title, which may have changed."""
    rows = rows_where_in(_LIVE_NOTES.with_only_columns(Note.id), Note.paper_id, paper_ids)
    enqueue("note", [note_id for (note_id,) in rows])


def _texts_by_paper(ids: Sequence[str]) -> dict[str, list[PaperText]]:
    """The catalogue's text comes last, since a space that has its own shows that."""
    texts = defaultdict(list)
    for text in sorted(texts_of(ids), key=lambda text: text.spaces is None):
        texts[text.paper_id].append(text)
    return texts


def _title_in(space_id: str, texts: list[PaperText]) -> str:
    seen = (text for text in texts if text.spaces is None or space_id in text.spaces)
    return next((text.versions[0].title or "" for text in seen), "")


def _paper_document(
    text: PaperText, variant: str, earlier_scopes: list[str], cited: dict[str, int]
) -> Document:
    versions = shown, *parts = text.versions
    filed = [shown, *(version for version in parts if not version.misfiled)]
    events = ((version.venue and version.venue[:_LONGEST_VENUE], version.year) for version in filed)
    return Document(
        text.paper_id,
        [CATALOGUE] if text.spaces is None else text.spaces,
        titles=_distinct(version.title for version in versions),
        authors=_distinct(name for version in versions for name in version.authors),
        bodies=_distinct(version.abstract for version in versions),
        appearances=list(dict.fromkeys(events)),
        recency=shown.year or 0,
        citations=max(cited.get(text.paper_id, 0), *(one.citation_count or 0 for one in versions)),
        variant=variant,
        earlier_scopes=earlier_scopes,
    )


def _distinct(texts: Iterable[str | None]) -> list[str]:
    return list(dict.fromkeys(filter(None, texts)))
