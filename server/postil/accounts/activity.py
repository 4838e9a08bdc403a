"""Counts each account's requests and notes when each token was used.

A request only touches memory. `flush` shares the counts with the other server processes, so a
search never waits for the writers' lock.
"""

import threading
from collections import Counter
from datetime import datetime, timedelta

from flask import current_app
from sqlalchemy import update

from postil.accounts.rates import Rate
from postil.core.db import db, now, writing
from postil.core.settings import current_settings
from postil.models.accounts import RateCounter, Token

_USED_AT_PRECISION = timedelta(minutes=10)
# Counts are shared in lots of this fraction of the limit, so a person's pace costs no writes.
_LOTS = 100


class _Activity:
    def __init__(self) -> None:
        most = current_settings().requests_per_minute
        self.rate = Rate("requests", most, timedelta(minutes=1))
        self.lock = threading.Lock()
        self.unshared: Counter[str] = Counter()
        self.blocked_until: dict[str, datetime] = {}
        self.used_tokens: set[str] = set()


def _activity() -> _Activity:
    if "postil.activity" not in current_app.extensions:
        current_app.extensions.setdefault("postil.activity", _Activity())
    activity: _Activity = current_app.extensions["postil.activity"]
    return activity


def prepare() -> None:
    """Reads the setting now, so that a bad one stops the start."""
    _activity()


def count_request(account_id: str, token_id: str, last_used: datetime | None) -> None:
    activity, moment = _activity(), now()
    with activity.lock:
        until = activity.blocked_until.get(account_id)
        if until is not None and until > moment:
            raise activity.rate.refusal(until - moment)
        if activity.rate.most:
            activity.unshared[account_id] += 1
        if last_used is None or last_used + _USED_AT_PRECISION < moment:
            activity.used_tokens.add(token_id)


def flush() -> None:
    activity = _activity()
    lot = activity.rate.most // _LOTS
    with activity.lock:
        busy = {who: count for who, count in activity.unshared.items() if count > lot}
        for who in busy:
            del activity.unshared[who]
        used, activity.used_tokens = activity.used_tokens, set()
    if not busy and not used:
        return
    with writing(Token, RateCounter):
        db.session.execute(update(Token).where(Token.id.in_(used)).values(used_at=now()))
        for who, count in busy.items():
            counter = activity.rate.add(who, count)
            if counter.count >= activity.rate.most:
                activity.blocked_until[who] = counter.expires_at
