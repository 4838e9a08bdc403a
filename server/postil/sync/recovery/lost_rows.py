"""A row as a device last saw it, and how it stands to the server's."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, Self

from marshmallow import EXCLUDE, Schema, ValidationError
from sqlalchemy import select, update

from postil import access
from postil.changes import checkpoints
from postil.changes.log import LINEAGE_LENGTH, touch
from postil.changes.mutation import Mutation
from postil.core.db import db
from postil.core.errors import InvalidError, PostilError
from postil.core.ids import derived_id
from postil.core.validation import describe
from postil.models.accounts import Account
from postil.models.papers import Paper
from postil.models.sync import Change
from postil.models.teams import Role
from postil.papers import mutations as paper_mutations

_CLAIM_FIELDS = ("title", "authors", "abstract", "venue", "year", "url", "pdf_url")


class RowSchema(Schema):
    """A device sends rows as it got them, with fields that recovery has no use for."""

    class Meta:
        unknown = EXCLUDE


def load(schema: type[Schema], row: dict[str, Any] | None) -> dict[str, Any]:
    try:
        loaded: dict[str, Any] = schema().load(row or {})
    except ValidationError as error:
        raise InvalidError(describe(error.messages)) from error
    return loaded


@dataclass(frozen=True, slots=True)
class LostRow:
    account: Account
    space_id: str
    kind: str
    id: str
    lineage: list[str]
    row: dict[str, Any] | None
    paper: dict[str, Any] | None = None
    reading_list: dict[str, Any] | None = None
    entry_lineages: Sequence[str] = ()

    def sender_is(self, role: Role) -> bool:
        """Whether the sender has at least this role in the row's space as it is now."""
        return access.has_role(self.account, self.space_id, role)

    def under(self, row_id: str) -> Self:
        """As another row, such as that of the paper into which its own was merged. Rows written
        together share checkpoints, so these are renamed lest one row pass for the other."""
        if row_id == self.id:
            return self
        lineage = [derived_id(name, self.id)[: len(name)] for name in self.lineage]
        return replace(self, id=row_id, lineage=lineage)

    def place_paper(self, paper_id: str) -> Paper:
        """The row's paper, which the restore may have lost too."""
        if found := access.find_paper(self.account, paper_id):
            return found
        if not (paper := self.paper):
            raise InvalidError("The paper that this belongs to is no longer known.", "paper_lost")
        claim = {name: paper[name] for name in _CLAIM_FIELDS if name in paper}
        self.do(
            paper_mutations.save_paper,
            id=paper_id,
            claim=claim | {"links": paper.get("identifiers", [])},
        )
        return access.paper(self.account, paper_id)

    def do(self, mutation: Mutation, /, **arguments: Any) -> None:
        mutation.apply(self.account, arguments)

    def attempt(self, mutation: Mutation, /, **arguments: Any) -> None:
        """For a detail whose refusal must not cost the rest of the row."""
        try:
            with db.session.begin_nested():
                self.do(mutation, **arguments)
        except PostilError as refusal:
            if refusal.status >= 500:
                raise


class LineageComparison:
    """Compares the lineages of the two copies of a row, before recovery changes it."""

    def __init__(self, lost: LostRow) -> None:
        self._lost = lost
        self._ours = self._stored()
        theirs = lost.lineage
        # Another device has already brought back this state, or a later one.
        self.seen = bool(theirs) and theirs[0] in self._ours
        # The device's copy descends from the server's, which has nothing to lose by it.
        self.ahead = not self._ours or self._ours[0] in theirs

    def adopt(self, *, outright: bool = False) -> None:
        """Records that the row now includes the device's state, for the next device to find.
        With `outright`, it is that state, whatever the server's was."""
        lost = self._lost
        touch(lost.space_id, lost.kind, [lost.id])
        lineage = lost.lineage
        if not (lineage and (self.ahead or outright)):
            lineage = [self._stored()[0], *lineage[: LINEAGE_LENGTH // 2], *self._ours]
        self._store(lineage)

    def keep_if_lost(self) -> None:
        """After a change that conflicts with nothing, lets a later copy still count as ahead."""
        if checkpoints.lost(self._ours[:1]):
            self._store(self._ours)

    def _stored(self) -> list[str]:
        return (db.session.scalar(select(Change.lineage).filter_by(**self._key)) or "").split()

    def _store(self, lineage: list[str]) -> None:
        text = "".join(f"{name} " for name in list(dict.fromkeys(lineage))[:LINEAGE_LENGTH])
        db.session.execute(update(Change).filter_by(**self._key).values(lineage=text))

    @property
    def _key(self) -> dict[str, str]:
        return {"space_id": self._lost.space_id, "kind": self._lost.kind, "row_id": self._lost.id}
