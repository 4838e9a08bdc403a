"""Takes in a file's records, a batch at a time, for real or as a dry run."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Self

from postil.catalogue.add import CataloguePlan, plan_additions
from postil.imports.dry_run import DryRunStore
from postil.models.accounts import Account
from postil.papers import storage
from postil.papers.account_import import ImportedPaper, plan_imported_papers
from postil.papers.drafts import Draft
from postil.papers.fingerprint import Fingerprint
from postil.papers.matcher import Outcome, look_alikes, look_alikes_for
from postil.papers.saving import SavePlan, plan_saves


class BatchImport:
    """Each batch is a `with` block that gives the outcome of each record.

    Unless it is a dry run, the block is inside the transaction that stores the batch.
    """

    def __init__(self, *, dry_run: bool = False) -> None:
        self.dry_run = dry_run
        self.doubts = 0
        self._dry_run_store = DryRunStore() if dry_run else None
        self._from_this_file: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._dry_run_store:
            self._dry_run_store.close()

    def begin_file(self) -> None:
        self._from_this_file.clear()

    @contextmanager
    def into_catalogue(self, records: Sequence[Fingerprint]) -> Iterator[list[Outcome]]:
        """Where they are much work, it takes in only the first of the records."""
        seen = self._from_this_file
        if self._dry_run_store:
            known = self._dry_run_store.over(look_alikes(records), records)
            plan = plan_additions(records, known, seen)
            self._dry_run_store.remember(plan.changed, (one.merged for one in plan.absorptions))
            yield self._settled(plan)
            return
        with storage.writing_as_planned(
            lambda: plan_additions(records, look_alikes(records), seen)
        ) as plan:
            plan.write()
            yield self._settled(plan)

    def for_account(
        self, account: Account, records: Sequence[Fingerprint]
    ) -> AbstractContextManager[list[Outcome]]:
        return self._saving(account, records, partial(plan_saves, account, records))

    def arriving_with(
        self, account: Account, imported_papers: Sequence[ImportedPaper]
    ) -> AbstractContextManager[list[Outcome]]:
        records = [record for imported in imported_papers for record in imported.records]
        return self._saving(
            account, records, partial(plan_imported_papers, account, imported_papers)
        )

    @contextmanager
    def _saving(
        self,
        account: Account,
        records: Sequence[Fingerprint],
        make_plan: Callable[[list[Draft], set[str]], SavePlan],
    ) -> Iterator[list[Outcome]]:
        seen = self._from_this_file
        if self._dry_run_store:
            known = self._dry_run_store.over(
                look_alikes_for(account, records, shared=True), records
            )
            plan = make_plan(known, seen)
            touched = {outcome.draft for outcome in plan.outcomes if outcome.change != "unchanged"}
            self._dry_run_store.remember(touched)
            yield plan.outcomes
        else:
            with storage.writing_as_planned(
                lambda: make_plan(look_alikes_for(account, records, shared=True), seen)
            ) as plan:
                plan.write()
                yield plan.outcomes
        seen.update(outcome.draft.id for outcome in plan.outcomes)

    def _settled(self, plan: CataloguePlan) -> list[Outcome]:
        outcomes = [Outcome(change, plan.survivor(draft)) for change, draft in plan.outcomes]
        self._from_this_file.update(outcome.draft.id for outcome in outcomes)
        self.doubts += len(plan.doubts)
        return outcomes
