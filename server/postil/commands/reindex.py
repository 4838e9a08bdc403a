import click

from postil.commands.common import with_database


@click.command()
@with_database
def reindex() -> None:
    """Rebuild the search index. A running server keeps answering from the old one meanwhile."""
    # Imported here, since every command loads this module.
    from postil.search.reindex import rebuild_all

    for kind, count in rebuild_all().items():
        click.echo(f"Indexed {count:,} {kind}{'' if count == 1 else 's'}.")
