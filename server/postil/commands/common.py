"""What every command shares."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from postil.core import migrations
from postil.core.db import db
from postil.core.errors import SetupError
from postil.core.settings import Settings
from postil.operations.database import open_database

Command = Callable[..., None]


def _remember_folder(context: click.Context, _: click.Parameter, folder: Path | None) -> None:
    if folder is not None:
        context.meta["postil.data"] = folder


# It may stand before or after the command's name.
data_option = click.option(
    "--data",
    type=click.Path(path_type=Path),
    metavar="DIR",
    expose_value=False,
    callback=_remember_folder,
    help="The data folder. Default: POSTIL_DATA, or the platform's.",
)


def command_settings() -> Settings:
    return Settings.from_environment(click.get_current_context().meta.get("postil.data"))


def with_existing_database(command: Command) -> Command:
    """For a command that copies the data, which a mistyped folder must not let succeed."""

    @data_option
    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        settings = command_settings()
        if not _holds_data(settings):
            outside = settings.has_outside_database
            place = "POSTIL_DATABASE_URL's database" if outside else settings.data
            raise SetupError(f"There is no Postil data in {place}, so nothing was copied.")
        with open_database(settings).app_context():
            command(**arguments)

    return run


def _holds_data(settings: Settings) -> bool:
    if not (settings.has_outside_database or settings.data.exists()):
        return False  # Opening it would make the folder.
    with open_database(settings, migrate=False).app_context(), db.engine.connect() as connection:
        return migrations.revision_of(connection) is not None


def with_database(command: Command) -> Command:
    """Adds --data, and runs the command with the database open."""

    @data_option
    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        with open_database(command_settings()).app_context():
            command(**arguments)

    return run
