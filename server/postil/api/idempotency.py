"""A write that is sent again with its Idempotency-Key gets the first reply, and is not applied.

The key is stored before the write and the reply after it. So a server that stops in between
never applies the write twice: it says that the outcome is unknown.
"""

import base64
import hashlib
from dataclasses import dataclass
from datetime import timedelta

import orjson
from cryptography.fernet import Fernet
from flask import Flask, Response, current_app, g, request
from sqlalchemy import delete, update

from postil.accounts.rates import Rate
from postil.api import lanes
from postil.api.signin import caller, is_public, presented_secret
from postil.core.db import db, now, writing
from postil.core.errors import ConflictError, InvalidError
from postil.core.ids import digest
from postil.jobs.runner import JobKind
from postil.models.accounts import KeptReply, RateCounter

HEADER = "Idempotency-Key"
LIFE = timedelta(days=1)
KEY_CHARACTERS = 255
KEYS = Rate(f"writes with an {HEADER}", 20_000, LIFE)


@dataclass(frozen=True)
class _Key:
    digest: str
    # A reply can hold a new token or link. Only the sender's own token can decrypt it.
    cipher: Fernet
    request_digest: str


def honour_idempotency_keys(app: Flask) -> None:
    app.before_request(_replay_or_reserve)
    app.after_request(_keep_reply)


def _replay_or_reserve() -> Response | None:
    key = _key_of_request()
    if key is None:
        return None
    with writing(KeptReply, RateCounter):
        kept = db.session.get(KeptReply, key.digest)
        if kept is None:
            KEYS.spend(caller().id)
            db.session.add(KeptReply(digest=key.digest, account_id=caller().id))
    if kept is not None:
        return _replay(key, kept)
    g.idempotency_key = key
    return None


def _key_of_request() -> _Key | None:
    given = request.headers.get(HEADER)
    view = current_app.view_functions.get(request.endpoint or "")
    lane = lanes.lane_of(view, request.method)
    if given is None or lane not in (lanes.WRITE, lanes.UPLOAD) or is_public(view):
        return None
    if not 0 < len(given) <= KEY_CHARACTERS:
        raise InvalidError(f"An {HEADER} needs between 1 and {KEY_CHARACTERS} characters.")
    secret = f"{presented_secret()} {given}"
    cipher = Fernet(base64.urlsafe_b64encode(bytes.fromhex(digest(f"cipher {secret}"))))
    # An upload is too large to read twice, and its boundary differs each time that it is sent.
    body = b"" if lane is lanes.UPLOAD else request.get_data()
    sent = hashlib.sha256(f"{request.method} {request.full_path}\n".encode() + body)
    return _Key(digest(f"key {secret}"), cipher, sent.hexdigest())


def _replay(key: _Key, kept: KeptReply) -> Response:
    if kept.encrypted is None:
        raise ConflictError(
            f"The first request with this {HEADER} is still running, or the server stopped "
            "before it could reply. It may have been applied.",
            "outcome_unknown",
        )
    request_digest, status, body = orjson.loads(key.cipher.decrypt(kept.encrypted))
    if request_digest != key.request_digest:
        raise InvalidError(f"This {HEADER} was used for a different request.", "key_reused")
    return Response(body, status, {"Idempotent-Replayed": "true"}, mimetype="application/json")


def _keep_reply(response: Response) -> Response:
    key: _Key | None = g.pop("idempotency_key", None)
    if key is None:
        return response
    this = KeptReply.digest == key.digest
    with writing(KeptReply, RateCounter):
        # A refusal changed nothing, so the key is free again. A 500 may have followed a commit.
        if response.status_code >= 400 and response.status_code != 500:
            db.session.execute(delete(KeptReply).where(this))
        else:
            reply = [key.request_digest, response.status_code, response.get_data(as_text=True)]
            encrypted = key.cipher.encrypt(orjson.dumps(reply)).decode()
            db.session.execute(update(KeptReply).where(this).values(encrypted=encrypted))
    return response


def _delete_old_replies() -> None:
    with writing(KeptReply, RateCounter):
        db.session.execute(delete(KeptReply).where(KeptReply.created_at < now() - LIFE))


prune_kept_replies = JobKind(
    "prune_kept_replies", lambda _: _delete_old_replies(), every=timedelta(hours=1)
)
