"""Exports a list, a search or a selection, and cites one paper."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import select

from postil import access
from postil.core.db import db
from postil.core.errors import TooLargeError
from postil.exports.annotations import CONTEXT, write_annotations
from postil.exports.bibtex import write_bibtex
from postil.exports.csl import write_csl
from postil.exports.file_names import safe_file_name
from postil.exports.item import Item
from postil.exports.load_items import MOST_PAPERS, gather
from postil.exports.markdown import write_vault
from postil.exports.reference import write_reference
from postil.exports.ris import write_ris
from postil.exports.spreadsheet import write_csv
from postil.exports.styles import STYLES, format_reference
from postil.models.accounts import Account
from postil.models.lists import Entry
from postil.search.papers import matching_paper_ids


class Format(NamedTuple):
    write: Callable[[list[Item]], str | bytes]
    extension: str
    media_type: str
    with_notes: bool = False  # A bibliography gets sent to co-authors, so it never has them.


class Download(NamedTuple):
    name: str
    media_type: str
    content: bytes


FORMATS = {
    "bibtex": Format(write_bibtex, "bib", "application/x-bibtex; charset=utf-8"),
    "ris": Format(write_ris, "ris", "application/x-research-info-systems; charset=utf-8"),
    "csl-json": Format(write_csl, "json", "application/vnd.citationstyles.csl+json"),
    "csv": Format(write_csv, "csv", "text/csv"),
    "markdown": Format(write_vault, "zip", "application/zip", with_notes=True),
    "annotations": Format(
        write_annotations, "jsonld", f'application/ld+json; profile="{CONTEXT}"', with_notes=True
    ),
}
_PLAIN_CITATIONS: dict[str, Callable[[Item], str]] = {
    "bibtex": lambda item: write_bibtex([item], abstracts=False),
    "ris": lambda item: write_ris([item]),
    "text": write_reference,
}
CITATION_FORMATS = [*_PLAIN_CITATIONS, *STYLES]


def export(
    account: Account,
    format: str,
    *,
    list_id: str | None = None,
    q: str | None = None,
    paper_ids: Sequence[str] | None = None,
    note_ids: Sequence[str] | None = None,
    tags_and_status: bool = True,
) -> Download:
    name, remarks = "papers", {}
    if list_id is not None:
        name = access.reading_list(account, list_id).name
        remarks = _remarks_in_order(list_id)
        paper_ids = list(remarks) if paper_ids is None else paper_ids
    elif paper_ids is None:
        name = q or ""
        paper_ids = matching_paper_ids(account, name, MOST_PAPERS + 1)
    if len(paper_ids) > MOST_PAPERS:
        raise TooLargeError(f"An export holds at most {MOST_PAPERS:,} papers. Narrow it down.")
    chosen = FORMATS[format]
    items = gather(account, paper_ids, remarks, with_notes=chosen.with_notes)
    if note_ids is not None:
        wanted = set(note_ids)
        items = [replace(one, notes=[n for n in one.notes if n.id in wanted]) for one in items]
    if not tags_and_status:
        items = [replace(one, tags=[], status=None) for one in items]
    content = chosen.write(items)
    return Download(
        f"{safe_file_name(name.strip() or 'papers')}.{chosen.extension}",
        chosen.media_type,
        content.encode() if isinstance(content, str) else content,
    )


def cite(account: Account, paper_id: str, format: str) -> dict[str, str]:
    """Gives `text`, and for a style `html` too."""
    [item] = gather(account, [paper_id], {}, with_notes=False)
    if format in STYLES:
        return format_reference(item, format)._asdict()
    return {"text": _PLAIN_CITATIONS[format](item)}


def _remarks_in_order(list_id: str) -> dict[str, str]:
    entries = select(Entry.position, Entry.paper_id, Entry.remark).where(Entry.list_id == list_id)
    return {paper_id: remark for _, paper_id, remark in sorted(db.session.execute(entries))}
