import json

import pytest

from postil import formats
from postil.records.record import PaperRecord
from tests.support.data import real_data

# Each folder's records that can be imported, and those that have nothing to be known by.
COUNTS = {
    "arxiv-atom": (11, 1),
    "bibtex": (703, 3),
    "crossref": (4, 0),
    "csl-json": (3, 0),
    "csv": (70, 0),
    "hypothesis": (62, 0),
    "openreview": (44, 0),
    "papercopilot": (120, 0),
    "ris": (40, 0),
    "web-annotation": (74, 0),
}


def read(path):
    return list(formats.read(path, path.name).records)


@pytest.mark.parametrize("folder", COUNTS)
def test_every_record_that_other_programs_wrote_is_read_or_named(folder):
    items = [item for path in real_data(f"formats/{folder}").iterdir() for item in read(path)]
    papers = [item for item in items if isinstance(item, PaperRecord)]
    assert (len(papers), len(items) - len(papers)) == COUNTS[folder]


def test_the_abstract_dumps_give_untitled_papers_of_icml_2025():
    records = [record for path in real_data("abstracts").glob("*.txt") for record in read(path)]
    assert [(r.title, r.venue, r.year) for r in records] == [(None, "ICML", 2025)] * 57


def test_the_corpus_is_read_with_its_abstracts_as_they_came():
    path = real_data("corpus/icml2025.jsonl")
    rows = map(json.loads, path.read_bytes().splitlines())
    assert [record.abstract for record in read(path)] == [row["abstract"] for row in rows]
