"""The job that reads a new file."""

from typing import Any

from sqlalchemy import delete, insert

from postil import access
from postil.core.db import db, writing
from postil.files import holdings
from postil.files.annotations_in import add_annotations
from postil.files.child import UnreadablePdfError, run_child
from postil.files.identification import fill_in_link, place_file
from postil.files.pdf.first_page import FirstPage
from postil.files.store import MissingContentError, local_copy
from postil.jobs.runner import JobKind, Run
from postil.models.accounts import Account
from postil.models.files import File, FilePage
from postil.models.reading import Reading
from postil.models.references import FileReference
from postil.reading.mutations import set_status
from postil_search.text import words

_CHARACTERS_PER_WRITE = 500_000


def read_file(file_id: str) -> None:
    file = _pending(file_id)
    if file is None or file.sha256 is None:
        return
    sha256 = file.sha256
    db.session.rollback()
    try:
        with local_copy(sha256) as path:
            parsed = run_child("parse", path)
    except (UnreadablePdfError, MissingContentError) as error:
        with writing():
            if file := _pending(file_id):
                holdings.fail(file, error.message)
        return
    _store_pages(file_id, parsed["pages"])
    with writing():
        if file := _pending(file_id):
            _finish(file, parsed)


def _pending(file_id: str) -> File | None:
    file = db.session.get(File, file_id)
    return file if file and file.state == "pending" else None


def _store_pages(file_id: str, pages: list[str]) -> None:
    """In several transactions, so that a long book holds up no other writer."""
    rows = [{"file_id": file_id, "number": n, "text": text} for n, text in enumerate(pages, 1)]
    step = max(1, len(rows) * _CHARACTERS_PER_WRITE // (sum(map(len, pages)) + 1))
    for start in range(0, len(rows), step):
        with writing():
            if _pending(file_id):
                if not start:
                    db.session.execute(delete(FilePage).where(FilePage.file_id == file_id))
                db.session.execute(insert(FilePage), rows[start : start + step])


def _finish(file: File, parsed: dict[str, Any]) -> None:
    owner = db.session.get_one(Account, file.owner_id)
    paper_id = holdings.paper_of(file)
    first_page, first_text = FirstPage(**parsed["first_page"]), parsed["pages"][0]
    if paper_id is None:
        paper_id, file.candidate_ids = place_file(owner, first_page, first_text, file.name)
    else:
        file.candidate_ids = fill_in_link(owner, paper_id, first_page, first_text)
    references = [
        FileReference(
            file_id=file.id, number=number, letters="".join(words(entry["text"])), **entry
        )
        for number, entry in enumerate(parsed["references"], 1)
    ]
    db.session.add_all(references)
    file.text_size = sum(map(len, parsed["pages"] + [one.text + one.letters for one in references]))
    file.state, file.pages, file.has_text = "ready", len(parsed["pages"]), any(parsed["pages"])
    for holding in holdings.holdings_of(file):
        if access.has_role(owner, holding.space_id, "editor"):
            holdings.put_in(file, holding.space_id, holding.paper_id or paper_id)
        else:
            holdings.take_out(file, [holding])
    if db.session.get(Reading, (owner.id, paper_id)) is None:
        set_status.handler(owner, paper_id, "to_read")
    add_annotations(file, paper_id, parsed["annotations"])


def _run(run: Run) -> None:
    read_file(run.key)


parse_file = JobKind("parse_file", _run, threads=2)
