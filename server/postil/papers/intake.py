"""Takes in a file's records, a batch at a time, for real or as a dry run."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager
from functools import partial
from typing import Self

from postil.accounts.models import Account
from postil.papers import storage
from postil.papers.arrivals import Arrival, plan_arrivals
from postil.papers.catalogue import CataloguePlan, plan_additions
from postil.papers.drafts import Draft
from postil.papers.fingerprint import Fingerprint
from postil.papers.pool import Outcome, look_alikes, look_alikes_for
from postil.papers.rehearsal import Rehearsal
from postil.papers.saving import SavePlan, plan_saves


class Intake:
    """Each batch is a `with` block that gives the outcome of each record.

    Unless it is a dry run, the block is inside the transaction that stores the batch.
    """

    def __init__(self, *, dry_run: bool = False) -> None:
        self.dry_run = dry_run
        self.doubts = 0
        self._rehearsal = Rehearsal() if dry_run else None
        self._from_this_file: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        if self._rehearsal:
            self._rehearsal.close()

    def begin_file(self) -> None:
        self._from_this_file.clear()

    @contextmanager
    def into_catalogue(self, records: Sequence[Fingerprint]) -> Iterator[list[Outcome]]:
        """Where they are much work, it takes in only the first of the records."""
        seen = self._from_this_file
        if self._rehearsal:
            known = self._rehearsal.over(look_alikes(records), records)
            plan = plan_additions(records, known, seen)
            self._rehearsal.remember(plan.changed, (one.merged for one in plan.absorptions))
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
        self, account: Account, arrivals: Sequence[Arrival]
    ) -> AbstractContextManager[list[Outcome]]:
        records = [record for arrival in arrivals for record in arrival.records]
        return self._saving(account, records, partial(plan_arrivals, account, arrivals))

    @contextmanager
    def _saving(
        self,
        account: Account,
        records: Sequence[Fingerprint],
        make_plan: Callable[[list[Draft], set[str]], SavePlan],
    ) -> Iterator[list[Outcome]]:
        seen = self._from_this_file
        if self._rehearsal:
            known = self._rehearsal.over(look_alikes_for(account, records, shared=True), records)
            plan = make_plan(known, seen)
            touched = {outcome.draft for outcome in plan.outcomes if outcome.change != "unchanged"}
            self._rehearsal.remember(touched)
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
