from datetime import datetime
from typing import Literal

from sqlalchemy import ForeignKey, String
from sqlalchemy.orm import Mapped, mapped_column

from postil.core.db import Model, now

ChatService = Literal["slack", "discord", "mattermost", "matrix"]


class EmailSubscription(Model):
    """Where an account gets e-mail, and about what."""

    __tablename__ = "email_subscriptions"

    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"), primary_key=True)
    address: Mapped[str]
    # Sent only to this address. Not hashed: every message has it, and alone it only unsubscribes.
    token: Mapped[str] = mapped_column(unique=True)
    confirmed: Mapped[bool] = mapped_column(default=False)
    mentions: Mapped[bool] = mapped_column(default=True)
    replies: Mapped[bool] = mapped_column(default=True)
    suspended: Mapped[bool] = mapped_column(default=False)
    # Why the last message could not be sent.
    error: Mapped[str | None]


class TeamChat(Model):
    """The channel that a team posts to."""

    __tablename__ = "team_chats"

    space_id: Mapped[str] = mapped_column(ForeignKey("spaces.id"), primary_key=True)
    # The owner who chose the channel, or who last resumed it.
    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"))
    service: Mapped[ChatService] = mapped_column(String)
    host: Mapped[str]
    # The address, and for Matrix the room and the token, as encrypted JSON.
    encrypted: Mapped[str]
    time_zone: Mapped[str]
    additions: Mapped[bool] = mapped_column(default=True)
    talks: Mapped[bool] = mapped_column(default=True)
    # Entries that were made after this have yet to be posted.
    posted_through: Mapped[datetime] = mapped_column(default=now)
    # A digest of each talk in the last reminder, with its date and presenter.
    posted_talks: Mapped[list[str]] = mapped_column(default=list)
    suspended: Mapped[bool] = mapped_column(default=False)
    error: Mapped[str | None]
