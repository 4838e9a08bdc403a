import subprocess
import sys
from datetime import timedelta

from postil.accounts.service import has_admin
from postil.core.db import db, now
from postil.core.errors import SetupError
from postil.core.settings import current_settings
from postil.jobs.runner import JobKind
from postil.operations.backup import last_backup_time


def back_up_if_due() -> None:
    settings, last = current_settings(), last_backup_time("daily")
    if not settings.daily_backups or not has_admin() or (last and now() - last < timedelta(days=1)):
        return
    db.session.close()
    # In a process of its own, where it takes neither the server's memory nor its interpreter.
    done = subprocess.run(
        [sys.executable, "-m", "postil", "backup", "--daily", "--data", settings.data],
        env=settings.variables,
        capture_output=True,
        text=True,
        check=False,
    )
    if done.returncode:
        said = done.stderr.strip()
        cause = (
            said.removeprefix("Error: ") if said.startswith("Error:") else "Run `postil backup`."
        )
        raise SetupError(f"The daily backup failed. {cause}")


daily_backup = JobKind(
    "daily_backup",
    lambda _: back_up_if_due(),
    every=timedelta(minutes=10),
    first_after=timedelta(minutes=5),  # A new server is busy with its first import.
)
