import time
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import click

from postil.commands.common import command_settings
from postil.commands.remote import RemoteServer, account_options, local_account
from postil.core.db import db
from postil.core.errors import PostilError, SetupError, SignedOutError, UnavailableError
from postil.exports.folder.pages import Changes, Cursor, Pages, changes_since, pages_of
from postil.exports.folder.update import NotesFolder, Report, Source, open_folder
from postil.models.accounts import Account
from postil.operations.database import open_database

_POLL_SECONDS = 2
_LONGEST_PAUSE = 60


@click.command()
@click.option(
    "--markdown",
    "root",
    required=True,
    type=click.Path(path_type=Path, file_okay=False),
    metavar="FOLDER",
    help="Where to keep one page for each paper.",
)
@click.option("--watch", is_flag=True, help="Keep running, and update pages as they change.")
@account_options
def export(root: Path, watch: bool, server: str | None, user: str | None) -> None:
    """Keep a folder of Markdown pages, with your papers, highlights and notes.

    What you write outside Postil's marked block on a page is kept.
    """
    source = _Remote(RemoteServer.from_options(server, user)) if server else _Local(user)
    with open_folder(root.expanduser()) as folder:
        if watch:
            with suppress(KeyboardInterrupt):
                _watch(folder, source)
        else:
            report = folder.update(source)
            _print(report)
            if report.skipped:
                raise SystemExit(1)


def _watch(folder: NotesFolder, source: Source) -> None:
    """Outlasts a restart of the server or a lost network, and says so once."""
    last: Report | None = None
    pause = _POLL_SECONDS
    while True:
        try:
            report = folder.update(source)
        except PostilError as error:
            is_passing = isinstance(error, UnavailableError) or last is not None
            if isinstance(error, SignedOutError) or not is_passing:
                raise
            if pause == _POLL_SECONDS:
                click.echo(f"{error.message} Trying again until it works.", err=True)
            pause = min(2 * pause, _LONGEST_PAUSE)
        else:
            has_written = report.added or report.updated or report.removed
            if not last or has_written or pause > _POLL_SECONDS or report.skipped != last.skipped:
                _print(report)
            last, pause = report, _POLL_SECONDS
        time.sleep(pause)


def _print(report: Report) -> None:
    for path, reason in report.skipped.items():
        click.echo(f"Skipped {click.format_filename(path)}: {reason}", err=True)
    click.echo(
        f"Pages: {report.added:,} added, {report.updated:,} updated, "
        f"{report.removed:,} removed, {report.unchanged:,} unchanged."
    )


class _Remote:
    def __init__(self, server: RemoteServer) -> None:
        self._server = server

    def changes(self, cursor: Cursor | None) -> Changes:
        reply: Changes = self._server.json("POST", "/exports/markdown/changes", {"cursor": cursor})
        if not isinstance(reply, dict) or "paper_ids" not in reply:
            raise SetupError(f"{self._server.url} did not answer as Postil does.")
        return reply

    def pages(self, paper_ids: Sequence[str]) -> Pages:
        reply: Pages = self._server.json(
            "POST", "/exports/markdown/pages", {"paper_ids": paper_ids}
        )
        return reply


class _Local:
    """Each call has a database session of its own, and so sees the latest writes."""

    def __init__(self, user: str | None) -> None:
        self._app = open_database(command_settings())
        with self._app.app_context():
            self._account_id = local_account(user).id

    def changes(self, cursor: Cursor | None) -> Changes:
        with self._app.app_context():
            return changes_since(self._account(), cursor)

    def pages(self, paper_ids: Sequence[str]) -> Pages:
        with self._app.app_context():
            return pages_of(self._account(), paper_ids)

    def _account(self) -> Account:
        account = db.session.get(Account, self._account_id)
        if account is None or account.deleted_at:  # Its empty library must not empty the folder.
            raise SignedOutError("This account was deleted.")
        return account
