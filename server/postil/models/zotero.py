from datetime import datetime, timedelta
from typing import Literal

from sqlalchemy import ForeignKey, String
from sqlalchemy.orm import Mapped, mapped_column

from postil.core.db import Model
from postil.core.ids import new_id

# The job that syncs a link. Its key is the link's id.
SYNC_JOB = "sync_zotero"
# Postil deletes nothing in Zotero, so a new entry waits in case it is undone.
TIME_TO_UNDO = timedelta(seconds=20)

# "sent": Postil put it in the collection, and has yet to read its notes.
# "left": it has left the collection. "refused": Zotero would not take the paper.
ItemState = Literal["sent", "read", "left", "refused"]


class ZoteroKey(Model):
    """An account's key to Zotero's Web API."""

    __tablename__ = "zotero_keys"

    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"), primary_key=True)
    encrypted: Mapped[str]
    user_id: Mapped[str]
    username: Mapped[str]
    # Zotero has turned it down, so no job tries it again.
    refused: Mapped[bool] = mapped_column(default=False)


class ZoteroLink(Model):
    """A list's link to a collection. It syncs with the key and the rights of `account_id`."""

    __tablename__ = "zotero_links"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    list_id: Mapped[str] = mapped_column(ForeignKey("lists.id", ondelete="CASCADE"), unique=True)
    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"), index=True)
    library: Mapped[str]  # "users/ID" or "groups/ID"
    library_name: Mapped[str]
    collection: Mapped[str]
    collection_name: Mapped[str]
    # The library's version up to which all has been read. It becomes `next_version` once the
    # items in `waiting_keys` have been, so an interrupted round goes on where it stopped.
    version: Mapped[int] = mapped_column(default=0)
    next_version: Mapped[int] = mapped_column(default=0)
    waiting_keys: Mapped[list[str]] = mapped_column(default=list)
    syncing: Mapped[bool] = mapped_column(default=True)
    read_only: Mapped[bool] = mapped_column(default=False)
    suspended: Mapped[bool] = mapped_column(default=False)
    synced_at: Mapped[datetime | None]
    error: Mapped[str | None]
    error_code: Mapped[str | None]
    # The latest things that did not travel, each with "where" and "reason".
    problems: Mapped[list[dict[str, str]]] = mapped_column(default=list)


class LinkedItem(Model):
    """Pairs an item with a list's paper, so that what one side removes is not sent back to it."""

    __tablename__ = "zotero_items"

    link_id: Mapped[str] = mapped_column(
        ForeignKey("zotero_links.id", ondelete="CASCADE"), primary_key=True
    )
    key: Mapped[str] = mapped_column(primary_key=True)
    # No foreign key: it must not keep an unused paper from being deleted.
    paper_id: Mapped[str] = mapped_column(primary_key=True)
    state: Mapped[ItemState] = mapped_column(String)
