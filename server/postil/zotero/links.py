"""Linking a list to a collection, and what its members see of the link."""

from typing import Any

from sqlalchemy import delete, select

from postil import access
from postil.changes.log import touch
from postil.core.db import db, writing
from postil.core.errors import ConflictError, ForbiddenError, NotFoundError
from postil.core.ids import new_id
from postil.models.accounts import Account
from postil.models.lists import ReadingList
from postil.models.zotero import LinkedItem, ZoteroKey, ZoteroLink
from postil.sources.errors import RefusedError
from postil.sources.zotero import ZoteroClient, object_key
from postil.zotero import keys
from postil.zotero.pairs import Pairs

LINKS_PER_ACCOUNT = 50


def link_list(account: Account, list_id: str, library_id: str, collection: str | None) -> None:
    """With no collection, it makes one that has the list's name."""
    name = _linkable(account, list_id).name
    library = keys.library_of(account, library_id)
    client = keys.client_for(keys.key_of(account.id))
    if collection is None:
        collection = _new_collection(client, library_id, name)
    else:
        reply = client.collection(library_id, collection)
        if reply is None or (found := keys.collection_from(reply)).in_bin:
            raise NotFoundError("There is no such collection in that Zotero library.")
        name = found.name
    with writing():
        touch(_linkable(account, list_id).space_id, "list", [list_id])
        link = ZoteroLink(
            id=new_id(),
            list_id=list_id,
            account_id=keys.key_of(account.id).account_id,
            library=library_id,
            library_name=library.name,
            collection=collection,
            collection_name=name,
        )
        db.session.add(link)
        keys.start_round(link)


def _linkable(account: Account, list_id: str) -> ReadingList:
    reading_list = access.reading_list(account, list_id, "editor")
    if _link_of(list_id):
        raise ConflictError("This list is linked to a collection already. Unlink it first.")
    if len(keys.links_by(account)) >= LINKS_PER_ACCOUNT:
        raise ConflictError(f"You can link at most {LINKS_PER_ACCOUNT} lists to Zotero.", "full")
    return reading_list


def _new_collection(client: ZoteroClient, library_id: str, name: str) -> str:
    key = object_key(new_id())
    try:
        (refusal,) = client.write(
            library_id, "collections", [{"key": key, "version": 0, "name": name}]
        )
    except RefusedError as error:
        if error.http_status == 403:
            raise ForbiddenError("Your key to Zotero may not write to that library.") from None
        raise
    # 412 says that it exists: an attempt got through, and its reply did not.
    if refusal and refusal.status != 412:
        raise ConflictError(f"Zotero would not make the collection: {refusal.message}")
    return key


def unlink_list(account: Account, list_id: str) -> None:
    """Both sides keep all that they have."""
    with writing():
        access.reading_list(account, list_id, "editor")
        if link := _link_of(list_id):
            keys.remove_link(link)


def sync_now(account: Account, list_id: str) -> None:
    """It also tries again whatever Zotero has refused."""
    with writing():
        access.reading_list(account, list_id, "editor")
        link = _link_of(list_id)
        if link is None:
            raise NotFoundError("This list is not linked to Zotero.")
        if link.account_id == account.id:
            link.suspended, link.problems = False, []
            refused = delete(LinkedItem).filter_by(link_id=link.id, state="refused")
            db.session.execute(refused)
            keys.key_of(account.id).refused = False
        keys.start_round(link)


def status_of(account: Account, list_id: str) -> dict[str, Any] | None:
    access.reading_list(account, list_id)
    link = _link_of(list_id)
    if link is None:
        return None
    shown = ("library", "library_name", "collection", "collection_name", "account_id")
    state = ("syncing", "read_only", "synced_at", "error", "error_code")
    return {name: getattr(link, name) for name in (*shown, *state)} | {
        "account_name": db.session.get_one(Account, link.account_id).name,
        "to_read": len(link.waiting_keys),
        "to_send": len(Pairs(link).unsent()),
        # They quote notes and name items that are not on the list.
        "problems": link.problems if link.account_id == account.id else [],
    }


def overview_for(account: Account) -> dict[str, Any]:
    """The account's key, without the secret, and the lists that use it."""
    key = db.session.get(ZoteroKey, account.id)
    visible = select(ReadingList.id, ReadingList.name).where(access.list_is_visible(account))
    linked = visible.join(ZoteroLink).where(ZoteroLink.account_id == account.id)
    return {
        "username": key and key.username,
        "refused": bool(key and key.refused),
        "lists": db.session.execute(linked.order_by(ReadingList.name)).all(),
    }


def _link_of(list_id: str) -> ZoteroLink | None:
    return db.session.scalar(select(ZoteroLink).where(ZoteroLink.list_id == list_id))
