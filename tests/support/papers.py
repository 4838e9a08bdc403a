"""Papers that come in as real ones do: imported, uploaded or saved."""

import io
import json

from postil.core.db import db
from postil.core.ids import new_id
from postil.imports.batch_import import BatchImport
from postil.papers.drafts import papers_by_id
from postil.papers.fingerprint import Fingerprint
from postil.papers.version import version_of
from postil.records.record import PaperRecord
from tests.support.jobs import run_jobs


def catalogue(*records):
    """Imports PaperRecords as one file, and gives the paper that each came to."""
    prints = [Fingerprint(version_of(record)) for record in records]
    ids = []
    with BatchImport() as batch_import:
        while len(ids) < len(prints):
            with batch_import.into_catalogue(prints[len(ids) :]) as outcomes:
                ids += [outcome.draft.id for outcome in outcomes]
    db.session.expire_all()
    papers = papers_by_id(ids)
    return [papers[paper_id] for paper_id in ids]


ABSTRACT = (
    "We teach a flock of small networks to vote on which of them should answer, and show that "
    "the flock's regret grows as $O(\\sqrt{T})$ even when half of its members are asleep. "
    "Experiments on **seven** birdsong datasets agree with the theory."
)
OTHER_ABSTRACT = (
    "Glaciers move too slowly for ordinary optical flow. This work registers satellite pictures "
    "taken years apart, by matching crevasses rather than pixels, and releases a benchmark."
)
FLOCKS = {
    "title": "Sleepy Flocks: Online Voting among Small Networks",
    "authors": ["Ada Lovelace", "Émilie du Châtelet", "Wang Zhenyi"],
    "abstract": ABSTRACT,
    "venue": "ICML",
    "year": 2025,
}
GLACIERS = FLOCKS | {
    "title": "Tracking Glaciers from Orbit",
    "authors": ["Mary Anning", "Inge Lehmann"],
    "abstract": OTHER_ABSTRACT,
}


def flocks(**changes):
    return PaperRecord(**FLOCKS | changes)


def glaciers(**changes):
    return PaperRecord(**GLACIERS | changes)


def save(api, claim, **changes):
    """Saves a paper as a page would, and gives its id."""
    return api.mutate("paper.save", id=new_id(), claim=claim | changes)["paper_id"]


def write_note(api, paper_id, body="A thought", **details):
    note = {"id": new_id(), "space_id": api.account_id, "paper_id": paper_id, "body": body}
    api.mutate("note.create", **note | details)
    return note["id"]


def json_lines(*records):
    return "".join(json.dumps(record) + "\n" for record in records)


def upload(api, content, name="papers", **options):
    content = content.encode() if isinstance(content, str) else content
    return api.call("POST", "/imports", data={"file": (io.BytesIO(content), name), **options})


def finish(api, reply):
    """Runs the job that a reply started, and gives it as it ends."""
    assert reply.status_code == 202, reply.text
    run_jobs()
    return api.get(f"/imports/{reply.json['id']}").json


def import_file(api, content, **options):
    """Gives the report of a job that must succeed."""
    job = finish(api, upload(api, content, **options))
    assert job["error"] is None
    return job["report"]


def counts(report):
    return report["added"], report["merged"], report["unchanged"], len(report["skipped"])
