"""Checks an installation. Each finding that is not "ok" says how to fix it."""

import os
import shutil
import stat
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import timedelta
from typing import Literal

from postil.accounts.service import has_admin
from postil.core import migrations
from postil.core.addresses import base_url, loopback_only
from postil.core.db import db, is_sqlite, now
from postil.core.settings import Settings, current_settings
from postil.jobs.failures import failures
from postil.operations.backup import last_backup_time
from postil.operations.database import open_database
from postil.operations.diagnose_files import diagnose_files
from postil.operations.integrity import damage
from postil.operations.postgres import check_encoding, explain_to_admin
from postil.search.diagnosis import diagnose
from postil.search.semantic.diagnosis import diagnose_semantic
from postil.web import BUILT

_SPARE_GIGABYTES = 1


@dataclass(frozen=True)
class Finding:
    level: Literal["ok", "warning", "problem"]
    text: str


def examine(settings: Settings) -> Iterator[Finding]:
    with open_database(settings, migrate=False).app_context():
        for check in (_settings, _folder, _client, _database, _backups):
            try:
                yield from check()
            except Exception as error:
                fault = explain_to_admin(error)
                if fault is None:
                    raise
                yield Finding("problem", fault.message)


def _settings() -> Iterator[Finding]:
    settings = current_settings()
    if not is_sqlite() and not settings.meili_url:
        yield Finding("warning", "Several servers must share a Meilisearch: set POSTIL_MEILI_URL.")
    if loopback_only():
        yield Finding("ok", f"Links begin with {base_url()}, which only this machine can reach.")
    elif base_url().startswith("http:"):
        yield Finding(
            "warning",
            f"{base_url()} carries passwords and notes unencrypted. Outside a trusted network, "
            "put the proxy from deploy/Caddyfile in front, and set POSTIL_PUBLIC_URL.",
        )
    else:
        yield Finding("ok", f"Links begin with {base_url()}.")


def _folder() -> Iterator[Finding]:
    folder = current_settings().data
    if os.name == "posix" and folder.stat().st_mode & (stat.S_IRWXG | stat.S_IRWXO):
        yield Finding("warning", f"Other users can look into {folder}. Run: chmod 700 on it.")
    free = shutil.disk_usage(folder).free / 2**30
    if free < _SPARE_GIGABYTES:
        yield Finding("problem", f"Only {free:.1f} GB is free for {folder}. Make room.")
    else:
        yield Finding("ok", f"The data folder is {folder}, with {free:.0f} GB free.")


def _client() -> Iterator[Finding]:
    if not (BUILT / "app" / "index.html").exists():
        yield Finding("problem", "The web app is not built. Run `make setup`.")


def _database() -> Iterator[Finding]:
    if is_sqlite() and (fault := damage(db.engine)):
        yield Finding("problem", f"The database is damaged ({fault}). Run `postil restore FILE`.")
        return
    check_encoding()
    revision, known = migrations.revision_of(db.session.connection()), migrations.known_revisions()
    if revision not in (None, *known):
        yield Finding("problem", "A newer Postil wrote this database. Upgrade Postil.")
    elif revision is None:
        yield Finding("warning", "The database is empty. If it should not be, check --data.")
    elif revision != known[0]:
        yield Finding("warning", "The database is not up to date. `postil serve` migrates it.")
    else:
        yield Finding("ok", f"The {'SQLite' if is_sqlite() else 'PostgreSQL'} database is current.")
        if not has_admin():
            yield Finding("warning", "There is no admin. Run `postil user add NAME --admin`.")
        yield from (Finding(level, text) for level, text in diagnose() + diagnose_semantic())
        yield from (Finding(level, text) for level, text in diagnose_files())
        for failure in failures():
            text = f"The job {failure.kind} has failed {failure.attempts} times. {failure.error}"
            yield Finding("problem", text)


def _backups() -> Iterator[Finding]:
    settings, last = current_settings(), last_backup_time()
    if last and now() - last < timedelta(days=2):
        yield Finding(
            "ok", f"The last backup in {settings.backup_folder} is of {last:%Y-%m-%d %H:%M} UTC."
        )
    else:
        daily = "" if settings.daily_backups else " Daily backups are switched off."
        yield Finding("warning", f"There is no recent backup. Run `postil backup`.{daily}")
