"""Fetches a paper's record again, by its DOI or arXiv id."""

from postil.core.errors import InvalidError, NotFoundError
from postil.models.accounts import Account
from postil.models.papers import Paper
from postil.papers import editing
from postil.papers.version import UnusableRecordError, version_of
from postil.papers.viewing import views_of
from postil.sources.errors import SourceError
from postil.sources.finding import find_by_identifier


def refresh(account: Account, paper_id: str, space_id: str) -> Paper:
    paper = editing.editable_paper(account, paper_id, space_id)
    view = views_of([paper], account if space_id == account.id else space_id)[paper.id]
    known = [one for one in view.cited_identifiers() if one.startswith(("doi:", "arxiv:"))]
    if not known:
        raise InvalidError("This record has no DOI or arXiv id. Give it one first.")
    claims = find_by_identifier(account, known[0])
    if not claims:
        raise NotFoundError(f"No record was found for {known[0]}.")
    try:
        version = version_of(claims[0].record)
    except UnusableRecordError as error:
        raise SourceError(f"{claims[0].source} gave an unusable record: {error}.") from error
    return editing.keep_fetched(account, paper.id, space_id, version)
