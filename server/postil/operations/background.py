"""The daily backup."""

import logging
import subprocess
import sys
import time
from contextlib import AbstractContextManager
from datetime import timedelta

from flask import Flask

from postil.accounts.service import has_admin
from postil.core.db import db, now
from postil.core.settings import current_settings
from postil.core.workers import Worker
from postil.operations.backup import last_backup_time

log = logging.getLogger(__name__)
_CHECK_SECONDS = 600


def running(app: Flask) -> AbstractContextManager[Worker]:
    settled = time.monotonic() + _CHECK_SECONDS / 2  # The first minutes are busy enough.

    def step() -> None:
        if time.monotonic() > settled:
            back_up_if_due()

    return Worker(app, "backup", step, every=_CHECK_SECONDS)


def back_up_if_due() -> None:
    last = last_backup_time("daily")
    if (
        not current_settings().daily_backups
        or not has_admin()
        or (last and now() - last < timedelta(days=1))
    ):
        return
    db.session.close()
    settings = current_settings()
    # In a process of its own, where it takes neither the server's memory nor its interpreter.
    done = subprocess.run(
        [sys.executable, "-m", "postil", "backup", "--daily", "--data", settings.data],
        env=settings.variables,
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        cause = done.stderr.strip() if done.stderr.startswith("Error:") else "Run `postil backup`."
        log.error("The daily backup failed. %s", cause)
