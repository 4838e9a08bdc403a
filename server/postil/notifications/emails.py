"""Mentions and replies by e-mail. A job holds only ids: its text is read when it is sent."""

from datetime import datetime, timedelta
from email.message import EmailMessage
from typing import Literal
from urllib.parse import quote

from sqlalchemy import select

from postil import access
from postil.accounts.rates import Rate
from postil.core.addresses import link_to
from postil.core.db import db
from postil.core.errors import RateLimitedError
from postil.core.settings import MailServer, current_settings
from postil.core.validation import one_line, shortened
from postil.jobs import queue
from postil.jobs.runner import JobKind, Run
from postil.models.accounts import Account
from postil.models.notes import Note
from postil.models.notifications import EmailSubscription
from postil.models.teams import Membership, Space
from postil.notifications import smtp
from postil.notifications.delivery import DELAY, deliver
from postil.papers.viewing import views_of

Reason = Literal["mention", "reply"]

_EMAILS = Rate("e-mails", 60, timedelta(hours=1))
_TITLE_CHARACTERS, _TEXT_CHARACTERS = 150, 5000
_IS_ACTIVE = EmailSubscription.confirmed & ~EmailSubscription.suspended


def email_about(note: Note, *, mentioned_since: datetime | None = None) -> None:
    """Call it in the transaction that posts the note. For an edit, only new mentions count."""
    if note.space_id == note.author_id or current_settings().mail_server is None:
        return
    members = select(Membership.account_id).filter_by(space_id=note.space_id, active=True)
    subscribed = select(EmailSubscription).where(EmailSubscription.account_id.in_(members))
    wanted = []
    for subscription in db.session.scalars(subscribed.where(_IS_ACTIVE)).all():
        at = _mentioned_at(note, subscription.account_id)
        is_news = mentioned_since is None or (at is not None and at >= mentioned_since)
        if is_news and _reason(note, subscription, or_reply=mentioned_since is None):
            wanted.append(f"{note.id}:{subscription.account_id}")
    queue.add(send_note.name, wanted, delay=DELAY)


def _mentioned_at(note: Note, account_id: str) -> datetime | None:
    times = (one["at"] for one in note.mentions or () if one["account_id"] == account_id)
    return max(map(datetime.fromisoformat, times), default=None)


def _reason(note: Note, subscription: EmailSubscription, or_reply: bool = True) -> Reason | None:
    """By the rules of "What's new": a reply is news to all who wrote in its thread."""
    if note.author_id == subscription.account_id:
        return None
    if subscription.mentions and _mentioned_at(note, subscription.account_id):
        return "mention"
    if not (or_reply and subscription.replies and note.parent_id):
        return None
    in_thread = select(Note.id).where(
        Note.space_id == note.space_id,
        Note.paper_id == note.paper_id,
        Note.author_id == subscription.account_id,
        (Note.id == note.parent_id) | (Note.parent_id == note.parent_id),
        Note.deleted_at.is_(None),
    )
    return "reply" if db.session.scalar(in_thread.limit(1)) else None


def _send_note(run: Run) -> timedelta | None:
    note_id, _, account_id = run.key.partition(":")
    server = current_settings().mail_server
    subscribed = select(EmailSubscription).filter_by(account_id=account_id).where(_IS_ACTIVE)
    subscription, account = db.session.scalar(subscribed), db.session.get(Account, account_id)
    if not (server and subscription and account) or account.disabled:
        return None
    note = db.session.scalar(
        select(Note).where(Note.id == note_id, access.note_is_readable(account))
    )
    reason = _reason(note, subscription) if note else None
    if not (note and reason):
        return None
    message = _note_message(server, subscription, account, note, reason)
    address, token = subscription.address, subscription.token
    try:
        _EMAILS.spend(account_id)
    except RateLimitedError as error:
        return timedelta(seconds=error.retry_after)
    return _deliver(run, server, address, token, message)


def _note_message(
    server: MailServer,
    subscription: EmailSubscription,
    account: Account,
    note: Note,
    reason: Reason,
) -> EmailMessage:
    author = db.session.get_one(Account, note.author_id).name
    team = db.session.get_one(Space, note.space_id).name
    paper = access.paper(account, note.paper_id)
    title = shortened(
        one_line(views_of([paper], account)[paper.id].shown.heading), _TITLE_CHARACTERS
    )
    did = "mentioned you" if reason == "mention" else "replied"
    parts = [
        f"{author} {did} in {team}, on “{title}”:",
        _quoted(f"“{one_line(note.quote['exact'])}”") if note.quote else "",
        _quoted(note.body),
        f"Read it and reply:\n{link_to(f'/papers/{note.paper_id}?note={note.id}')}",
        "-- \nYou asked Postil for these e-mails. Unsubscribe:\n"
        + unsubscribe_page(subscription.token),
    ]
    one_click = link_to(f"/api/v1/unsubscribe/{subscription.token}")
    return smtp.compose(
        server,
        subscription.address,
        f"{author} {did} on “{title}”",
        "\n\n".join(filter(None, parts)),
        name=f"{note.id} {note.posted_at} {_mentioned_at(note, account.id)}",
        thread=note.parent_id or note.id,
        unsubscribe_url=quote(one_click, safe=":/%[]"),
    )


def unsubscribe_page(token: str) -> str:
    return link_to(f"/unsubscribe#{token}")


def _quoted(text: str) -> str:
    """So that no line of a note can pass for Postil's own."""
    return "\n".join(f"> {line}" for line in shortened(text, _TEXT_CHARACTERS).splitlines())


def _send_confirmation(run: Run) -> timedelta | None:
    server = current_settings().mail_server
    subscription = db.session.get(EmailSubscription, run.key)
    if not (server and subscription) or subscription.confirmed or subscription.suspended:
        return None
    name = db.session.get_one(Account, run.key).name
    text = (
        f"The Postil account “{name}” asked to get its mentions and replies at this address. "
        "If that is you, open this link, and sign in if you are asked to:\n\n"
        f"{link_to(f'/settings/notifications?confirm={subscription.token}')}\n\n"
        "If it is not, do nothing. No notes will be sent here."
    )
    message = smtp.compose(server, subscription.address, "Confirm your address for Postil", text)
    return _deliver(run, server, subscription.address, subscription.token, message)


def _deliver(
    run: Run, server: MailServer, address: str, token: str, message: EmailMessage
) -> timedelta | None:
    row = EmailSubscription.token == token
    return deliver(run, lambda: smtp.send(server, address, message), EmailSubscription, row)


send_note = JobKind("email_note", _send_note)
send_confirmation = JobKind("email_confirmation", _send_confirmation)
