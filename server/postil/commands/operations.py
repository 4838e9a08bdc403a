import os
import sys
from pathlib import Path

import click

from postil.commands.common import command_settings, data_option, with_existing_database
from postil.core.errors import SetupError
from postil.files.cleanup import sizes_in_use
from postil.files.store import current_store
from postil.operations.backup import back_up
from postil.operations.backup_files import FOLDER, lacking
from postil.operations.database import open_database
from postil.operations.doctor import examine
from postil.operations.restore import restore
from postil.operations.to_postgres import move_to_postgres


@click.command()
@click.argument("destination", required=False, type=click.Path())
@click.option("--daily", is_flag=True, hidden=True)
@with_existing_database
def backup(destination: str | None, daily: bool) -> None:
    """Write a backup, and print its path. The server may keep running."""
    if daily and hasattr(os, "nice"):
        os.nice(19)
    path = Path(destination) if destination else None
    # Path forgets a last slash, and the backup would become a file with the folder's name.
    if path and str(destination).endswith(("/", os.sep)) and not path.is_dir():
        raise SetupError(f"The folder {path} does not exist.")
    click.echo(back_up("daily" if daily else "manual", path))


@click.command("restore")
@click.argument("file", type=click.Path(path_type=Path))
@data_option
def restore_command(file: Path) -> None:
    """Replace all data with a backup's, after backing up what is there."""
    with open_database(command_settings(), migrate=False).app_context():
        replaced = restore(file)
        missing = lacking(current_store(), sizes_in_use())
    click.echo(
        f"Restored {file}. The data that it replaced is in {replaced}.\n"
        "Every device is signed out. Each keeps its work, and sends back what the backup lacks "
        "when it signs in.\n"
        "Invitations, public links and calendar feeds are suspended until people resume them.\n"
        "Passwords and disabled accounts are as they were at the backup."
    )
    if missing:
        click.echo(
            f"{len(missing):,} PDFs are missing. Put the backup's folder {FOLDER} beside it and "
            "restore again, or have their owners upload them again."
        )


@click.command("move-to-postgres")
@click.argument("url")
@with_existing_database
def move(url: str) -> None:
    """Copy this SQLite installation into the empty PostgreSQL database at URL."""
    rows = move_to_postgres(url)
    click.echo(f"Copied {rows:,} rows. Set POSTIL_DATABASE_URL to that address and start Postil.")


@click.command()
@data_option
def doctor() -> None:
    """Check the settings, the database and the index, and say how to mend them."""
    failed = False
    for finding in examine(command_settings()):
        colour = {"ok": "green", "warning": "yellow", "problem": "red"}[finding.level]
        click.echo(f"{click.style(f'{finding.level:8}', fg=colour)}{finding.text}")
        failed |= finding.level == "problem"
    sys.exit(failed)
