"""What each step of a sync works with."""

from collections.abc import Iterable

from postil import access
from postil.core.db import db
from postil.core.errors import ForbiddenError
from postil.formats.zotero.library import ZoteroItem, ZoteroLibrary
from postil.models.accounts import Account
from postil.models.lists import ReadingList
from postil.models.zotero import ZoteroLink
from postil.records.values import Json, object_of, text_of
from postil.sources.zotero import FOR_A_SYNC
from postil.zotero import keys

PROBLEMS_KEPT = 50


class NotLinkedError(Exception):
    """The list has been unlinked, or is in the bin."""


def usable_link(link_id: str) -> ZoteroLink:
    link = db.session.get(ZoteroLink, link_id, populate_existing=True)
    reading_list = db.session.get(ReadingList, link.list_id) if link else None
    if link is None or reading_list is None or reading_list.deleted_at:
        raise NotLinkedError
    account = db.session.get_one(Account, link.account_id)
    if account.disabled or not access.has_role(account, reading_list.space_id, "editor"):
        raise ForbiddenError(
            f"{account.name}, who linked this list, can no longer edit it. Unlink it, and link it"
            " again with your own key."
        )
    if link.suspended:
        raise ForbiddenError(
            "The server was restored from a backup, and cannot tell whether this list had been"
            f" unlinked since. {account.name} can resume it with Sync now.",
            "suspended",
        )
    return link


class SyncContext:
    """A request takes time, so a step asks for `link()` again before it changes either side."""

    def __init__(self, link_id: str) -> None:
        link = usable_link(link_id)
        key = keys.key_of(link.account_id)
        if key.refused:
            raise keys.RefusedKeyError
        self.link_id, self.list_id = link_id, link.list_id
        self.library, self.collection = link.library, link.collection
        self.account = db.session.get_one(Account, link.account_id)
        self.space_id = db.session.get_one(ReadingList, link.list_id).space_id
        self.encrypted_key, self._user_id = key.encrypted, key.user_id
        self.client = keys.client_for(key, FOR_A_SYNC)

    def link(self) -> ZoteroLink:
        return usable_link(self.link_id)

    def library_of(self, replies: Iterable[Json]) -> ZoteroLibrary:
        kind, _, number = self.library.partition("/")
        items = [self._item(reply) for reply in replies]
        return ZoteroLibrary(number if kind == "groups" else None, items=items)

    def _item(self, reply: Json) -> ZoteroItem:
        item = ZoteroItem(dict(object_of(reply.get("data"))))
        author = object_of(object_of(reply.get("meta")).get("createdByUser"))
        is_anothers = author and text_of(author.get("id")) != self._user_id
        if is_anothers and item.kind in ("note", "annotation"):
            name = item.data.get("annotationAuthorName") or author.get("name")
            item.data["annotationAuthorName"] = name or author.get("username")
        return item


def add_problems(link: ZoteroLink, problems: Iterable[dict[str, str]]) -> None:
    short = [{name: text[:500] for name, text in one.items()} for one in problems]
    if short:
        link.problems = [*short, *(one for one in link.problems if one not in short)][
            :PROBLEMS_KEPT
        ]
