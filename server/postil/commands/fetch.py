import click

from postil.commands.common import command_settings, with_database
from postil.commands.imports import import_with_progress


@click.command()
@click.argument("venue", nargs=-1, required=True)
@click.option("--username", help="Your OpenReview login. Its password is asked for.")
@click.option("--dry-run", is_flag=True, help="Report what would happen, and store nothing.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@with_database
def fetch(venue: tuple[str, ...], username: str | None, dry_run: bool, as_json: bool) -> None:
    """Load a whole venue into the catalogue.

    VENUE is a name and a year (ICML 2025), a PMLR volume (PMLR 267) or an OpenReview venue id
    (ICLR.cc/2025/Conference).
    """
    # Every command loads this module, and most of them need none of these.
    from postil.sources.openreview import Login
    from postil.sources.venues import plan_fetch

    name = " ".join(venue)
    login = None
    if username:
        password = command_settings().openreview_password
        login = Login(username, password or click.prompt("Password", hide_input=True, err=True))
    download = plan_fetch(name, login)
    click.echo(f"Fetching {name}…", err=True)
    import_with_progress(name, download(), dry_run=dry_run, as_json=as_json)
