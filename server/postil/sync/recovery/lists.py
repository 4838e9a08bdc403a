"""Lists and entries. They are a team's common work, so any editor's device brings them back."""

from dataclasses import replace
from typing import Any

from marshmallow import fields
from sqlalchemy import select

from postil import access
from postil.core.db import db, now
from postil.core.ids import derived_id
from postil.core.validation import Id, Moment
from postil.lists import mutations as list_mutations
from postil.lists.entries import set_remark
from postil.models.lists import Entry, ReadingList
from postil.models.sync import Change
from postil.models.teams import Membership
from postil.sync.recovery.lost_rows import LineageComparison, LostRow, RowSchema, load


class LostListSchema(RowSchema):
    name = fields.String(required=True)
    description = fields.String(required=True)
    created_by = Id(required=True)
    created_at = Moment(required=True)
    deleted_at = Moment(load_default=None)


class LostEntrySchema(RowSchema):
    list_id = Id(required=True)
    paper_id = Id(required=True)
    position = fields.String(required=True)
    added_by = Id(required=True)
    remark = fields.String(required=True)
    remarked_by = fields.List(Id(), load_default=list)
    presenter_id = Id(load_default=None)
    date = fields.String(load_default=None)
    votes = fields.List(Id(), load_default=list)
    created_at = Moment(required=True)


def recover_list(lost: LostRow) -> None:
    row = None if lost.row is None else load(LostListSchema, lost.row)
    if not lost.sender_is("editor"):
        if row is None or row["created_by"] != lost.account.id:
            return
        lost = replace(lost, space_id=lost.account.id, id=_own_copy_id(lost, lost.id))
    comparison = LineageComparison(lost)
    if comparison.seen:
        return
    if row is not None:
        _put_list(lost, lost.id, row, ahead=comparison.ahead)
    binned = row is None or row["deleted_at"]
    if binned and comparison.ahead and _list_in_space(lost, lost.id) and _saw_every_remark(lost):
        lost.do(list_mutations.delete_list, id=lost.id)
    comparison.adopt()


def _saw_every_remark(lost: LostRow) -> bool:
    """A remark that was written since the restore beats the lost deletion of its list."""
    row_id = Entry.list_id + ":" + Entry.paper_id
    lineages = select(Change.lineage).select_from(Entry).join(Change, Change.row_id == row_id)
    remarked = lineages.where(Entry.list_id == lost.id, Entry.remark != "").where(
        Change.space_id == lost.space_id, Change.kind == "entry"
    )
    seen = set(lost.entry_lineages)
    return all(lineage.split()[0] in seen for lineage in db.session.scalars(remarked))


def _own_copy_id(lost: LostRow, list_id: str) -> str:
    return derived_id(list_id, lost.account.id)


def _list_in_space(lost: LostRow, list_id: str) -> ReadingList | None:
    found = db.session.get(ReadingList, list_id)
    return found if found and found.space_id == lost.space_id else None


def _put_list(lost: LostRow, list_id: str, row: dict[str, Any], *, ahead: bool) -> None:
    texts = {"name": row["name"], "description": row["description"]}
    if present := _list_in_space(lost, list_id):
        # Against an empty base, texts that went different ways are both kept.
        base = present.description if ahead else ""
        lost.do(list_mutations.edit_list, id=list_id, base_description=base, **texts)
        return
    lost.do(list_mutations.create_list, id=list_id, space_id=lost.space_id, **texts)
    access.reading_list(lost.account, list_id).created_at = min(row["created_at"], now())


def recover_entry(lost: LostRow) -> None:
    if lost.row is None:
        _recover_removal(lost)
        return
    me = lost.account.id
    # In the middle of a pull, a device may have an entry and not yet its list.
    unnamed = {"name": "Recovered list", "description": "", "created_by": me, "created_at": now()}
    row = load(LostEntrySchema, lost.row)
    home = load(LostListSchema, lost.reading_list) if lost.reading_list else unnamed
    if lost.sender_is("editor"):
        _put_entry(lost, row["list_id"], row, home)
    elif me in (row["added_by"], *row["remarked_by"], lost.reading_list and home["created_by"]):
        _put_entry(replace(lost, space_id=me), _own_copy_id(lost, row["list_id"]), row, home)
    if lost.sender_is("viewer"):
        _recover_vote(lost, row)


def _put_entry(lost: LostRow, list_id: str, row: dict[str, Any], home: dict[str, Any]) -> None:
    if LineageComparison(lost).seen:
        return
    paper_id = lost.place_paper(row["paper_id"]).id
    lost = lost.under(f"{list_id}:{paper_id}")
    comparison = LineageComparison(lost)
    if comparison.seen:
        return
    reading_list = _list_in_space(lost, list_id)
    binned = home.get("deleted_at") and (reading_list is None or reading_list.deleted_at)
    if reading_list is None:
        _put_list(lost, list_id, home, ahead=True)
    entry = db.session.get(Entry, (list_id, paper_id))
    writers = entry.remarked_by if entry else []
    which = {"list_id": list_id, "paper_id": paper_id}
    lost.do(list_mutations.add_entries, list_id=list_id, papers=[{"paper_id": paper_id}])
    base = entry.remark if entry and comparison.ahead else ""
    lost.do(
        list_mutations.edit_entry,
        **which,
        position=row["position"],
        remark=row["remark"],
        base_remark=base,
    )
    for detail in ("presenter_id", "date"):
        if row[detail] or comparison.ahead:
            lost.attempt(list_mutations.edit_entry, **which, **{detail: row[detail]})
    if placed := db.session.get(Entry, (list_id, paper_id)):
        _credit_remark(lost, placed, [*writers, *row["remarked_by"]])
        if entry is None:
            placed.created_at = min(row["created_at"], now())
    if binned:
        lost.do(list_mutations.delete_list, id=list_id)
    comparison.adopt()


def _credit_remark(lost: LostRow, entry: Entry, writers: list[str]) -> None:
    """The sender stands in for a writer whom the space no longer has."""
    members = select(Membership.account_id).filter_by(space_id=lost.space_id, active=True)
    present = set(db.session.scalars(members))
    credited = [writer if writer in present else lost.account.id for writer in writers]
    entry.remarked_by = []
    set_remark(entry, entry.remark, credited or [lost.account.id])


def _recover_vote(lost: LostRow, row: dict[str, Any]) -> None:
    """Each member's own device brings back their vote, since no one may cast another's."""
    paper = access.find_paper(lost.account, row["paper_id"])
    if paper is None or _list_in_space(lost, row["list_id"]) is None:
        return
    comparison = LineageComparison(replace(lost, id=f"{row['list_id']}:{paper.id}"))
    voted = lost.account.id in row["votes"]
    lost.do(list_mutations.vote, list_id=row["list_id"], paper_id=paper.id, voted=voted)
    comparison.keep_if_lost()


def _recover_removal(lost: LostRow) -> None:
    list_id, _, paper_id = lost.id.partition(":")
    if not lost.sender_is("editor"):
        return
    comparison = LineageComparison(lost)
    if comparison.seen:
        return
    entry = db.session.get(Entry, (list_id, paper_id)) if _list_in_space(lost, list_id) else None
    if entry and comparison.ahead:
        lost.do(list_mutations.remove_entries, list_id=list_id, paper_ids=[paper_id])
    comparison.adopt()
