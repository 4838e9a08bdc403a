"""Loads a venue's accepted papers from OpenReview, which answers only those who sign in."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from postil.formats.openreview import fields_of_note, openreview_record
from postil.records.problems import Item
from postil.records.record import Skipped
from postil.records.values import Json, checked, list_of, object_of, text_of
from postil.sources.client import SourceClient
from postil.sources.errors import RefusedError, SourceError

API_V2 = "https://api2.openreview.net"
API_V1 = "https://api.openreview.net"
PAGE_SIZE = 1000
MOST_PAGES = 100
# A reply's invitation and its field. A meta-review counts only where there is no decision, as at
# ICLR 2019: elsewhere it is advice that the chairs may overrule.
VERDICTS = (("Decision", "decision"), ("Meta_Review", "recommendation"))


@dataclass(frozen=True)
class Login:
    username: str
    password: str = field(repr=False)


def fetch_venue(client: SourceClient, venue_id: str, login: Login | None) -> list[Item]:
    if login is None:
        raise SourceError("OpenReview needs a username and a password.")
    session = _Session(client, API_V2, login)
    notes = list(session.notes({"content.venueid": venue_id}))
    return [_item(note) for note in notes or _accepted_in_v1(client, venue_id, login)]


def _accepted_in_v1(client: SourceClient, venue_id: str, login: Login) -> list[Json]:
    session = _Session(client, API_V1, login)
    for invitation in ("Blind_Submission", "Submission"):
        query = {"invitation": f"{venue_id}/-/{invitation}", "details": "directReplies"}
        if accepted := [
            note | {"details": None} for note in session.notes(query) if _is_accepted(note)
        ]:
            return accepted
    return []


def _is_accepted(note: Json) -> bool:
    replies = list_of(object_of(note.get("details")).get("directReplies"))
    for invitation, name in VERDICTS:
        verdicts = [
            text_of(fields_of_note(reply).get(name))
            for reply in map(object_of, replies)
            if text_of(reply.get("invitation")).endswith(invitation)
        ]
        if verdicts:
            return any("Accept" in verdict or verdict.startswith("accept") for verdict in verdicts)
    return False


def _item(note: Json) -> Item:
    record, where = openreview_record(note), f"note {text_of(note.get('id'))}"
    return Skipped(where, record) if isinstance(record, str) else checked(record, where)


class _Session:
    def __init__(self, client: SourceClient, api: str, login: Login) -> None:
        self._client = client
        self._api = api
        try:
            reply = client.json(
                f"{api}/login", post={"id": login.username, "password": login.password}
            )
        except RefusedError:
            raise SourceError("OpenReview did not accept that username and password.") from None
        token = text_of(object_of(reply).get("token"))
        if not token:
            raise SourceError("OpenReview asks for a second factor, which Postil cannot give.")
        self._headers = {"Authorization": f"Bearer {token}"}

    def notes(self, filters: dict[str, str]) -> Iterator[Json]:
        query = {**filters, "sort": "id", "limit": str(PAGE_SIZE)}
        for _ in range(MOST_PAGES):
            reply = self._client.json(f"{self._api}/notes", query=query, headers=self._headers)
            notes = [object_of(note) for note in list_of(object_of(reply).get("notes"))]
            yield from notes
            if len(notes) < PAGE_SIZE:
                return
            query["after"] = text_of(notes[-1].get("id"))
        raise SourceError(f"OpenReview has more than {MOST_PAGES * PAGE_SIZE:,} notes there.")
