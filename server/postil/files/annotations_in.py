"""Turns a PDF's own highlights and comments into its owner's private notes, once.

What has been taken is recorded in the account's import history, which outlives both the file and
the note. So neither the same PDF again nor a later copy of it brings back what was deleted.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from datetime import datetime
from typing import Any

from sqlalchemy import select

from postil import access
from postil.core.db import db, now
from postil.core.ids import derived_id, new_id
from postil.core.limits import NOTE_CHARACTERS
from postil.models.accounts import Account
from postil.models.files import File
from postil.models.imports import ImportHistoryRow
from postil.models.notes import Note, Revision
from postil.notes import states
from postil.notes.sources import COORDINATE, RECTANGLES, area_quote

# An `Annotation` of `pdf/read_annotations.py`, as the child process sends it.
Annotation = dict[str, Any]
# A highlight would lose what these say about the text, so a tag says it.
TAGS = {"StrikeOut": "strikeout", "Underline": "underline", "Squiggly": "squiggly"}


def _history(account_id: str, *parts: str) -> ImportHistoryRow | None:
    return db.session.get(ImportHistoryRow, (account_id, derived_id(*parts)))


def _record(account_id: str, *parts: str, **given: Any) -> None:
    db.session.merge(ImportHistoryRow(account_id=account_id, key=derived_id(*parts), given=given))


def notes_made_from(account_id: str, sha256: str) -> dict[str, str]:
    """From the key of each annotation in these bytes to the id of the note that it became."""
    row = _history(account_id, "pdf", sha256)
    return dict(row.given["notes"]) if row else {}


def record_notes_made_from(account_id: str, sha256: str, note_ids: dict[str, str]) -> None:
    _record(account_id, "pdf", sha256, notes=note_ids)


def add_annotations(file: File, paper_id: str, annotations: Sequence[Annotation]) -> None:
    if not annotations or not file.sha256 or _history(file.owner_id, "pdf", file.sha256):
        return
    owner = db.session.get_one(Account, file.owner_id)
    own = select(Note).where(Note.author_id == owner.id, Note.paper_id == paper_id)
    # Such as those that came from Zotero's database, or from another version of the paper.
    earlier = {_words(note.quote, note.body): note for note in db.session.scalars(own)}
    note_ids: dict[str, str] = {}
    for found in annotations:
        comment = found["comment"][:NOTE_CHARACTERS]
        if seen := _history(owner.id, "annotation", found["key"]):
            note_id = seen.given["note_id"]
            if seen.given["comment"] != derived_id(comment):
                note_id = _take_edit(owner, note_id, comment, seen.given["comment"])
        else:
            note_id = _already_here(owner, found, comment, earlier)
        if note_id is None:
            note = _note(file, paper_id, found, comment, note_ids.get(found["parent_key"]))
            states.add(note)
            note_id = note.id
        note_ids[found["key"]] = note_id
        _record(owner.id, "annotation", found["key"], note_id=note_id, comment=derived_id(comment))
    record_notes_made_from(owner.id, file.sha256, note_ids)


def _words(quote: dict[str, str] | None, body: str) -> tuple[str, str]:
    return "".join(filter(str.isalnum, quote["exact"] if quote else "")), body.strip()


def _already_here(
    owner: Account, found: Annotation, comment: str, earlier: dict[tuple[str, str], Note]
) -> str | None:
    written = select(Note).where(Note.id == (found["note_id"] or ""))
    if note := db.session.scalar(written.where(Note.space_id.in_(access.spaces_of(owner)))):
        if found["kind"] == "Text" and note.quote and not note.parent_id:
            comment = comment.partition("”\n\n")[2]  # It stood in the margin, under its quote.
        return _take_edit(owner, note.id, comment, None)
    words = _words(found["quote"], comment)
    same = earlier.pop(words, None) if any(words) else None
    return same.id if same else None


def _take_edit(owner: Account, note_id: str, comment: str, base_digest: str | None) -> str | None:
    """Merges a comment that was changed in another reader. None if it needs a note of its own."""
    note = db.session.get(Note, note_id)
    if not comment:
        return note_id
    if note is None:
        return None
    if note.author_id != owner.id:  # Its earlier texts are for its author alone to compare with.
        is_same = access.may_read_text(owner, note) and comment == note.body.strip()
        return note_id if is_same else None
    bodies = [note.body, *db.session.scalars(select(Revision.body).filter_by(note_id=note.id))]
    if comment in map(str.strip, bodies):
        return note_id
    if note.space_id != owner.id:  # Its team must not get what was written in private elsewhere.
        return None
    base = next((body for body in bodies if derived_id(body) == base_digest), None)
    state = states.State.of(note).edited(bodies[0] if len(bodies) == 1 else base, comment)
    states.change(note, replace(state, deleted=False))
    return note_id


def _note(
    file: File, paper_id: str, found: Annotation, comment: str, parent_id: str | None
) -> Note:
    page = found["page"]
    source = {"type": "pdf", "sha256": file.sha256, "page": page}
    source["rects"] = [{"page": page, "box": _box(box)} for box in found["boxes"][:RECTANGLES]]
    quote = found["quote"] and found["quote"] | {"exact": found["quote"]["exact"][:NOTE_CHARACTERS]}
    if found["is_area"]:
        source["area"], quote = True, area_quote(page)
    parent = db.session.get(Note, parent_id) if parent_id else None
    if parent and (parent.space_id, parent.paper_id) != (file.owner_id, paper_id):
        parent = None
    created_at = _created_at(found["created_at"])
    return Note(
        id=new_id(),
        space_id=file.owner_id,
        author_id=file.owner_id,
        paper_id=paper_id,
        parent_id=parent.parent_id or parent.id if parent else None,
        body=comment,
        tags=[TAGS[found["kind"]]] if found["kind"] in TAGS else [],
        quote=None if parent else quote,
        source=None if parent else source,
        colour=found["colour"] if quote and not parent else None,
        created_at=created_at,
        posted_at=created_at,
        updated_at=created_at,
    )


def _box(edges: Iterable[float | None]) -> list[float]:
    """JSON has null in place of a number that is not finite."""
    return [round(max(-COORDINATE, min(edge or 0.0, COORDINATE)), 2) for edge in edges]


def _created_at(written: str | None) -> datetime:
    moment = datetime.fromisoformat(written) if written else now()
    return moment if moment.year > 1990 and moment < now() else now()
