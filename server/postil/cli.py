import io
import os
import sys

import click

from postil.commands.common import data_option
from postil.operations.postgres import explain_to_admin
from postil.serving.command import serve
from postil.wiring import COMMANDS


@click.group(commands=[serve, *COMMANDS])
@click.version_option(package_name="postil")
@data_option
def postil() -> None:
    """Look papers up, take notes that follow them, and share reading lists."""


def main() -> None:
    os.umask(0o077)  # All that Postil writes is private to its user.
    if isinstance(sys.stdout, io.TextIOWrapper):  # A report may quote any script, in any locale.
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        postil(prog_name="postil")
    except Exception as error:
        if fault := explain_to_admin(error):
            sys.exit(f"Error: {fault.message}")
        if isinstance(error, OSError) and error.filename:
            sys.exit(f"Error: {error.filename}: {error.strerror}.")
        raise
