"""Which of a list's papers is which of Zotero's items."""

from collections.abc import Iterable
from datetime import datetime

from sqlalchemy import select

from postil.core.db import db
from postil.core.sql import rows_where_in
from postil.models.lists import Entry
from postil.models.papers import ANYONE, PaperAlias
from postil.models.zotero import LinkedItem, ZoteroLink


def items_with(link_id: str, keys: Iterable[str]) -> list[LinkedItem]:
    query = select(LinkedItem).where(LinkedItem.link_id == link_id)
    return [item for (item,) in rows_where_in(query, LinkedItem.key, keys)]


class Pairs:
    """A merged paper is followed through its alias, so undoing the merge needs no repair."""

    def __init__(self, link: ZoteroLink) -> None:
        entries = select(Entry.paper_id, Entry.created_at).where(Entry.list_id == link.list_id)
        ordered = db.session.execute(entries.order_by(Entry.position, Entry.paper_id))
        self._listed: dict[str, datetime] = {row.paper_id: row.created_at for row in ordered}
        items = select(LinkedItem.key, LinkedItem.paper_id, LinkedItem.state)
        self._items = db.session.execute(items.where(LinkedItem.link_id == link.id)).all()
        aliases = select(PaperAlias.alias, PaperAlias.paper_id).where(
            PaperAlias.account_id.in_((ANYONE, link.account_id))
        )
        unlisted = {item.paper_id for item in self._items} - self._listed.keys()
        merged = rows_where_in(aliases, PaperAlias.alias, unlisted)
        self._merged: dict[str, str] = {row.alias: row.paper_id for row in merged}

    def unsent(self) -> dict[str, datetime]:
        """The papers that Zotero has not had, in the list's order, and when each was added."""
        paired = {self._merged.get(item.paper_id, item.paper_id) for item in self._items}
        return {one: added for one, added in self._listed.items() if one not in paired}

    def on_neither_side(self) -> list[tuple[str, str]]:
        """Each item's key, with its paper's id."""
        return [
            (key, paper_id)
            for key, paper_id, state in self._items
            if state in ("left", "refused")
            and self._merged.get(paper_id, paper_id) not in self._listed
        ]
