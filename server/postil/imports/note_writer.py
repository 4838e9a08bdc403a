"""Adds an import's notes, and merges in what has been edited at their source."""

import re
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, datetime
from typing import Any, NamedTuple

from marshmallow import ValidationError
from sqlalchemy import select

from postil.changes.index_queue import enqueue
from postil.changes.log import touch
from postil.core.db import db, now
from postil.core.ids import derived_id
from postil.core.limits import NOTE_CHARACTERS
from postil.core.sql import rows_where_in
from postil.files.pdf.colours import nearest_colour
from postil.imports.history import Given, ImportHistory, history_key
from postil.imports.report import Result
from postil.imports.tags import with_imported_tags
from postil.models.accounts import Account
from postil.models.notes import Note, Revision, new_state_name
from postil.notes import states
from postil.notes.schemas import CONTEXT_CHARACTERS
from postil.notes.sources import SourceSchema, area_quote
from postil.papers.holdings import hold
from postil.papers.version import storable
from postil.records.record import NoteRecord, PaperRecord

_OWN_NOTE = "urn:postil:note:"  # in Web Annotations that Postil wrote
_WORD = re.compile(r"[\u3040-\u9fff]|[^\W\u3040-\u9fff]+")
_HEX_COLOUR = re.compile(r"#[0-9a-fA-F]{6}")
_SOURCE = SourceSchema()
# Kinds in the history. The first two lead from each text that was given to its note's id.
_TEXTS, _TEXTS_WITHOUT_ID, _EDITED_AT = "notes", "notes_without_id", "notes_edited_at"


class Placed(NamedTuple):
    """A record, with the paper that it came to and what earlier imports gave for it."""

    record: PaperRecord
    paper_id: str
    given: Given


def add_notes(account: Account, notes: Sequence[Note]) -> None:
    hold(account.id, [note.paper_id for note in notes])
    db.session.add_all(notes)
    touch(account.id, "note", [note.id for note in notes])
    enqueue("note", [note.id for note in notes])


def bodies_of(note: Note) -> list[str]:
    """Every text that the note has had, newest first."""
    earlier = select(Revision.body).where(Revision.note_id == note.id)
    return [note.body, *db.session.scalars(earlier.order_by(Revision.number.desc()))]


def aware(moment: datetime | None) -> datetime:
    if moment is None or not 1900 < moment.year < 3000:
        return now()
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)


class NoteWriter:
    """A note is known by its id at its source, by its text, or as an edit of an imported text."""

    def __init__(self, history: ImportHistory) -> None:
        self._history = history
        self._me = history.account.id
        self._by_id: dict[str, Note] = {}
        self._by_text: dict[str, dict[str, Note]] = defaultdict(dict)  # for each paper
        self._new: dict[str, Note] = {}
        self._met: set[str] = set()  # in this import, so no other note is an edit of them

    def write(self, batch: Sequence[Placed]) -> list[set[Result]]:
        """Gives what became of each record's notes."""
        incoming = [
            [(source, note) for source in one.record.notes if (note := self._note(one, source))]
            for one in batch
        ]
        self._load(batch, [note.id for notes in incoming for _, note in notes])
        results: list[set[Result]] = []
        for placed, notes in zip(batch, incoming, strict=True):
            results.append(set())
            if not notes:
                continue
            known = placed.given.of(_TEXTS) | placed.given.of(_TEXTS_WITHOUT_ID)
            self._met.update(known.get(_text(note), note.id) for _, note in notes)
            for source, note in notes:
                result = self._take(placed, source, note, known)
                self._history.report.count_kind(_kind(source), result)
                results[-1].add(result)
        if not self._history.dry_run:
            add_notes(self._history.account, list(self._new.values()))
            for cache in (self._by_id, self._by_text, self._new):
                cache.clear()
        return results

    def _load(self, batch: Sequence[Placed], ids: list[str]) -> None:
        noted = {one.paper_id: one.given for one in batch if one.record.notes}
        for given in noted.values():
            ids += [*given.of(_TEXTS).values(), *given.of(_TEXTS_WITHOUT_ID).values()]
        mine = select(Note).where(Note.author_id == self._me)
        for column, values in ((Note.paper_id, noted.keys()), (Note.id, ids)):
            for (note,) in rows_where_in(mine, column, values):
                self._keep(note)

    def _keep(self, note: Note) -> None:
        self._by_id[note.id] = self._by_text[note.paper_id][_text(note)] = note

    def _take(
        self, placed: Placed, source: NoteRecord, note: Note, known: dict[str, str]
    ) -> Result:
        text = _text(note)
        if (source.source_id or "").startswith(_OWN_NOTE):
            exported = db.session.get(Note, _origin(placed.record, source).removeprefix(_OWN_NOTE))
            if exported and exported.author_id == self._me:
                return "unchanged"
        present = (
            self._by_id.get(known.get(text, note.id))
            or self._by_text[note.paper_id].get(text)
            or self._from_the_pdf(note, known)
            or (None if source.source_id or text in known else self._original(placed, note, known))
        )
        is_gone = present.deleted_at if present else text in known or note.id in known.values()
        texts = _TEXTS if source.source_id else _TEXTS_WITHOUT_ID
        if is_gone and not self._history.restore:
            if present and note.body == present.body:
                placed.given.record(texts, text, present.id)  # for when it has left the bin
            return "removed"
        is_edit = present is not None and self._is_edit(placed, source, note, present, known)
        if present and (is_edit or is_gone) and present.space_id != self._me:
            # Its team must not get what was written in private elsewhere.
            present, note.id = None, derived_id(note.id, text)
        kept = present or note
        self._met.add(kept.id)
        tags = kept.tags
        if kept.space_id == self._me:
            where = placed.record.where
            tags = with_imported_tags(
                self._history, placed.given, tags, source.tags, where, kept.id
            )
        if present is None:
            note.tags = tags
            self._new[note.id] = note
            self._keep(note)
            result: Result = "added"
        else:
            result = self._update(present, note.body if is_edit else None, tags, known)
        placed.given.record(texts, text, kept.id)
        if source.updated_at and (is_edit or present is None):
            placed.given.record(_EDITED_AT, kept.id, note.updated_at.timestamp())
        return result

    def _from_the_pdf(self, note: Note, known: dict[str, str]) -> Note | None:
        """The same highlight, where it first arrived written into a PDF."""
        if not (note.source and "page" in note.source):
            return None
        for other in self._by_text[note.paper_id].values():
            if (
                other.body == note.body
                and other.id not in self._met
                and (other.source or {}).get("page") == note.source["page"]
                and _letters(other) == _letters(note)
                and other.id not in known.values()
            ):
                return other
        return None

    def _is_edit(
        self, placed: Placed, source: NoteRecord, note: Note, present: Note, known: dict[str, str]
    ) -> bool:
        """Whether the source has a text that is new here, and is not from an older file."""
        if _text(note) in known or note.body == present.body:
            return False
        last_edit = placed.given.of(_EDITED_AT).get(present.id)
        if source.updated_at and last_edit and note.updated_at.timestamp() < last_edit:
            return False
        return note.body not in bodies_of(present)

    def _original(self, placed: Placed, note: Note, known: dict[str, str]) -> Note | None:
        """For a note with no id at its source: the imported note that the record no longer has,
        and most of whose words this one keeps."""
        imported = set(placed.given.of(_TEXTS_WITHOUT_ID).values())
        words, best, best_share = _words(note.body), None, 0.5
        for other in self._by_text[note.paper_id].values():
            if other.id in self._met or other.quote != note.quote:
                continue
            base = _base(other, known)
            # Release 0.1.0 kept no history, but its notes' ids show where they came from.
            first_id = derived_id(self._me, _origin(placed.record, NoteRecord(base)))
            old = _words(base) if other.id in imported or other.id == first_id else set()
            if old and (share := len(old & words) / len(old)) > best_share:
                best, best_share = other, share
        return best

    def _update(
        self, note: Note, body: str | None, tags: list[str], known: dict[str, str]
    ) -> Result:
        before = states.State.of(note)
        after = replace(before, tags=tags, deleted=False)
        if body is not None:
            # Where both changed the same words, Postil's stay and the source's stand beside them.
            after = replace(after, body=body).edited(_base(note, known), before.body)
        if note.id in self._new:
            note.body, note.tags, note.conflicts = after.body, after.tags, after.conflicts
        elif not self._history.dry_run:
            states.change(note, after)
            if body not in (None, after.body):  # It is the base of the next merge.
                theirs = replace(after, body=body or "", conflicts=[])
                states.remember(note, new_state_name(), theirs, now(), superseded=True)
        return "added" if before.deleted else "unchanged" if after == before else "updated"

    def _note(self, placed: Placed, source: NoteRecord) -> Note | None:
        body, quote = storable(source.body), _clean_quote(source.quote)
        if max(len(body), len(quote["exact"]) if quote else 0) > NOTE_CHARACTERS:
            reason = f"one of its notes is longer than {NOTE_CHARACTERS:,} characters"
            self._history.report.skip(placed.record.where, f"{reason}, and was left out")
            self._history.report.count_kind(_kind(source), "left_out")
            return None
        place = _place(source)
        if place and place.get("area"):
            quote = area_quote(place["page"])
        created_at = aware(source.created_at or source.updated_at or placed.record.added_at)
        return Note(
            id=derived_id(self._me, _origin(placed.record, source)),
            space_id=self._me,
            author_id=self._me,
            paper_id=placed.paper_id,
            body=body,
            tags=[],
            conflicts=[],
            quote=quote,
            source=place,
            colour=_colour(source.colour) if quote else None,
            created_at=created_at,
            posted_at=created_at,
            updated_at=aware(source.updated_at or created_at),
        )


def _origin(record: PaperRecord, note: NoteRecord) -> str:
    """Not the paper's id, which a merge would change."""
    described = f"{record.title} {record.url} {note.body} {_clean_quote(note.quote)}"
    return storable(note.source_id or described)


def _text(note: Note, body: str | None = None) -> str:
    quote = note.quote or {}
    parts: list[object] = [
        note.body if body is None else body,
        quote.get("exact"),
        quote.get("prefix"),
    ]
    # With no prefix, only its place tells a highlight from another of the same words.
    if not quote.get("prefix") and (rects := (note.source or {}).get("rects")):
        parts.append([rects[0]["page"], *map(round, rects[0]["box"])])
    return history_key(*parts)


def _letters(note: Note) -> str:
    return "".join(filter(str.isalnum, (note.quote or {}).get("exact", "")))


def _kind(note: NoteRecord) -> str:
    return "highlights" if note.is_highlight else "notes"


def _place(note: NoteRecord) -> dict[str, Any] | None:
    """It is only a hint, so a note does without one that makes no sense."""
    if note.source is None:
        return None
    in_file = note.source["type"] == "pdf" and note.made_in and note.made_in.sha256
    try:
        return dict(_SOURCE.load(note.source | ({"sha256": in_file} if in_file else {})))
    except ValidationError:
        return None


def _colour(written: str | None) -> str:
    if not _HEX_COLOUR.fullmatch(written or ""):
        return "yellow"
    red, green, blue = bytes.fromhex((written or "")[1:])
    return nearest_colour((red / 255, green / 255, blue / 255))


def _base(note: Note, known: dict[str, str]) -> str:
    """The note's text as its source last gave it."""
    bodies = bodies_of(note)
    return next((body for body in bodies if _text(note, body) in known), bodies[-1])


def _words(text: str) -> set[str]:
    return set(_WORD.findall(text.casefold()))


def _clean_quote(quote: dict[str, str] | None) -> dict[str, str] | None:
    if not quote or not quote.get("exact"):
        return None
    return {
        "exact": storable(quote["exact"]),
        "prefix": storable(quote.get("prefix") or "")[-CONTEXT_CHARACTERS:],
        "suffix": storable(quote.get("suffix") or "")[:CONTEXT_CHARACTERS],
    }
