import click

from postil.accounts import links, service, tokens
from postil.commands.common import with_database


@click.group()
def user() -> None:
    """Manage accounts."""


@user.command()
@click.argument("name")
@click.option("--admin", is_flag=True, help="Let it manage accounts and the catalogue.")
@with_database
def add(name: str, admin: bool) -> None:
    """Add an account, and print a link with which to set its password."""
    click.echo(links.make_link(service.create_account(name, admin=admin)))


@user.command()
@click.argument("name")
@with_database
def reset(name: str) -> None:
    """Print a link with which to set a new password."""
    click.echo(links.make_link(service.named(name)))


@click.group()
def token() -> None:
    """Manage API tokens."""


@token.command()
@click.argument("name")
@with_database
def create(name: str) -> None:
    """Print a new API token for the account NAME."""
    click.echo(tokens.issue(service.named(name), "api", "Command line")[1])
