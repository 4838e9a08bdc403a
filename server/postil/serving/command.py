from functools import partial

import click

from postil.commands.common import command_settings, data_option
from postil.core.settings import DEFAULT_PORT, MOST_WORKERS, ROLES


@click.command()
@click.option("--host", default="127.0.0.1", help="0.0.0.0 lets other machines connect.")
@click.option(
    "--port",
    type=click.IntRange(0, 65535),
    default=DEFAULT_PORT,
    show_default=True,
    help="0 takes any free port.",
)
@click.option("--no-browser", is_flag=True, help="Do not open the web app.")
@click.option(
    "--workers",
    type=click.IntRange(1, MOST_WORKERS),
    metavar="N",
    help="How many processes to run. One uses one core. Default: POSTIL_WORKERS, or 1.",
)
@click.option(
    "--role",
    type=click.Choice(ROLES),
    help="web only answers requests, and worker only runs jobs. Default: POSTIL_ROLE, or both.",
)
@data_option
def serve(host: str, port: int, no_browser: bool, workers: int | None, role: str | None) -> None:
    """Run Postil."""
    from postil.serving import listener, processes, server  # Other commands start sooner without.

    flags = {"POSTIL_WORKERS": workers, "POSTIL_ROLE": role}
    settings = command_settings().changed(**{name: str(one) for name, one in flags.items() if one})
    run = server.run if settings.workers == 1 else processes.run
    if settings.role == "worker":
        run(settings, None, partial(click.echo, "Postil is running jobs."))
    else:
        socket = listener.listen(host, port)
        if settings.workers > 1:
            socket = listener.reserve(socket)
        run(settings, socket, partial(listener.greet, host, socket, open_browser=not no_browser))
