"""Spaces' own records follow a paper into a merge, and back out of it."""

from dataclasses import replace
from typing import Any

from postil.papers.drafts import Draft
from postil.papers.space_records import VERSION_LISTS, SpaceDraft


def move_records(source: Draft, target: Draft, only: str | None = None) -> dict[str, Any]:
    """Where a space has both, the target's key and edits stay. Returns, as JSON and with no text
    of the records, what `move_records_back` needs."""
    moved: dict[str, Any] = {}
    for space_id in [one for one in source.records if only in (None, one)]:
        ours, theirs = source.records.pop(space_id), target.records.get(space_id)
        moved[space_id] = {"versions": [one.id for one in ours.all_versions]}
        if theirs is None:
            target.records[space_id] = ours
            continue
        moved[space_id] |= {
            "edit": sorted(ours.edit.keys() - theirs.edit.keys()),
            "citation_key": ours.citation_key,
            "seen_keys": [key for key in ours.seen_keys if key not in theirs.seen_keys],
        }
        target.records[space_id] = replace(
            theirs,
            fetched=[*ours.fetched, *theirs.fetched],
            versions=[*ours.versions, *theirs.versions],
            copied=[*theirs.copied, *ours.copied],
            merged=[*ours.merged, *theirs.merged],
            edit=ours.edit | theirs.edit,
            citation_key=theirs.citation_key or ours.citation_key,
            seen_keys=[*theirs.seen_keys, *moved[space_id]["seen_keys"]],
        )
    return moved


def move_records_back(moved: dict[str, Any], kept: Draft, restored: Draft) -> None:
    for space_id, parts in moved.items():
        if record := kept.records.pop(space_id, None):
            if "edit" in parts:
                kept.records[space_id], record = split_record(record, **parts)
            restored.records[space_id] = record


def split_record(
    record: SpaceDraft,
    versions: list[str],
    edit: list[str],
    citation_key: str | None,
    seen_keys: list[str],
) -> tuple[SpaceDraft, SpaceDraft]:
    """What stays, and what leaves: the versions with these ids, these edits and these keys."""

    def side(*, leaves: bool) -> SpaceDraft:
        lists: dict[str, Any] = {
            name: [one for one in getattr(record, name) if (one.id in versions) == leaves]
            for name in VERSION_LISTS
        }
        staying_key = None if record.citation_key in seen_keys else record.citation_key
        return replace(
            record,
            **lists,
            edit={name: one for name, one in record.edit.items() if (name in edit) == leaves},
            citation_key=citation_key if leaves else staying_key,
            seen_keys=[key for key in record.seen_keys if (key in seen_keys) == leaves],
        )

    return side(leaves=False), side(leaves=True)
