"""Links reference lists to papers. It is done for each reader, among the papers that they see."""

from collections.abc import Iterator
from functools import cache

from sqlalchemy import ColumnElement, false, or_, select, true

from postil import access
from postil.core.db import db
from postil.models.accounts import Account
from postil.models.files import FileHolding
from postil.models.papers import Paper
from postil.models.references import FileReference
from postil.papers.drafts import draft_of
from postil.papers.matcher import limit_to
from postil.search.files import papers_of_files
from postil.search.lookup import Answer, look_up_citation
from postil_search.documents import squeeze
from postil_search.text import normalise

_MOST_CITING = 500
_MOST_SPELLINGS = 10
_LEADING_AUTHORS = 3


def references_of(account: Account, file_id: str) -> list[tuple[FileReference, Answer]]:
    listed = select(FileReference).filter_by(file_id=access.file(account, file_id).id)
    references = db.session.scalars(listed.order_by(FileReference.number)).all()
    return [(one, look_up_citation(account, one.text)) for one in references]


def citing(account: Account, paper_id: str) -> dict[str, FileReference]:
    """The papers whose PDFs cite this one, by id, each with its entry for it."""
    paper = access.paper(account, paper_id)
    seen = select(FileHolding.file_id).where(FileHolding.space_id.in_(access.spaces_of(account)))
    likely = select(FileReference).where(
        FileReference.file_id.in_(seen), or_(false(), *_mentions(account, paper))
    )
    order = FileReference.file_id, FileReference.number
    references = db.session.scalars(likely.order_by(*order).limit(_MOST_CITING)).all()
    papers = papers_of_files(account, [one.file_id for one in references])
    cited = cache(lambda text: look_up_citation(account, text).match)
    found: dict[str, FileReference] = {}
    for reference in references:
        citing_id = papers.get(reference.file_id, paper.id)
        if citing_id != paper.id and citing_id not in found and cited(reference.text) == paper:
            found[citing_id] = reference
    return found


def _mentions(account: Account, paper: Paper) -> Iterator[ColumnElement[bool]]:
    """What an entry for it would hold. Lookup then judges each, as it does for a whole list."""
    draft = draft_of(paper.id)
    limit_to(account, [draft])
    families = {name.family for one in draft.known for name in one.names[:_LEADING_AUTHORS]}
    is_named = or_(*map(_holds, sorted(families)[:_MOST_SPELLINGS])) if families else true()
    for title in sorted({one.solid_title for one in draft.known} - {""})[:_MOST_SPELLINGS]:
        yield _holds(title) & is_named
    for identifier in sorted(draft.identifiers)[:_MOST_SPELLINGS]:
        yield _holds(squeeze(normalise(identifier.partition(":")[2])))


def _holds(letters: str) -> ColumnElement[bool]:
    return FileReference.letters.contains(letters, autoescape=True)
