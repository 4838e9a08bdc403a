"""Loads a whole venue by its name, from the first service that has it."""

import re
from collections.abc import Callable
from contextlib import nullcontext
from functools import partial
from operator import length_hint

from postil import access
from postil.core.db import writing
from postil.core.errors import InvalidError
from postil.core.settings import current_settings
from postil.formats import ParsedFile
from postil.formats.conferences import HOSTS
from postil.formats.headings import group_of
from postil.imports import service
from postil.imports.running import run_import
from postil.jobs import queue
from postil.jobs.runner import JobKind, Run
from postil.models.accounts import Account
from postil.models.imports import CATALOGUE, Import
from postil.records.problems import Item, UnusableError
from postil.records.record import PaperRecord
from postil.sources import conference_sites, openreview, pmlr
from postil.sources.client import FOR_A_VENUE, SourceClient
from postil.sources.errors import SourceError
from postil.sources.openreview import Login

PMLR_VOLUME = re.compile(r"(?:pmlr[ :]*(?:v|vol\.?|volume)?|v) ?(\d{1,4})", re.IGNORECASE)
OPENREVIEW_VENUE = re.compile(r"[A-Za-z][\w.-]*(?:/[\w.-]+)+")

Attempts = dict[str, Callable[[], list[Item]]]


def start_fetch(account: Account, name: str, login: Login | None) -> Import:
    access.require_admin(account)
    plan_fetch(name, login)
    with writing():
        started = service.create(account, name, target=CATALOGUE, state="queued")
        if login:
            queue.add_with_secret(fetch_venue.name, started.id, login)
        else:
            queue.add(fetch_venue.name, [started.id])
    return started


def _fetch(run: Run) -> bool:
    login = run.secret if isinstance(run.secret, Login) else None
    return run_import(run, lambda found: nullcontext(plan_fetch(found.name, login)()))


fetch_venue = JobKind("fetch_venue", _fetch)


def plan_fetch(name: str, login: Login | None) -> Callable[[], ParsedFile]:
    """Checks the name at once. Nothing is sent until the result is called."""
    client = SourceClient(current_settings(), FOR_A_VENUE)
    return partial(_first_that_works, name, _attempts(client, name.strip(), login))


def _attempts(client: SourceClient, name: str, login: Login | None) -> Attempts:
    if volume := PMLR_VOLUME.fullmatch(name):
        return {"PMLR": partial(pmlr.fetch_volume, client, int(volume[1]))}
    if OPENREVIEW_VENUE.fullmatch(name):
        if login is None:
            raise InvalidError("OpenReview answers only those who sign in. Give your login there.")
        return {"OpenReview": partial(openreview.fetch_venue, client, name, login)}
    venue, year = group_of(name) or group_of(name.upper()) or (None, None)
    if not venue or not year:
        raise InvalidError(
            "Name a venue and a year (ICML 2025), a PMLR volume (PMLR 267) or an OpenReview venue"
            " (ICLR.cc/2025/Conference)."
        )
    attempts: Attempts = {}
    if venue not in ("NeurIPS", "ICLR"):  # PMLR has only some workshops of these two.
        attempts["PMLR"] = partial(pmlr.fetch_edition, client, venue, year)
    if venue in HOSTS:
        attempts[HOSTS[venue]] = partial(conference_sites.fetch_edition, client, venue, year)
        venue_id = f"{venue}.cc/{year}/Conference"
        attempts["OpenReview"] = partial(openreview.fetch_venue, client, venue_id, login)
    return attempts


def _first_that_works(name: str, attempts: Attempts) -> ParsedFile:
    failures = []
    for source, attempt in attempts.items():
        try:
            items = attempt()
        except SourceError as error:
            failures.append(error.message)
        except UnusableError as error:
            failures.append(f"{source} sent an unusable file: {error}.")
        else:
            if any(isinstance(item, PaperRecord) for item in items):
                return _parsed(source, items)
            failures.append(f"{source} lists no papers for it.")
    raise SourceError(f"Could not fetch {name}. {' '.join(failures)}")


def _parsed(source: str, items: list[Item]) -> ParsedFile:
    remaining = iter(items)
    return ParsedFile(source, remaining, lambda: 1 - length_hint(remaining) / len(items))
