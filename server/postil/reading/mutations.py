from collections.abc import Iterable
from datetime import datetime
from typing import Any, get_args

import orjson
from marshmallow import Schema, fields, validate

from postil import access
from postil.changes.log import touch
from postil.changes.mutation import mutation
from postil.changes.space_locks import Reach
from postil.core.db import db, now
from postil.core.errors import TooLargeError
from postil.core.validation import Id, Moment, Name
from postil.lists.statuses import touch_statuses
from postil.models.accounts import Account
from postil.models.reading import Preference, Reading, ReadingStatus
from postil.notes.tags import retag, tags_field
from postil.papers.holdings import hold, release_unused

PREFERENCE_BYTES = 64 * 1024
NICKNAME_CHARACTERS = 60


class SetReadingSchema(Schema):
    paper_id = Id(required=True)
    status = fields.String(
        required=True, allow_none=True, validate=validate.OneOf(get_args(ReadingStatus))
    )
    created_at = Moment()


class TagReadingSchema(Schema):
    paper_id = Id(required=True)
    add_tags = tags_field()
    remove_tags = tags_field()


def nickname_field(**options: Any) -> Name:
    return Name(NICKNAME_CHARACTERS, allow_none=True, **options)


class NicknameSchema(Schema):
    paper_id = Id(required=True)
    nickname = nickname_field(required=True)


class SetPreferenceSchema(Schema):
    id = Name(required=True)
    value = fields.Raw(required=True, allow_none=True)


@mutation(
    "reading.set",
    SetReadingSchema,
    free=lambda arguments: arguments["status"] is None,
    reach=Reach.ALL_ITS_SPACES,
)
def set_status(
    account: Account,
    paper_id: str,
    status: ReadingStatus | None,
    created_at: datetime | None = None,
) -> None:
    """An undo gives the time at which the paper was first saved."""
    if status is not None:
        reading = _saved(account, paper_id)
        reading.status = status
        if created_at:
            reading.created_at = min(created_at, now())
        _record_change(reading)
    # Un-saving a paper that is already gone is done, and must not be refused.
    elif (paper := access.find_paper(account, paper_id)) and (
        saved := db.session.get(Reading, (account.id, paper.id))
    ):
        db.session.delete(saved)
        _record_change(saved)
        release_unused(account.id, [paper.id])


@mutation("reading.tag", TagReadingSchema, reach=Reach.ALL_ITS_SPACES)
def tag_paper(
    account: Account, paper_id: str, add_tags: Iterable[str] = (), remove_tags: Iterable[str] = ()
) -> None:
    """Tagging a paper saves it."""
    reading = _saved(account, paper_id)
    reading.tags = retag(reading.tags, add_tags, remove_tags)
    _record_change(reading)


@mutation("reading.nickname", NicknameSchema, reach=Reach.ALL_ITS_SPACES)
def set_nickname(account: Account, paper_id: str, nickname: str | None) -> None:
    """The name by which the account searches for the paper. Giving one saves the paper."""
    reading = _saved(account, paper_id)
    reading.nickname = nickname
    _record_change(reading)


@mutation(
    "preference.set",
    SetPreferenceSchema,
    free=lambda arguments: arguments["value"] is None,
    reach=Reach.NAMED_SPACES,
)
def set_preference(account: Account, id: str, value: Any) -> None:
    """A null value forgets the preference."""
    if len(orjson.dumps(value)) > PREFERENCE_BYTES:
        raise TooLargeError(f"A preference holds at most {PREFERENCE_BYTES // 1024} kB.")
    if value is not None:
        db.session.merge(Preference(account_id=account.id, key=id, value=value))
    elif stored := db.session.get(Preference, (account.id, id)):
        db.session.delete(stored)
    touch(account.id, "preference", [id])


def _saved(account: Account, paper_id: str) -> Reading:
    paper = access.paper(account, paper_id)
    reading = db.session.get(Reading, (account.id, paper.id))
    if reading is None:
        hold(account.id, [paper.id])
        reading = Reading(account_id=account.id, paper_id=paper.id, tags=[])
        db.session.add(reading)
    return reading


def _record_change(reading: Reading) -> None:
    touch(reading.account_id, "reading", [reading.paper_id])
    touch_statuses(reading.account_id, [reading.paper_id])
