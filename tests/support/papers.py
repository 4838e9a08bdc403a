"""Papers that come in as real ones do, with their identifiers and match keys."""

from postil.db import db
from postil.papers.drafts import papers_by_id
from postil.papers.fingerprint import Fingerprint
from postil.papers.intake import Intake
from postil.papers.version import version_of


def catalogue(*records):
    """Imports PaperRecords as one file, and gives the paper that each came to."""
    prints = [Fingerprint(version_of(record)) for record in records]
    with Intake() as intake, intake.into_catalogue(prints) as outcomes:
        ids = [outcome.draft.id for outcome in outcomes]
    db.session.expire_all()
    papers = papers_by_id(ids)
    return [papers[paper_id] for paper_id in ids]
