"""An account's e-mail address, and what it has asked to get there."""

from datetime import timedelta
from secrets import compare_digest
from typing import Any

from sqlalchemy import delete, select

from postil.accounts.rates import Rate
from postil.core.db import db, writing
from postil.core.errors import ForbiddenError, NotFoundError
from postil.core.ids import new_secret
from postil.core.settings import current_settings
from postil.jobs import queue
from postil.models.accounts import Account
from postil.models.notifications import EmailSubscription
from postil.notifications.emails import send_confirmation

# Or Postil could be used to fill a stranger's mailbox.
_CONFIRMATIONS = Rate("confirmation e-mails", 5, timedelta(hours=1))


def subscription_of(account: Account) -> dict[str, Any]:
    return {
        "available": current_settings().mail_server is not None,
        "subscription": db.session.get(EmailSubscription, account.id),
    }


def set_address(account: Account, address: str) -> None:
    """Nothing but a link is sent there until the account has opened that link."""
    if current_settings().mail_server is None:
        raise ForbiddenError("This server's admin has not set up e-mail.", "email_off")
    for who in (account.id, address.lower()):
        _CONFIRMATIONS.spend(who)
    with writing():
        found = db.session.get(EmailSubscription, account.id)
        subscription = found or EmailSubscription(account_id=account.id)
        if subscription.address != address:
            subscription.address, subscription.token = address, new_secret()
            subscription.confirmed = False
        subscription.suspended, subscription.error = False, None
        db.session.add(subscription)
        queue.add(send_confirmation.name, [account.id])


def confirm(account: Account, token: str) -> None:
    """It takes the account too, so whoever gets the link by a typing slip cannot use it."""
    with writing():
        found = db.session.get(EmailSubscription, account.id)
        if found is None or not compare_digest(found.token, token):
            raise NotFoundError("This link is for another account, or for an earlier address.")
        found.confirmed = True


def change(account: Account, **switches: bool) -> None:
    with writing():
        subscription = db.session.get(EmailSubscription, account.id)
        if subscription is None:
            raise NotFoundError("You have given no e-mail address.")
        for name, value in switches.items():
            setattr(subscription, name, value)


def remove(account: Account) -> None:
    with writing():
        db.session.execute(delete(EmailSubscription).filter_by(account_id=account.id))


def unsubscribe(token: str) -> None:
    """An unknown token is no error: its address gets nothing any more either."""
    subscribed = EmailSubscription.mentions | EmailSubscription.replies
    found = select(EmailSubscription).where(EmailSubscription.token == token, subscribed)
    if db.session.scalar(found):  # Anyone may call this, so it takes the lock only if it must.
        with writing():
            if subscription := db.session.scalar(found):
                subscription.mentions = subscription.replies = False
