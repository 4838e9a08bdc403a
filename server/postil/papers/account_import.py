"""Papers that an account brings from another server, each with all its versions."""

from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, replace

from postil.core.ids import new_id
from postil.models.accounts import Account
from postil.papers.drafts import Draft, fingerprints
from postil.papers.fingerprint import Fingerprint
from postil.papers.matcher import Match, choose_for
from postil.papers.saving import SavePlan, SavePlanner, for_the_record
from postil.papers.version import Version, combine


@dataclass(frozen=True)
class ImportedPaper:
    shown: Fingerprint  # as its account saw and cited it
    versions: Sequence[Fingerprint]  # oldest first, and none where `shown` is the only one
    other_keys: Sequence[str]

    @property
    def records(self) -> list[Fingerprint]:
        return [self.shown, *self.versions]


class _Planner(SavePlanner):
    def receive(self, imported: ImportedPaper) -> None:
        draft, matches = self._find(imported)
        claim = self._claim(imported.shown, draft, matches)
        versions = [one.record for one in imported.versions]
        if draft is None and versions:
            draft = Draft(new_id(), [], shared=bool(combine(versions).published_as))
        draft = draft or self._new_draft(imported.shown.record)
        grew = self._add_versions(draft, versions) or self._fill_gaps(draft, claim)
        changes = [grew, self._identify(draft, claim)]
        changes.append(self._keep_keys(draft, claim, imported.other_keys))
        self._settle(draft, changed=any(changes))

    def _find(self, imported: ImportedPaper) -> tuple[Draft | None, list[Match]]:
        """An export names a paper once. So two that look alike were told apart, and stay so."""
        seen: list[Match] = []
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

    def _add_versions(self, draft: Draft, versions: Sequence[Version]) -> bool:
        """Never to a paper that others read. They go first, so that what was here wins a tie."""
        if draft.catalogue or draft.held_by_others:
            return False
        present = draft.versions
        fit = (for_the_record(one, shared=draft.shared) for one in versions)
        new = [replace(one, id=new_id()) for one in fit if all(map(one.adds_to, present))]
        if new:
            draft.prints = [*fingerprints(new), *draft.prints]
            self.plan.changed[draft] = None
        return bool(new)

    def _keep_keys(self, draft: Draft, claim: Version, other_keys: Sequence[str]) -> bool:
        """A key that the account already uses here stays."""
        before = self._citations.get(draft.id)
        if not (before and before["citation_key"]):
            self._cite(draft, claim)
        own = self._citations.get(draft.id)
        if own is None:
            return False
        seen = [*own["seen_keys"], claim.citation_key, *other_keys]
        after = own | {"seen_keys": list(dict.fromkeys(filter(None, seen)))}
        if after != before:
            self.plan.citations[draft.id] = self._citations[draft.id] = after
        return after != before


def plan_imported_papers(
    account: Account,
    imported_papers: Sequence[ImportedPaper],
    known: Iterable[Draft],
    from_this_file: Container[str],
) -> SavePlan:
    planner = _Planner(account, list(known), from_this_file)
    for imported in imported_papers:
        planner.receive(imported)
    return planner.plan
