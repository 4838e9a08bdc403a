from dataclasses import dataclass, field
from typing import Any

from postil.papers.matcher import Change
from postil.papers.version import storable

MAX_SKIPPED_LISTED = 100_000


@dataclass
class Report:
    """Each record of a file counts once, as added, merged, unchanged or skipped."""

    added: int = 0
    merged: int = 0
    unchanged: int = 0
    skipped: list[dict[str, str]] = field(default_factory=list)
    skipped_count: int = 0
    doubtful: int = 0  # pairs sent to review
    notes: int = 0
    # Notes and tags that were left out, because no account was named for them.
    unowned: int = 0

    def count(self, change: Change) -> None:
        setattr(self, change, getattr(self, change) + 1)

    def skip(self, where: str, reason: str) -> None:
        self.skipped_count += 1
        if len(self.skipped) < MAX_SKIPPED_LISTED:
            self.skipped.append({"where": storable(where), "reason": storable(reason)})

    def as_json(self, most_skipped: int = MAX_SKIPPED_LISTED) -> dict[str, Any]:
        return vars(self) | {"skipped": self.skipped[:most_skipped]}
