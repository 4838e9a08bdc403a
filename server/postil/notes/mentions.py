"""Which accounts a team's note mentions. The client reads `@name` by the same rules."""

import re
from datetime import datetime

from sqlalchemy import select

from postil.core.db import db
from postil.models.accounts import Account
from postil.models.notes import Note
from postil.models.teams import Membership

# Only Latin letters continue a word: Chinese puts no space around a mention.
_WORD = r"[a-z\d_\u00df-\u00f6\u00f8-\u024f\u1e00-\u1eff]"
_CODE_OR_ADDRESS = re.compile(r"```.*?```|`[^`\n]*`|https?://\S+", re.DOTALL)


def mentioned(text: str, names: list[str]) -> list[str]:
    """Those of the names that follow an `@`. Where two fit, the longer is meant."""
    by_lower = {name.lower(): name for name in names}
    choices = "|".join(map(re.escape, sorted(by_lower, key=len, reverse=True)))
    prose = _CODE_OR_ADDRESS.sub(" ", text).lower()
    found = re.findall(rf"(?<!{_WORD})@({choices})(?![.-]?{_WORD})", prose) if names else []
    return [by_lower[name] for name in dict.fromkeys(found)]


def record_mentions(note: Note, at: datetime) -> None:
    """A mention that the note already had keeps its account and its time."""
    if note.space_id == note.author_id:
        return
    members = _members(note.space_id) if "@" in note.body else []
    in_team = {account_id for account_id, _ in members}
    known = {
        name: {"account_id": account_id, "name": name, "at": at.isoformat()}
        for account_id, name in members
    } | {old["name"]: old for old in note.mentions or () if old["account_id"] in in_team}
    note.mentions = [known[name] for name in mentioned(note.body, list(known))]


def _members(team_id: str) -> list[tuple[str, str]]:
    """Former members too, so that "@Ann Lee" never comes to mean Ann. Present ones come last."""
    query = select(Account.id, Account.name).join(Membership, Membership.account_id == Account.id)
    query = query.where(Membership.space_id == team_id).order_by(Membership.active)
    return [(account_id, name) for account_id, name in db.session.execute(query)]
