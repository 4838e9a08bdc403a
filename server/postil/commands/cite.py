from pathlib import Path
from typing import Any

import click

from postil.commands.common import command_settings
from postil.commands.remote import RemoteServer, account_options, local_account
from postil.core.errors import InvalidError, TooLargeError
from postil.core.validation import one_line
from postil.exports import cited, manuscript_file
from postil.formats import FormatError
from postil.formats.manuscript import Manuscript, read_manuscripts
from postil.operations.database import open_database

_STANDARD_OUTPUT = Path("-")


@click.command()
@click.argument("files", nargs=-1, required=True, type=click.Path(path_type=Path, readable=False))
@click.option(
    "-o",
    "--output",
    type=click.Path(path_type=Path, dir_okay=False, allow_dash=True),
    help='The .bib file, or "-" to print it. Default: the one that the manuscript names.',
)
@click.option("--team", metavar="NAME", help="Use only this team's keys and records.")
@click.option("--library", is_flag=True, help="Use only your own keys, and none of your teams'.")
@account_options
def cite(
    files: tuple[Path, ...],
    output: Path | None,
    team: str | None,
    library: bool,
    server: str | None,
    user: str | None,
) -> None:
    """Write the .bib for the keys that the LaTeX FILES cite, and name those that Postil lacks."""
    if team and library:
        raise InvalidError("Give either --team or --library.")
    try:
        manuscript = read_manuscripts(list(files))
        target = output or _default_target(manuscript, files[0])
        earlier = {} if target == _STANDARD_OUTPUT else manuscript_file.earlier_entries(target)
        elsewhere = _defined_elsewhere(manuscript, target)
    except FormatError as error:
        raise InvalidError(str(error)) from None
    for warning in manuscript.warnings:
        _say(f"Check {warning}")
    if not manuscript.keys:
        raise InvalidError(f"{files[0]} has no \\cite in it, so nothing was written.")
    keys = [key for key in manuscript.keys if key not in elsewhere]
    found = _ask(keys, {"team": team} if team else {"library": library}, server, user)

    # A co-author may have written the file, with papers that this person does not have.
    lacking = {one["key"] for one in (*found["missing"], *found["ambiguous"])}
    kept = {key: entry for key, entry in earlier.items() if key in lacking}
    entries = found["entries"] | kept
    _write(target, manuscript_file.content(entries))
    _report_keys(manuscript, found, set(kept))
    _report_file(manuscript, target, len(entries), len(manuscript.keys) - len(keys))
    if missing := len(lacking) - len(kept):
        _say(f"Keys with no entry: {missing:,}.")
        raise SystemExit(1)


def _default_target(manuscript: Manuscript, main_file: Path) -> Path:
    """The file that this command wrote before, or else one that is named but does not exist."""
    ours = list(filter(manuscript_file.is_written_by_postil, manuscript.bibliographies))
    ours.sort(key=lambda path: not path.exists())
    return ours[0] if ours else main_file.with_name("postil.bib")


def _defined_elsewhere(manuscript: Manuscript, target: Path) -> set[str]:
    """BibTeX stops at an entry that it is given twice."""
    others = [one for one in manuscript.bibliographies if one.resolve() != target.resolve()]
    if target == _STANDARD_OUTPUT:  # It stands in for the file that this command would write.
        others = [one for one in others if not manuscript_file.is_written_by_postil(one)]
    keys = (manuscript_file.keys_in(one) for one in others if one.exists())
    return manuscript.written_out.union(*keys)


def _ask(
    keys: list[str], whose: dict[str, Any], server: str | None, user: str | None
) -> cited.Bibliography:
    if len(keys) > cited.MOST_KEYS:
        raise TooLargeError(f"It cites {len(keys):,} keys, and the limit is {cited.MOST_KEYS:,}.")
    if server:
        remote = RemoteServer.from_options(server, user)
        found: cited.Bibliography = remote.json("POST", "/citations", {"keys": keys, **whose})
        return found
    with open_database(command_settings()).app_context():
        return cited.bibliography(local_account(user), keys, **whose)


def _write(target: Path, content: str) -> None:
    if target == _STANDARD_OUTPUT:
        click.echo(content.encode(), nl=False)
    # An untouched file does not make latexmk build again.
    elif not target.exists() or target.read_bytes() != content.encode():
        with click.open_file(str(target), "wb", atomic=True) as file:
            file.write(content.encode())


def _report_keys(manuscript: Manuscript, found: cited.Bibliography, kept: set[str]) -> None:
    for label, problems, advice in (
        ("Check", found["warnings"], ""),
        ("Missing", found["missing"], ""),
        ("Unclear", found["ambiguous"], " Choose with --team or --library."),
    ):
        for problem in problems:
            key, reason = problem["key"], problem["reason"]
            if key in kept:
                _say(f"Kept the earlier entry for {key}: {reason}.{advice}")
            else:
                _say(f"{label} {key} ({manuscript.keys[key]}): {reason}.{advice}")


def _report_file(manuscript: Manuscript, target: Path, entries: int, elsewhere: int) -> None:
    if elsewhere:
        _say(f"Keys that the manuscript's other bibliographies have: {elsewhere:,}.")
    if target != _STANDARD_OUTPUT:
        _say(f"{target} has {entries:,} {'entry' if entries == 1 else 'entries'}.")
        if target.resolve() not in (one.resolve() for one in manuscript.bibliographies):
            _say(f"Name {target.name} in the manuscript's \\bibliography or \\addbibresource.")


def _say(line: str) -> None:
    click.echo(one_line(line), err=True)
