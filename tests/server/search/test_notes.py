from functools import partial

import pytest
from sqlalchemy import update

from postil.changes.index_queue import enqueue
from postil.core.db import db, writing
from postil.models.papers import Paper
from tests.support.papers import write_note


@pytest.fixture
def notes(found):
    return partial(found, path="/notes/search")


def test_a_note_is_found_at_once_though_an_import_fills_the_queue(api, notes, shelf):
    with writing():
        enqueue("paper", [f"waiting{number}" for number in range(500)])
    note_id = write_note(api, shelf["hop"], "The ablation is unconvincing")
    assert notes("ablation") == notes("bnconvincing") == notes("ablat") == [note_id]


def test_a_note_is_found_by_its_body_its_quote_and_its_tags(api, notes, shelf, index):
    quote = {"exact": "A router decides", "prefix": "", "suffix": ""}
    quoting = write_note(api, shelf["hop"], "Is it *learned*?", quote=quote, tags=["c++"])
    plain = write_note(api, shelf["mup"], r"Compare with $\mu$P, learned rates", tags=["baseline"])
    index()
    assert notes("rooter") == notes("tag:C++") == notes("learned -tag:baseline") == [quoting]
    assert notes("muP") == notes("baseline") == notes('"learned rates"') == [plain]
    assert set(notes("lerned")) == set(notes("")) == {quoting, plain}
    assert notes("lerned", limit=1) + notes("lerned", offset=1) == notes("lerned")


def test_a_hit_is_the_note_with_its_paper_and_a_marked_snippet(api, search, shelf):
    write_note(api, shelf["hop"], "The ablation is unconvincing")
    reply = search("ablaton", path="/notes/search")
    (hit,) = reply["hits"]
    assert (hit["body"], hit["paper"]["id"]) == ("The ablation is unconvincing", shelf["hop"])
    assert hit["snippet"] == {"text": "The ablation is unconvincing", "marks": [[4, 12]]}
    assert reply["corrected"] == "ablation"


def test_a_note_is_found_by_the_current_title_of_its_paper(api, notes, shelf, index):
    note_id = write_note(api, shelf["glaciers"], "Unconvincing", tags=["Thesis"])
    index()
    assert notes("glaciers unconvincing") == notes("#thesis") == [note_id]
    with writing():
        db.session.execute(update(Paper).filter_by(id=shelf["glaciers"]).values(title="Icebergs"))
        enqueue("paper", [shelf["glaciers"]])
    index()
    assert (notes("icebergs"), notes("glaciers")) == ([note_id], [])
