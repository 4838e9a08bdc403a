"""Searching the notes that an account may read."""

from dataclasses import dataclass

from sqlalchemy import select

from postil import access
from postil.core.db import db
from postil.models.accounts import Account
from postil.models.notes import Note
from postil.search import fallback
from postil.search.account_filters import AccountFilters
from postil.search.scope import AccountIndexes, SearchScope, search_with_fallback
from postil_search import fields
from postil_search.conditions import Not, all_of
from postil_search.index_view import IndexView
from postil_search.marks import Marker
from postil_search.query import parse
from postil_search.search import Correction, Search

# Some hits may prove to be deleted or withdrawn, so more are asked for than are wanted.
_SPARE_HITS = 50


@dataclass
class NoteResults:
    hits: list[tuple[Note, Marker]]
    correction: Correction | None
    degraded: bool


def search_notes(account: Account, text: str, *, offset: int = 0, limit: int = 20) -> NoteResults:
    indexes = AccountIndexes(account)
    query = parse(text, ("tag",), is_tag=AccountFilters(indexes).has_tag)
    tagged = all_of(
        Not(fields.tagged(item.value)) if item.negated else fields.tagged(item.value)
        for item in query.filters
    )

    def find(view: IndexView) -> tuple[list[tuple[Note, Marker]], Correction | None]:
        search = Search(view, query, tagged)
        matches = search.page(0, offset + limit + _SPARE_HITS).matches
        wanted = Note.id.in_([match.entry.id for match in matches])
        readable = select(Note).where(wanted, access.note_is_readable(account))
        notes = {note.id: note for note in db.session.scalars(readable)}
        shown = [match for match in matches if match.entry.id in notes][offset : offset + limit]
        hits = [(notes[match.entry.id], search.marker(match)) for match in shown]
        return hits, search.correction(shown[0]) if shown else None

    def find_in_database(scope: SearchScope) -> tuple[list[tuple[Note, Marker]], Correction | None]:
        tags = [item.value for item in query.named("tag")]
        words = fallback.typed_words(query, scope.vocabulary) + tags
        return find(scope.view_of(fallback.note_candidates(account, words)))

    found, degraded = search_with_fallback(
        account, "note", lambda s: find(s.view()), find_in_database, indexes
    )
    return NoteResults(*found, degraded)
