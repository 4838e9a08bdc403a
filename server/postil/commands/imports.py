import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache
from pathlib import Path

import click
import orjson
from click.core import ParameterSource
from rich.console import Console
from rich.markup import escape
from rich.progress import Progress
from sqlalchemy import select

from postil.accounts import service as accounts
from postil.commands.common import with_database
from postil.core.db import db
from postil.core.errors import InvalidError
from postil.core.validation import one_line
from postil.formats import FormatError, ParsedFile
from postil.formats.decoding import encoding_named
from postil.formats.zotero.reading import ParsedLibrary, is_library_folder
from postil.imports.account_archive import is_account_archive
from postil.imports.batch_import import BatchImport
from postil.imports.importer import Importer, check_target
from postil.imports.opening import Opened, open_file, run_reading
from postil.imports.pdfs import PdfImporter, files_in, is_pdf_file
from postil.imports.report import Report
from postil.models.accounts import Account
from postil.models.imports import CATALOGUE, LIBRARY


@click.command("import")
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option("--dry-run", is_flag=True, help="Report what would happen, and store nothing.")
@click.option("--json", "as_json", is_flag=True, help="Print the report as JSON.")
@click.option(
    "--user",
    metavar="NAME",
    help="Whose tags, notes and annotations these are. Default: the admin, if there is only one.",
)
@click.option(
    "--into",
    metavar="TARGET",
    default=CATALOGUE,
    help='"catalogue", "library" for that person\'s own, or the id of a list.'
    " Default: the catalogue, but their library for PDFs and a whole Zotero library.",
)
@click.option(
    "--encoding",
    type=encoding_named,
    metavar="NAME",
    help="The files' encoding, such as windows-1250. Default: detected for each file.",
)
@click.option(
    "--restore", is_flag=True, help="Bring back what was imported before and removed since."
)
@click.option(
    "--linked-files",
    type=click.Path(path_type=Path, exists=True, file_okay=False),
    metavar="DIR",
    help="For a Zotero data folder: its base folder for linked files.",
)
@with_database
def import_files(
    files: tuple[Path, ...],
    dry_run: bool,
    as_json: bool,
    user: str | None,
    into: str,
    encoding: str | None,
    restore: bool,
    linked_files: Path | None,
) -> None:
    """Import FILES: papers in any format that Postil reads, PDFs, or a Zotero library."""
    owner = accounts.named(user) if user else _obvious_owner()
    # PDFs and a person's whole library have drafts and papers under review among them.
    is_default = click.get_current_context().get_parameter_source("into") is ParameterSource.DEFAULT
    privately_into = LIBRARY if is_default else into
    if into != CATALOGUE:
        if owner is None:
            raise InvalidError("Say with --user whose library or list this is.")
        check_target(owner, into)
    report, failures = Report(), 0
    with BatchImport(dry_run=dry_run) as batch_import:

        @cache
        def importer_into(target: str) -> Importer:
            return Importer(batch_import, owner, target, report, restore=restore)

        for path in files:
            if _holds_pdfs(path):
                failures += not _import_pdfs(path, owner, privately_into, report, dry_run=dry_run)
                continue
            name = click.format_filename(path, shorten=True)
            try:
                reading = open_file(path, click.format_filename(path), encoding, linked_files)
                target = privately_into if isinstance(reading, ParsedLibrary) else into
                _run(importer_into(target), name, reading, f"{name}, ")
            except FormatError as error:
                failures += 1
                click.echo(f"Error: {error}", err=True)
    if failures < len(files) or report != Report():
        _print(report, dry_run=dry_run, as_json=as_json)
    if not dry_run:
        _follow_indexing()
    if failures:
        raise SystemExit(1)


def _holds_pdfs(path: Path) -> bool:
    if path.is_dir():
        return not (is_account_archive(path) or is_library_folder(path))
    return is_pdf_file(path)


def _import_pdfs(
    path: Path, owner: Account | None, into: str, report: Report, *, dry_run: bool
) -> bool:
    """False if nothing could be imported from this file or folder."""
    paths = files_in(path) if path.is_dir() else [path]
    name = click.format_filename(path)
    if not any(map(is_pdf_file, paths)):
        click.echo(f"Error: {name} has no PDFs. To import other files, name each.", err=True)
        return False
    if owner is None:
        click.echo(f"Error: {name}: a PDF belongs to an account. Name it with --user.", err=True)
        return False
    importer, added = PdfImporter(owner, into, report, dry_run=dry_run), 0
    with _progress_bar(name) as show:
        for done, one in enumerate(paths, 1):
            added += importer.add(one, click.format_filename(one))
            show(done / len(paths))
    return added > 0


def _obvious_owner() -> Account | None:
    for query in (select(Account).where(Account.admin), select(Account)):
        if len(found := db.session.scalars(query.limit(2)).all()) == 1:
            return found[0]
    return None


def import_with_progress(
    name: str, reading: ParsedFile, *, dry_run: bool = False, as_json: bool = False
) -> Report:
    """Imports into the catalogue, and prints the report."""
    with BatchImport(dry_run=dry_run) as batch_import:
        importer = Importer(batch_import, None, CATALOGUE, Report())
        _run(importer, name, reading)
    _print(importer.report, dry_run=dry_run, as_json=as_json)
    if not dry_run:
        _follow_indexing()
    return importer.report


def _follow_indexing() -> None:
    from postil.search.progress import follow_indexing  # slow to load, for every other command

    follow_indexing()


def _run(importer: Importer, name: str, reading: Opened, place: str = "") -> None:
    # A batch is many short-lived objects. Collecting at the usual rate costs a quarter more time.
    gc.freeze()
    gc.set_threshold(100_000)
    with _progress_bar(name) as show:
        for _ in run_reading(importer, reading, place):
            show(reading.progress())


@contextmanager
def _progress_bar(name: str) -> Iterator[Callable[[float], None]]:
    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as progress:
        task = progress.add_task(escape(name), total=1)
        yield lambda share: progress.update(task, completed=share)


def _print(report: Report, *, dry_run: bool, as_json: bool) -> None:
    if as_json:
        click.echo(orjson.dumps(report.as_json()))
        return
    for line in _details(report):
        click.echo(one_line(line))
    click.echo(
        f"{report.added:,} added, {report.merged:,} merged, {report.unchanged:,} unchanged, "
        f"{report.skipped_count:,} skipped."
    )
    for kind, counts in report.kinds.items():
        results = (f"{number:,} {result.replace('_', ' ')}" for result, number in counts.items())
        label = "PDFs" if kind == "files" else kind.replace("_", " ").capitalize()
        click.echo(f"{label}: {', '.join(results)}.")
    if any("removed" in counts for counts in report.kinds.values()):
        click.echo("What was removed in Postil since an earlier import stays out. See --restore.")
    if report.unowned:
        click.echo(f"Tags and notes left out: {report.unowned:,}. Run this again with --user NAME.")
    if report.doubtful:
        click.echo(f"Doubtful pairs for an admin to review in the web app: {report.doubtful:,}.")
    if dry_run:
        click.echo("This was a dry run: nothing was stored.")


def _details(report: Report) -> Iterator[str]:
    for used in report.encodings:
        examples = f" ({', '.join(used['examples'])})" if used["examples"] else ""
        yield (
            f"Read {used['file']} as {used['encoding']}{examples}."
            " If that is wrong, name another with --encoding."
        )
    for skipped in report.skipped:
        yield f"Skipped {skipped['where']}: {skipped['reason']}"
    for warning in report.warnings:
        yield f"Check {warning['where']}: {warning['reason']}"
    if report.unused:
        names = (f"{name} ({records:,})" for name, records in report.unused.items())
        yield f"Fields not used (records): {', '.join(names)}."
