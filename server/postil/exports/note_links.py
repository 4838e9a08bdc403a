"""Links that open the web app at a note. The client's QuoteSource.tsx makes the same ones."""

from collections import defaultdict
from collections.abc import Mapping, Sequence

from sqlalchemy import select

from postil import access
from postil.core.addresses import link_to
from postil.core.db import db
from postil.models.accounts import Account
from postil.models.files import File, FileHolding
from postil.models.notes import Note


def readable_files(
    account: Account, paper_ids: Sequence[str]
) -> defaultdict[str, dict[str | None, str]]:
    """For each paper, its files' ids by their hashes, oldest first."""
    held = (
        select(FileHolding.paper_id, File.sha256, File.id)
        .join_from(FileHolding, File)
        .where(FileHolding.paper_id.in_(paper_ids), File.state == "ready")
        .where(FileHolding.space_id.in_(access.spaces_of(account)))
        .order_by(File.created_at, File.id)
    )
    files: defaultdict[str, dict[str | None, str]] = defaultdict(dict)
    for paper_id, sha256, file_id in db.session.execute(held):
        files[paper_id or ""].setdefault(sha256, file_id)
    return files


def link_to_note(note: Note, files: Mapping[str | None, str]) -> str:
    """In the file that it was made in, or else in any, where its quote places it."""
    source = note.source or {}
    if source.get("type") == "pdf" and files:
        file_id = files.get(source.get("sha256")) or next(iter(files.values()))
        return link_to(f"/read/{file_id}?page={source['page']}&note={note.id}")
    return link_to(f"/papers/{note.paper_id}?note={note.id}")
