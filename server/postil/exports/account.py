"""Everything that is an account's own, and its teams' lists. Other people's notes stay behind."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

import orjson
from sqlalchemy import Select, select

from postil import access
from postil.core.db import db
from postil.exports.account_lines import FORMAT, VERSION
from postil.exports.account_papers import paper_lines
from postil.lists.entries import entries_in_order
from postil.models.accounts import Account
from postil.models.lists import ReadingList
from postil.models.notes import Note, Revision
from postil.models.papers import Holding
from postil.models.reading import Preference, Reading
from postil.models.teams import Space
from postil.papers.drafts import chunks

Line = dict[str, Any]
_AT_A_TIME = 200
_ENTRY_FIELDS = ("list_id", "paper_id", "position", "remark", "date", "created_at")
_NOTE_FIELDS = (
    "id",
    "paper_id",
    "parent_id",
    "body",
    "tags",
    "quote",
    "source",
    "colour",
    "conflicts",
)


def export_account(account: Account) -> Iterator[bytes]:
    for line in _lines(account):
        yield orjson.dumps(line, option=orjson.OPT_UTC_Z | orjson.OPT_APPEND_NEWLINE)


def _lines(account: Account) -> Iterator[Line]:
    spaces = access.spaces_of(account)
    teams = select(Space.id, Space.name).where(Space.id.in_(spaces), Space.kind == "team")
    team_names = {team.id: team.name for team in db.session.execute(teams)}

    # Which rows go out is settled before their papers are, so that none lacks its paper.
    readings = select(Reading).where(Reading.account_id == account.id)
    library = [
        _line("reading", reading, "paper_id", "status", "tags", "nickname", "created_at")
        for reading in _all(readings, Reading.created_at, Reading.paper_id)
    ]
    library += _lists(account, team_names)
    own = select(Note.id, Note.paper_id).where(
        Note.author_id == account.id, Note.space_id.in_(spaces)
    )
    notes = db.session.execute(own.order_by(Note.created_at, Note.id)).all()
    held = select(Holding.paper_id).where(Holding.space_id == account.id)
    paper_ids = set(_all(held.where(Holding.unused_since.is_(None))))
    paper_ids.update(line["paper_id"] for line in library if "paper_id" in line)
    paper_ids.update(note.paper_id for note in notes)

    yield {"format": FORMAT, "version": VERSION, "account": account.name}
    yield from paper_lines(account, paper_ids)
    yield from library
    yield from _notes([note.id for note in notes], team_names)
    preferences = select(Preference).where(Preference.account_id == account.id)
    for preference in _all(preferences, Preference.key):
        yield _line("preference", preference, "key", "value")


def _lists(account: Account, team_names: dict[str, str]) -> Iterator[Line]:
    lists = select(ReadingList).where(ReadingList.space_id.in_(access.spaces_of(account)))
    for one in _all(lists, ReadingList.created_at, ReadingList.id):
        line = _line("list", one, "id", "name", "description", "created_at", "deleted_at")
        yield line | {"team": team_names.get(one.space_id)}
        for entry in entries_in_order(one):
            yield _line("entry", entry, *_ENTRY_FIELDS) | {
                "voted": account.id in entry.votes,
                "presenting": entry.presenter_id == account.id,
            }


def _all(query: Select[Any], *order: Any) -> list[Any]:
    return list(db.session.scalars(query.order_by(*order)))


def _line(kind: str, row: object, *names: str) -> Line:
    return {"kind": kind} | {name: getattr(row, name) for name in names}


def _notes(note_ids: Iterable[str], team_names: dict[str, str]) -> Iterator[Line]:
    for chunk in chunks(note_ids, _AT_A_TIME):
        history = defaultdict(list)
        earlier = select(Revision).where(Revision.note_id.in_(chunk), Revision.superseded)
        for revision in _all(earlier, Revision.number):
            history[revision.note_id].append({"body": revision.body, "saved_at": revision.saved_at})
        for note in _all(select(Note).where(Note.id.in_(chunk)), Note.created_at, Note.id):
            line = _line("note", note, *_NOTE_FIELDS, "created_at", "updated_at", "deleted_at")
            yield line | {"team": team_names.get(note.space_id), "history": history[note.id]}
