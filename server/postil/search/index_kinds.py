"""The indexes, and where each gets its documents.

To add one, name it in `IndexKind`, describe it here, and `enqueue` its rows when they change.
`search_with_fallback` then opens it, and `Search` ranks it. Rebuilding, `/health`, `postil doctor`
and `postil reindex` need no more.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from sqlalchemy import ColumnElement, Select, exists, func, select
from sqlalchemy.orm import InstrumentedAttribute

from postil import access
from postil.core.db import db
from postil.models.files import File
from postil.models.notes import Note
from postil.models.papers import Holding, Paper
from postil.models.search import IndexKind
from postil.search.documents import file_documents, note_documents, paper_documents, queue_notes_on
from postil_search.documents import Document


@dataclass(frozen=True)
class IndexSource:
    # The ids of all the rows that belong in the index.
    rows: Select[Any]
    load: Callable[[Sequence[str]], list[Document]]
    id_column: InstrumentedAttribute[str]
    is_visible: ColumnElement[bool]  # to access.ANY_ACCOUNT
    # Rows that wait for the index are searched in memory, but only this many of the newest.
    most_fresh: int
    # How long small writes may be put off on a large index, in seconds.
    longest_wait: float
    # Whether replies count matches, so that withdrawn rows must be left out before they are loaded.
    is_counted: bool = False
    # Whether a change to a row raises its space's version, so that waiting rows can be cached.
    changes_with_spaces: bool = False
    # Called with the ids of each write, in the transaction that ends their tasks.
    after_write: Callable[[Sequence[str]], None] = lambda _: None
    # How many rows are loaded together, and how many make one write.
    rows_at_once: int = 200
    rows_a_round: int = 200_000


SOURCES: dict[IndexKind, IndexSource] = {
    "note": IndexSource(
        # A space's notes stay together, so that its words are stored once.
        rows=select(Note.id).where(Note.deleted_at.is_(None)).order_by(Note.space_id),
        load=note_documents,
        id_column=Note.id,
        is_visible=access.note_is_readable(access.ANY_ACCOUNT),
        most_fresh=200,
        longest_wait=45.0,
        changes_with_spaces=True,
    ),
    "paper": IndexSource(
        rows=select(Paper.id).where(Paper.catalogue | exists().where(Holding.paper_id == Paper.id)),
        load=paper_documents,
        id_column=Paper.id,
        is_visible=access.paper_is_visible(access.ANY_ACCOUNT),
        most_fresh=50,
        longest_wait=10.0,  # A paper that waits is found by its words, but is not in a listing.
        is_counted=True,
        after_write=queue_notes_on,
    ),
    "file": IndexSource(
        rows=select(File.id).where(File.has_text.is_(True)).order_by(File.owner_id),
        load=file_documents,
        id_column=File.id,
        is_visible=access.file_is_visible(access.ANY_ACCOUNT),
        # A file is too long to search in memory, so it is indexed without delay.
        most_fresh=1,
        longest_wait=0.0,
        is_counted=True,
        rows_at_once=2,
        rows_a_round=100,
    ),
}


def count_rows(kind: IndexKind) -> int:
    rows = SOURCES[kind].rows.order_by(None).subquery()
    return db.session.scalar(select(func.count()).select_from(rows)) or 0
