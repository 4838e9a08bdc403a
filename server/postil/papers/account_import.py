"""Papers that an account brings from another server, each with all its versions."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace

from postil.core.ids import new_id
from postil.models.accounts import Account
from postil.papers.drafts import Draft
from postil.papers.edits import Edit
from postil.papers.fingerprint import Fingerprint
from postil.papers.matcher import IdentityMatch, choose_for
from postil.papers.saving import SavePlan, SavePlanner


@dataclass(frozen=True)
class ImportedPaper:
    shown: Fingerprint  # as its account saw and cited it
    versions: Sequence[Fingerprint]  # best last, and none where `shown` is the only one
    other_keys: Sequence[str]
    edit: Edit

    @property
    def records(self) -> list[Fingerprint]:
        return [self.shown, *self.versions]


class _Planner(SavePlanner):
    def receive(self, imported: ImportedPaper) -> None:
        found, matches = self._find(imported)
        claims = [self._claim(one, found, matches) for one in imported.versions or [imported.shown]]
        draft = found or Draft(new_id(), [])
        changes = [self.add_version(draft, claim) for claim in claims]
        # The version that led there, such as a catalogue's, need not lead here.
        shown = replace(self._claim(imported.shown, found, matches), citation_key=None)
        if not (found or imported.edit) and shown.adds_to(draft.view_in(self._account.id).shown):
            self.add_version(draft, shown)
        changes.append(self._keep_own(draft, imported))
        self._settle(draft, changed=any(changes))

    def _find(self, imported: ImportedPaper) -> tuple[Draft | None, list[IdentityMatch]]:
        """An export names a paper once. So two that look alike were told apart, and stay so."""
        seen: list[IdentityMatch] = []
        for record in imported.records:
            matches = [
                match
                for match in self._matches(record)
                if match.draft.catalogue or not self._matcher.is_from_this_file(match.draft)
            ]
            seen += matches
            if draft := choose_for(self._account, record, matches):
                return draft, seen
        return None, seen

    def _keep_own(self, draft: Draft, imported: ImportedPaper) -> bool:
        """A key or an edit that the account already has here stays."""
        before, key = self._own(draft), imported.shown.record.citation_key
        seen = dict.fromkeys(filter(None, [*before.seen_keys, key, *imported.other_keys]))
        after = replace(
            before,
            citation_key=before.citation_key or key,
            seen_keys=[*seen],
            edit=imported.edit | before.edit,
        )
        if after != before:
            self._set_own(draft, after)
        return after != before


def plan_imported_papers(
    account: Account,
    imported_papers: Sequence[ImportedPaper],
    known: Iterable[Draft],
    from_this_file: Container[str],
) -> SavePlan:
    planner = _Planner(account, known, from_this_file)
    for imported in imported_papers:
        planner.receive(imported)
    return planner.plan
