"""What one space knows of a paper beyond what everybody does. See `models.papers.SpaceRecord`."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field, fields, replace
from functools import cached_property
from typing import Any

from sqlalchemy import Select, select

from postil.core.sql import rows_where_in
from postil.models.papers import SpaceRecord
from postil.papers.edits import Edit
from postil.papers.fingerprint import Fingerprint, fingerprints
from postil.papers.version import Version

MAX_VERSIONS = 50
VERSION_LISTS = ("fetched", "versions", "copied", "merged")


@dataclass(frozen=True)
class SpaceDraft:
    written_by: str
    fetched: list[Version] = field(default_factory=list)
    versions: list[Version] = field(default_factory=list)
    copied: list[Version] = field(default_factory=list)
    merged: list[Version] = field(default_factory=list)
    edit: Edit = field(default_factory=dict)
    citation_key: str | None = None
    seen_keys: list[str] = field(default_factory=list)
    parted: bool = False

    @property
    def all_versions(self) -> list[Version]:
        return [*self.fetched, *self.versions, *self.copied, *self.merged]

    @cached_property
    def prints(self) -> list[Fingerprint]:
        return fingerprints(self.all_versions)

    def with_version(self, version: Version) -> "SpaceDraft":
        """Older ones that say nothing more give way to it."""
        kept = [one for one in self.versions if one.corrected or one.adds_to(version)]
        return replace(self, versions=[*kept, version][-MAX_VERSIONS:])

    def columns(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in _FIELDS} | {
            name: [one.columns() for one in getattr(self, name)] for name in VERSION_LISTS
        }


_FIELDS = tuple(one.name for one in fields(SpaceDraft))
RECORDS = select(
    SpaceRecord.paper_id, SpaceRecord.space_id, *(getattr(SpaceRecord, name) for name in _FIELDS)
)


def records_of(
    paper_ids: Iterable[str], query: Select[Any] = RECORDS, **parameters: Any
) -> defaultdict[str, dict[str, SpaceDraft]]:
    """By paper, then by space. `query` is RECORDS with any conditions."""
    found: defaultdict[str, dict[str, SpaceDraft]] = defaultdict(dict)
    for paper_id, space_id, *values in rows_where_in(
        query, SpaceRecord.paper_id, paper_ids, **parameters
    ):
        columns = dict(zip(_FIELDS, values, strict=True))
        for name in VERSION_LISTS:
            columns[name] = [Version.from_columns(one) for one in columns[name]]
        found[paper_id][space_id] = SpaceDraft(**columns)
    return found
