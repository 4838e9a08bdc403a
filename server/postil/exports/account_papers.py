"""A paper's line in an account export, written and read."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import Any

from sqlalchemy import select

from postil.core.errors import InvalidError
from postil.core.sql import rows_where_in
from postil.exports.account_lines import MAX_NAMES, MAX_VERSIONS
from postil.exports.keys import keys_for
from postil.models.accounts import Account
from postil.models.papers import SpaceRecord
from postil.papers.account_import import ImportedPaper
from postil.papers.citations import citation_of
from postil.papers.drafts import papers_by_id
from postil.papers.edits import clean_edit
from postil.papers.fingerprint import Fingerprint
from postil.papers.version import (
    TEXT_FIELDS,
    UnusableRecordError,
    Version,
    by_authority,
    version_of,
)
from postil.papers.viewing import views_of
from postil.records.bibtex_fields import citation_from_csl, csl_from_citation
from postil.records.csl import clean_csl
from postil.records.identifiers import identify
from postil.records.record import PaperRecord

Fields = dict[str, Any]
_RECORD_FIELDS = (*TEXT_FIELDS, "csl", "citation_count")
_VERSION_FIELDS = (*_RECORD_FIELDS, "identifiers", "withdrawn", "corrected", "misfiled")


def paper_lines(account: Account, paper_ids: Iterable[str]) -> Iterator[Fields]:
    views = views_of([*papers_by_id(paper_ids).values()], account)
    records = {paper_id: citation_of(view) for paper_id, view in views.items()}
    keys = keys_for(account, records)  # the ones that the account's manuscripts cite
    own = select(SpaceRecord.paper_id, SpaceRecord.seen_keys).filter_by(space_id=account.id)
    seen_keys = dict(rows_where_in(own, SpaceRecord.paper_id, views))
    for paper_id, record in sorted(records.items()):
        view = views[paper_id]
        known = {*seen_keys.get(paper_id, ()), *(one.citation_key for one in view.versions)}
        has_parts = len(view.versions) > 1 or view.edit
        yield {
            "kind": "paper",
            **{name: getattr(record, name) for name in _RECORD_FIELDS},
            "citation": citation_from_csl(record.csl),
            "id": paper_id,
            "identifiers": view.shown.identifiers[:MAX_NAMES],
            "citation_key": keys[paper_id],
            "other_keys": sorted(key for key in known - {keys[paper_id]} if key)[:MAX_NAMES],
            "versions": _written(view.versions) if has_parts else [],
            "edit": view.edit,
        }


def _written(versions: Sequence[Version]) -> list[Fields]:
    """The best comes last, where it wins a tie."""
    return [
        {name: getattr(version, name) for name in _VERSION_FIELDS}
        | {"citation": citation_from_csl(version.csl)}
        for version in reversed(by_authority(versions[:MAX_VERSIONS][::-1]))
    ]


def imported_paper_of(
    versions: list[Fields], other_keys: list[str], edit: Fields, **shown: Any
) -> ImportedPaper:
    """From a checked line, without its id. Raises UnusableRecordError."""
    read = [_read(**version) for version in versions]
    whole = _read(**shown)
    withdrawn = {one for version in read for one in version.withdrawn}
    whole.identifiers = [one for one in whole.identifiers if one not in withdrawn]
    try:
        edit = clean_edit(edit)
    except InvalidError as error:
        raise UnusableRecordError(f"its edit is not valid ({error.message})") from error
    return ImportedPaper(Fingerprint(whole), [Fingerprint(one) for one in read], other_keys, edit)


def _read(
    identifiers: Sequence[str],
    withdrawn: Sequence[str] = (),
    corrected: bool = False,
    misfiled: bool = False,
    citation: dict[str, str] | None = None,
    csl: Fields | None = None,
    **text: Any,
) -> Version:
    csl = csl_from_citation(citation or {}, text.get("year")) if csl is None else clean_csl(csl)
    version = version_of(PaperRecord(**text, csl=csl, links=list(identifiers)))
    # Over the years a paper gathers more identifiers than one record of a file may have.
    gathered = {*version.identifiers, *_canonical(identifiers)}
    return replace(
        version,
        identifiers=sorted(gathered.difference(withdrawn)),
        withdrawn=_canonical(withdrawn),
        corrected=corrected,
        misfiled=misfiled,
    )


def _canonical(links: Iterable[str]) -> list[str]:
    return sorted({identifier for link in links if (identifier := identify(link))})
