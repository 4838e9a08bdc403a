"""What e-mail and chat have in common: when a message is sent, and when it is tried again."""

from collections.abc import Callable
from datetime import timedelta

from sqlalchemy import ColumnElement, update

from postil.core.db import db, writing
from postil.core.errors import InvalidError
from postil.jobs.runner import Run
from postil.models.notifications import EmailSubscription, TeamChat

# Time to mend a slip or to undo, and for several additions to become one post.
DELAY = timedelta(minutes=1)
MOST_ATTEMPTS = 28  # about a day, at the queue's intervals


class DeliveryError(InvalidError):
    """Its message is shown to the person and to the admin, so it names no address."""

    code = "not_delivered"

    def __init__(
        self, message: str, *, is_final: bool = False, wait: timedelta | None = None
    ) -> None:
        super().__init__(message)
        self.is_final, self.wait = is_final, wait


def deliver(
    run: Run,
    send: Callable[[], None],
    model: type[EmailSubscription | TeamChat],
    row: ColumnElement[bool],
) -> timedelta | None:
    """Keeps the outcome in the row, where settings show it. Returns or raises as a job must."""
    db.session.rollback()  # Sending can be slow, and must hold no connection.
    failure = None
    try:
        send()
    except DeliveryError as error:
        failure = error
    with writing():
        db.session.execute(update(model).where(row).values(error=failure and failure.message))
    if failure is None or failure.is_final or run.attempt >= MOST_ATTEMPTS:
        return None
    if failure.wait:
        return failure.wait
    raise failure
