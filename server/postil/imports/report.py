"""What an import did, and everything that it left out."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any, Literal

from postil.formats.decoding import Encoding
from postil.papers.matcher import Change
from postil.papers.version import storable

MAX_SKIPPED_LISTED = 100_000
MAX_UNUSED_LISTED = 300
OTHER_FIELDS = "(other fields)"

# "removed": an earlier import gave it, and it has been removed in Postil since, so it stays out.
Result = Literal["added", "updated", "unchanged", "removed", "left_out"]


@dataclass
class Report:
    """Each paper of a file counts once, as added, merged, unchanged or skipped."""

    added: int = 0
    merged: int = 0
    unchanged: int = 0
    skipped: list[dict[str, str]] = field(default_factory=list)
    skipped_count: int = 0
    doubtful: int = 0  # pairs sent to review
    # Notes and tags that were left out, because no account was named for them.
    unowned: int = 0
    # Everything but papers, by a plural such as "tags" and then by what became of it.
    kinds: dict[str, dict[Result, int]] = field(default_factory=dict)
    # Records that came in without some part.
    warnings: list[dict[str, str]] = field(default_factory=list)
    warning_count: int = 0
    # Each column or field that was not used, with the number of records that have a value in it.
    unused: dict[str, int] = field(default_factory=dict)
    encodings: list[dict[str, Any]] = field(default_factory=list)

    @property
    def notes(self) -> int:
        return sum(self.kinds.get(kind, {}).get("added", 0) for kind in ("notes", "highlights"))

    def count(self, change: Change) -> None:
        setattr(self, change, getattr(self, change) + 1)

    def count_kind(self, kind: str, result: Result, number: int = 1) -> None:
        if number:
            counts = self.kinds.setdefault(kind, {})
            counts[result] = counts.get(result, 0) + number

    def skip(self, where: str, reason: str) -> None:
        self.skipped_count += 1
        _list(self.skipped, where, reason)

    def warn(self, where: str, reason: str) -> None:
        self.warning_count += 1
        _list(self.warnings, where, reason)

    def count_unused(self, names: Iterable[str]) -> None:
        for name in names:
            name = storable(name[:100])
            if name not in self.unused and len(self.unused) >= MAX_UNUSED_LISTED:
                name = OTHER_FIELDS
            self.unused[name] = self.unused.get(name, 0) + 1

    def name_encoding(self, file: str, encoding: Encoding) -> None:
        examples = [storable(word) for word in encoding.examples]
        self.encodings.append(
            {"file": storable(file), "encoding": encoding.name, "examples": examples}
        )

    def as_json(self, most_skipped: int = MAX_SKIPPED_LISTED) -> dict[str, Any]:
        return vars(self) | {
            "notes": self.notes,
            "skipped": self.skipped[:most_skipped],
            "warnings": self.warnings[:most_skipped],
        }


def _list(listed: list[dict[str, str]], where: str, reason: str) -> None:
    if len(listed) < MAX_SKIPPED_LISTED:
        listed.append({"where": storable(where), "reason": storable(reason)})
