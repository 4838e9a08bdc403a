"""An account's key to Zotero, and the libraries and collections that it opens."""

from datetime import timedelta
from typing import NamedTuple

from sqlalchemy import select

from postil.accounts.rates import Rate
from postil.changes.log import touch
from postil.core.db import db, writing
from postil.core.encryption import UndecryptableError, decrypt, encrypt
from postil.core.errors import ConflictError, InvalidError, NotFoundError
from postil.core.limits import NAME_CHARACTERS
from postil.formats.zotero.library import ZoteroCollection, ZoteroLibrary
from postil.jobs import queue
from postil.models.accounts import Account
from postil.models.lists import ReadingList
from postil.models.zotero import SYNC_JOB, ZoteroKey, ZoteroLink
from postil.records.record import ListRecord
from postil.records.values import Json, line_of, object_of, text_of
from postil.sources.client import FOR_A_CLICK, Patience
from postil.sources.zotero import ZoteroClient

REQUESTS = Rate("requests to Zotero", 60, timedelta(minutes=5))


class KeyNeededError(ConflictError):
    code = "zotero_key"


class RefusedKeyError(KeyNeededError):
    def __init__(self) -> None:
        super().__init__("Zotero no longer accepts the key. It may have been revoked.")


class Library(NamedTuple):
    id: str
    name: str
    writable: bool
    has_notes: bool


def key_of(account_id: str) -> ZoteroKey:
    key = db.session.get(ZoteroKey, account_id)
    if key is None:
        raise KeyNeededError("Postil has no key to Zotero yet.")
    return key


def client_for(key: ZoteroKey, patience: Patience = FOR_A_CLICK) -> ZoteroClient:
    try:
        return ZoteroClient(decrypt(key.encrypted), patience)
    except UndecryptableError:
        message = "The key to Zotero was stored under an encryption key that this server lacks."
        raise KeyNeededError(message) from None


def links_by(account: Account) -> list[ZoteroLink]:
    own = select(ZoteroLink).where(ZoteroLink.account_id == account.id)
    return list(db.session.scalars(own.order_by(ZoteroLink.collection_name)))


def save_key(account: Account, secret: str) -> None:
    """The new key may see more than the old one, so each link is read anew."""
    client = ZoteroClient(secret)
    REQUESTS.spend(account.id)
    owner = client.key_owner()
    if owner is None:
        raise InvalidError("Zotero does not know this key. Copy it again, or make a new one.")
    names = {"user_id": text_of(owner["userID"]), "username": name_of(owner.get("username"))}
    encrypted = encrypt(secret)
    with writing():
        db.session.merge(
            ZoteroKey(account_id=account.id, encrypted=encrypted, refused=False, **names)
        )
        for link in links_by(account):
            link.version, link.next_version, link.waiting_keys = 0, 0, []
            start_round(link)


def delete_key(account: Account) -> None:
    with writing():
        for link in links_by(account):
            remove_link(link)
        if key := db.session.get(ZoteroKey, account.id):
            db.session.delete(key)


def start_round(link: ZoteroLink) -> None:
    link.syncing, link.read_only, link.error, link.error_code = True, False, None, None
    queue.add(SYNC_JOB, [link.id])


def remove_link(link: ZoteroLink) -> None:
    queue.cancel(SYNC_JOB, [link.id])
    touch(db.session.get_one(ReadingList, link.list_id).space_id, "list", [link.list_id])
    db.session.delete(link)


def libraries_of(account: Account) -> list[Library]:
    """Asked each time, since a key's rights can be changed on Zotero's site."""
    client = client_for(key_of(account.id))
    REQUESTS.spend(account.id)
    owner = client.key_owner()
    if owner is None:
        raise RefusedKeyError
    user_id, rights = text_of(owner["userID"]), object_of(owner.get("access"))
    own, in_groups = object_of(rights.get("user")), object_of(rights.get("groups"))
    libraries = []
    if own.get("library"):
        can = bool(own.get("write")), bool(own.get("notes"))
        libraries.append(Library(f"users/{user_id}", "My Library", *can))
    for group in client.groups(user_id) if in_groups else ():
        group_id = text_of(group.get("id"))
        granted = [object_of(in_groups.get(name)) for name in (group_id, "all")]
        if group_id.isdecimal() and any(one.get("library") for one in granted):
            name = name_of(object_of(group.get("data")).get("name"))
            writable = any(one.get("write") for one in granted)
            libraries.append(Library(f"groups/{group_id}", name, writable, has_notes=True))
    return libraries


def library_of(account: Account, library_id: str) -> Library:
    found = next((one for one in libraries_of(account) if one.id == library_id), None)
    if found is None:
        raise NotFoundError("Your key to Zotero opens no such library.")
    return found


def collections_in(account: Account, library_id: str) -> list[dict[str, str]]:
    """Each with its path, in the order of a tree. Those in the bin are left out."""
    library_of(account, library_id)
    library = ZoteroLibrary()
    for one in client_for(key_of(account.id)).collections(library_id):
        library.collections[text_of(one.get("key"))] = collection_from(one)
    paths = {key: one.name for key, one in library.lists().items() if isinstance(one, ListRecord)}
    ordered = sorted(paths, key=lambda key: paths[key].casefold().split(" / "))
    return [{"key": key, "path": paths[key]} for key in ordered]


def collection_from(reply: Json) -> ZoteroCollection:
    data = object_of(reply.get("data"))
    parent = text_of(data.get("parentCollection")) or None
    return ZoteroCollection(name_of(data.get("name")), parent, bool(data.get("deleted")))


def name_of(value: object) -> str:
    return line_of(value)[:NAME_CHARACTERS]
