"""Reading lists. What is on them is in `entries`."""

from sqlalchemy import func, select

from postil import access
from postil.changes.log import touch
from postil.core.db import db, now, writing
from postil.core.errors import ConflictError
from postil.lists import statuses
from postil.lists.texts import edited
from postil.models.accounts import Account
from postil.models.lists import Entry, ReadingList

LISTS_PER_SPACE = 1000


def lists_of(account: Account, team_id: str | None, binned: bool) -> list[ReadingList]:
    """In all the account's spaces, unless a team is named."""
    query = select(ReadingList).where(ReadingList.space_id.in_(access.spaces_of(account)))
    if team_id is not None:
        access.team_membership(account, team_id)
        query = query.where(ReadingList.space_id == team_id)
    live = ReadingList.deleted_at.is_(None)
    query = query.where(~live if binned else live)
    return list(db.session.scalars(query.order_by(ReadingList.created_at, ReadingList.id)))


def sizes_of(lists: list[ReadingList]) -> dict[str, int]:
    sizes = {reading_list.id: 0 for reading_list in lists}
    counts = select(Entry.list_id, func.count()).where(Entry.list_id.in_(sizes))
    for list_id, size in db.session.execute(counts.group_by(Entry.list_id)):
        sizes[list_id] = size
    return sizes


def create_list(
    account: Account, list_id: str, space_id: str, name: str, description: str = ""
) -> ReadingList:
    with writing():
        access.require_role(account, space_id, "editor")
        if db.session.get(ReadingList, list_id) is not None:
            raise ConflictError("A list with this id exists already.", "exists")
        siblings = select(func.count()).where(ReadingList.space_id == space_id)
        if db.session.execute(siblings).scalar_one() >= LISTS_PER_SPACE:
            raise ConflictError(
                f"A person or a team can have {LISTS_PER_SPACE:,} lists, the bin included.", "full"
            )
        created = ReadingList(
            id=list_id, space_id=space_id, name=name, description=description, created_by=account.id
        )
        db.session.add(created)
        touch(space_id, "list", [list_id])
    return created


def editable_list(account: Account, list_id: str) -> ReadingList:
    """A device that was offline may edit a list that someone has since put in the bin."""
    return access.reading_list(account, list_id, "editor", binned=True)


def edit_list(
    account: Account,
    list_id: str,
    name: str | None = None,
    description: str | None = None,
    base_description: str | None = None,
) -> None:
    with writing():
        reading_list = editable_list(account, list_id)
        if name is not None:
            reading_list.name = name
        if description is not None:
            reading_list.description = edited(
                reading_list.description, description, base_description
            )
        revive(reading_list)
        touch(reading_list.space_id, "list", [list_id])


def delete_list(
    account: Account,
    list_id: str,
    base_description: str | None = None,
    seen_remarks: list[str] | None = None,
) -> None:
    """Puts it in the bin. Given the texts that the deleter saw, a list with any other stays."""
    with writing():
        reading_list = editable_list(account, list_id)
        if base_description is not None and reading_list.description not in ("", base_description):
            return
        remarks = select(Entry.remark).where(Entry.list_id == list_id, Entry.remark != "")
        if seen_remarks is not None and set(db.session.scalars(remarks)) - set(seen_remarks):
            return
        if reading_list.deleted_at is None:
            statuses.papers_changed(reading_list.space_id, paper_ids_on(reading_list))
            reading_list.deleted_at = now()
            touch(reading_list.space_id, "list", [list_id])


def restore_list(account: Account, list_id: str) -> None:
    with writing():
        revive(editable_list(account, list_id))


def revive(reading_list: ReadingList) -> None:
    """Takes a list out of the bin, on request or because an edit beats a concurrent delete."""
    if reading_list.deleted_at is not None:
        reading_list.deleted_at = None
        touch(reading_list.space_id, "list", [reading_list.id])
        statuses.papers_changed(reading_list.space_id, paper_ids_on(reading_list))


def paper_ids_on(reading_list: ReadingList) -> list[str]:
    return list(db.session.scalars(select(Entry.paper_id).where(Entry.list_id == reading_list.id)))
