import click

from postil.commands.common import command_settings, data_option
from postil.core.settings import DEFAULT_PORT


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
@data_option
def serve(host: str, port: int, no_browser: bool) -> None:
    """Run Postil."""
    from postil.serving.server import run  # Other commands start sooner without it.

    run(command_settings(), host, port, open_browser=not no_browser)
