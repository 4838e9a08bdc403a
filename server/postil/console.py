"""What every command shares."""

import functools
from collections.abc import Callable
from pathlib import Path
from typing import Any

import click

from postil.app import open_database
from postil.settings import Settings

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


def with_database(command: Command) -> Command:
    """Adds --data, and runs the command with the database open."""

    @data_option
    @functools.wraps(command)
    def run(**arguments: Any) -> None:
        with open_database(command_settings()).app_context():
            command(**arguments)

    return run
