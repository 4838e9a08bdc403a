import threading
from dataclasses import replace

import pytest
from sqlalchemy import select, update

from postil.changes.index_queue import enqueue
from postil.core.db import db, writing
from postil.core.locks import named_lock
from postil.models.papers import Paper
from postil.models.search import IndexState, LexiconSegment
from postil.papers import storage
from postil.search import indexer, lexicons, waiting
from postil.search.batch import Batch
from postil.search.diagnosis import diagnose
from postil.search.documents import CATALOGUE
from postil.search.engine import current_engine
from postil.search.index_kinds import SOURCES
from postil.search.scope import warm_up
from postil_search import writer
from tests.support.factories import PaperFactory
from tests.support.papers import save, write_note
from tests.support.waiting import wait_until


@pytest.fixture
def health(anonymous):
    def ask():
        reply = anonymous.get("/health").json
        return reply["status"], reply["index_pending"]

    return ask


def change_state(**values):
    with writing():
        db.session.execute(update(IndexState).filter_by(kind="paper").values(**values))


def test_health_counts_the_changes_that_the_index_has_yet_to_get(health, index):
    PaperFactory.create_batch(3)
    assert health() == ("ok", 3)
    index()
    assert health() == ("ok", 0)


@pytest.mark.parametrize("mishap", ["lost", "outdated", "of another database"])
def test_an_unusable_index_is_rebuilt(mishap, api, health, found, shelf, index):
    if mishap == "lost":
        indexer.usable_index("paper").drop()
        wait_until(lambda: not indexer.usable_index("paper"))
    else:
        change_state(**{"layout": 0} if mishap == "outdated" else {"stamp": "an earlier one"})
    assert health() == ("degraded", len(shelf))
    assert api.get("/search", q="glaciers").json["hits"][0]["id"] == shelf["glaciers"]
    index()
    assert health() == ("ok", 0)
    assert found("glaceirs") == [shelf["glaciers"]]


def test_a_crash_after_writing_to_the_index_needs_no_rebuild(monkeypatch, health, found, index):
    name, write = indexer.usable_index("paper").name, writer.Writer.write

    def write_and_crash(*arguments):
        write(*arguments)
        raise SystemExit

    paper = PaperFactory(title="Lichen")
    for _ in range(2):
        with monkeypatch.context() as patch:
            patch.setattr(writer.Writer, "write", write_and_crash)
            with pytest.raises(SystemExit):
                index()
    index()
    assert (indexer.usable_index("paper").name, health()) == (name, ("ok", 0))
    assert found("lichem") == [paper.id]


def test_a_rebuild_leaves_no_gap_and_misses_no_change(monkeypatch, found, shelf, index):
    monkeypatch.setitem(SOURCES, "paper", replace(SOURCES["paper"], rows_at_once=2, rows_a_round=4))
    monkeypatch.setattr(current_engine(), "upload_bytes", 1)
    old, added = indexer.usable_index("paper"), []

    def meanwhile(**_):
        added.append(PaperFactory(title="Lichen").id)
        assert found("glaceirs") == [shelf["glaciers"]]
        assert set(found("lichen")) == set(added)

    assert indexer.rebuild("paper", meanwhile) == len(shelf)
    index()
    assert len(added) == 3
    assert set(found("")) == {*shelf.values(), *added}
    assert old.stamp() is None


def test_a_long_import_is_prepared_ahead_and_keeps_each_papers_last_title(
    monkeypatch, health, found, index
):
    index()
    monkeypatch.setitem(SOURCES, "paper", replace(SOURCES["paper"], rows_a_round=4))
    ids = [PaperFactory(title="Lichen").id for _ in range(10)]
    write, written = writer.Writer.write, []

    def write_slowly(self, index, rows, meanwhile):
        if not written:
            assert meanwhile() == 4
            with writing():  # One is being written, and the other has been read for the next write.
                changed = [ids[0], ids[5]]
                db.session.execute(update(Paper).where(Paper.id.in_(changed)).values(title="Moss"))
                enqueue("paper", changed)
                enqueue("note", ["urgent"])
        written.append(set(rows))
        write(self, index, rows, meanwhile)

    monkeypatch.setattr(writer.Writer, "write", write_slowly)
    assert indexer.advance("paper") == 12
    assert written == [set(ids[:4]), {"urgent"}, set(ids[4:8]), {*ids[8:], ids[0], ids[5]}]
    assert health() == ("ok", 0)
    assert set(found("moss")) == {ids[0], ids[5]}
    assert len(found("lichen")) == 8


def test_a_waiting_paper_is_prepared_once_for_all_searches(monkeypatch, api, found, shelf):
    prepared, prepare = [], waiting.UnindexedDocument
    monkeypatch.setattr(waiting, "UnindexedDocument", lambda d: prepared.append(1) or prepare(d))
    paper = PaperFactory(title="Weighing a Boson", authors=[f"Ann Lee{n}" for n in range(6000)])
    reply = api.post("/lookup/batch", {"texts": ["Weighing a Boson", "Sorting socks"] * 5}).json
    assert reply["results"][0]["match"]["id"] == paper.id
    assert (found("lee5999")[0], len(prepared)) == (paper.id, 1)


def test_a_small_write_neither_repacks_nor_reloads_a_large_lexicon(monkeypatch, api, found, index):
    monkeypatch.setattr(lexicons, "MOST_CACHED_WORDS", 0)
    large = PaperFactory(abstract=" ".join(f"word{number}" for number in range(3000)))
    index()
    assert found("word77")[0] == large.id
    (segment,) = db.session.scalars(select(LexiconSegment.id)).all()
    loaded, load = [], lexicons._load
    monkeypatch.setattr(lexicons, "_load", lambda one: loaded.append(one) or load(one))
    for title in ("Lichen", "Liverwort"):
        paper = PaperFactory(title=title)
        save(api, {"title": f"{title} in private"})
        index()
        assert paper.id in found("x" + title[1:])
    assert loaded
    assert segment not in loaded
    assert len(db.session.scalars(select(LexiconSegment.id).filter_by(scope=CATALOGUE)).all()) == 2


def test_the_doctor_fails_until_a_lost_index_is_rebuilt(shelf, index):
    indexer.usable_index("paper").drop()
    wait_until(lambda: not indexer.usable_index("paper"))
    assert "problem" in {level for level, _ in diagnose()}
    index()
    assert {level for level, _ in diagnose()} == {"ok"}


def test_only_one_indexer_has_the_lock(app):
    turns = []

    def try_from_elsewhere():
        with app.app_context(), named_lock("indexer", wait=False) as is_ours:
            turns.append(is_ours)

    def try_in_a_thread():
        thread = threading.Thread(target=try_from_elsewhere)
        thread.start()
        thread.join()

    with named_lock("indexer", wait=True):
        try_in_a_thread()
    try_in_a_thread()
    assert turns == [False, True]


def test_a_deleted_accounts_words_are_forgotten(api, admin_api, shelf, index):
    write_note(api, shelf["hop"], "About wombats")
    index()
    scopes = select(LexiconSegment.scope)
    assert api.account_id in db.session.scalars(scopes).all()
    assert admin_api.delete(f"/admin/accounts/{api.account_id}").status_code == 204
    index()
    assert api.account_id not in db.session.scalars(scopes).all()


def test_the_doctor_notices_a_wrong_key_and_a_paper_that_was_never_queued(app, configure, shelf):
    assert {level for level, _ in diagnose()} == {"ok"}
    with writing():
        db.session.add(Paper(title="Put in by hand", catalogue=True))
    assert any(level == "problem" and "postil reindex" in text for level, text in diagnose())
    engine = app.extensions.pop("postil.search")
    configure(POSTIL_MEILI_KEY="a wrong key")
    assert diagnose() == [("problem", "Meilisearch refused the key. Check POSTIL_MEILI_KEY.")]
    app.extensions["postil.search"] = engine


def test_an_empty_catalogue_can_be_warmed_up(found, index):
    index()
    warm_up()
    assert found("lichen") == []


def test_a_paper_that_changes_while_a_batch_is_read_goes_in_the_same_write(found, index):
    changed, gone = PaperFactory(title="Lichen"), PaperFactory(title="Moss").id
    with Batch("paper", "stamp") as batch:
        batch.add_queued()
        with writing():
            changed.title = "Liverwort"
            enqueue("paper", [changed.id])
        storage.erase([gone])
        batch.add_queued()
        assert sorted(batch.tasks.values()) == sorted([changed.id, changed.id, gone])
        indexer._write("paper", indexer.usable_index("paper"), batch)
    index()
    assert [found(q) for q in ("liverwort", "lichen", "moss")] == [[changed.id], [], []]
