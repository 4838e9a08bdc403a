"""Connecting a team to a chat channel. Members see that there is one, and never its address."""

from datetime import timedelta
from typing import Any

import orjson
from sqlalchemy import delete

from postil import access
from postil.accounts.rates import Rate
from postil.core.addresses import link_to
from postil.core.db import db, now, writing
from postil.core.encryption import encrypt
from postil.core.errors import NotFoundError
from postil.core.ids import new_id
from postil.jobs import queue
from postil.models.accounts import Account
from postil.models.notifications import TeamChat
from postil.notifications import chat_posts, webhooks
from postil.notifications.chat_text import Post

_TRIES = Rate("tries to connect a chat", 20, timedelta(hours=1))
_SHOWN = ("service", "host", "time_zone", "additions", "talks", "error")


def chat_of(account: Account, team_id: str) -> dict[str, Any] | None:
    access.team_membership(account, team_id)
    chat = db.session.get(TeamChat, team_id)
    if chat is None:
        return None
    return {name: getattr(chat, name) for name in _SHOWN} | {
        "connected_by": db.session.get_one(Account, chat.account_id).name,
        "suspended": chat.suspended or chat_posts.has_lost_its_owner(chat),
    }


def connect(account: Account, team_id: str, channel: webhooks.Channel, time_zone: str) -> None:
    """Posts a greeting at once, and keeps the address only if that arrived."""
    team = access.team_membership(account, team_id, "owner").space
    webhooks.check_form(channel)
    opening = f"Postil is now connected to this channel for {team.name}, by {account.name}."
    _TRIES.spend(account.id)
    webhooks.send(channel, Post(new_id(), link_to(f"/teams/{team_id}"), opening))
    secrets = {"url": channel.url, "room": channel.room, "token": channel.token}
    encrypted = encrypt(orjson.dumps(secrets).decode())
    with writing():
        access.team_membership(account, team_id, "owner")
        chat = db.session.get(TeamChat, team_id) or TeamChat(space_id=team_id, posted_talks=[])
        chat.service, chat.host, chat.encrypted = channel.service, channel.host, encrypted
        chat.time_zone = time_zone
        _start(account, chat)


def change(account: Account, team_id: str, **changes: Any) -> None:
    with writing():
        chat = _own_chat(account, team_id)
        if changes.get("additions") and not chat.additions:
            chat.posted_through = now()
        for name, value in changes.items():
            setattr(chat, name, value)


def resume(account: Account, team_id: str) -> None:
    with writing():
        _start(account, _own_chat(account, team_id))


def disconnect(account: Account, team_id: str) -> None:
    with writing():
        access.team_membership(account, team_id, "owner")
        forget_chat(team_id)


def forget_chat(team_id: str) -> None:
    db.session.execute(delete(TeamChat).filter_by(space_id=team_id))


def _own_chat(account: Account, team_id: str) -> TeamChat:
    access.team_membership(account, team_id, "owner")
    chat = db.session.get(TeamChat, team_id)
    if chat is None:
        raise NotFoundError("This team has no chat.")
    return chat


def _start(account: Account, chat: TeamChat) -> None:
    """What was added before now is never posted."""
    chat.account_id, chat.suspended, chat.error = account.id, False, None
    chat.posted_through = now()
    db.session.add(chat)
    queue.add(chat_posts.post_talks.name, [chat.space_id])
