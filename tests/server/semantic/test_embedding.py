import pytest
from sqlalchemy import select, update

from postil.core.db import db, writing
from postil.core.settings import DEFAULT_MODEL
from postil.models.semantic import PaperVector
from postil.operations.backup import back_up
from postil.operations.restore import restore
from postil.records.record import PaperRecord
from postil.search import indexer
from postil.search.semantic import background, embedding
from postil.search.semantic.engine import current_engine
from postil_search.semantic.client import ModelClient, ModelError
from tests.support.factories import PaperFactory
from tests.support.papers import catalogue, save, write_note
from tests.support.semantic import PAPERS, SNOW, THAW


def pending(api):
    return api.get("/health").json["embedding_pending"]


def test_progress_is_reported_until_every_paper_is_read(api, shelf, embed):
    catalogue(PaperRecord(**SNOW))

    waiting = api.get("/meaning").json
    assert (waiting["progress"], waiting["pending"], pending(api)) == (0.86, 1, 1)
    assert "1 paper still to read" in waiting["notice"]
    embed()
    assert api.get("/meaning").json == {
        "state": "on",
        "progress": 1,
        "pending": 0,
        "notice": None,
        "advice": None,
    }
    assert pending(api) == 0


def test_saved_papers_go_first_and_a_restart_resumes(api, restart, model, monkeypatch):
    monkeypatch.setattr(embedding, "_BATCH", 2)
    papers = [PaperFactory() for _ in range(5)]
    api.mutate("reading.set", paper_id=papers[1].id, status="to_read")

    restart().step()
    assert [text.startswith(papers[1].title) for text in model.read] == [True]
    embedder = restart()
    while embedder.step():
        pass

    assert len(model.read) == len(set(model.read)) == 5
    assert len(current_engine().client) == 5


def test_a_backlog_waits_for_the_word_index_but_a_saved_paper_does_not(
    api, index, embed, model, monkeypatch
):
    monkeypatch.setattr(background, "_INDEX_BACKLOG", 2)
    catalogue(*(PaperRecord(**paper) for paper in PAPERS.values()))
    save(api, SNOW)

    embed()
    assert [text.startswith(SNOW["title"]) for text in model.read] == [True]
    index()
    embed()

    assert pending(api) == 0


def test_vectors_carry_the_models_name_and_outlive_the_index(api, names, restart, model):
    model.read.clear()

    indexer.rebuild("paper")
    restart().step()

    assert model.read == []
    assert set(db.session.scalars(select(PaperVector.model))) == {DEFAULT_MODEL}
    assert len(names(api.get("/search", q=THAW))) == 2


def test_another_models_vectors_are_replaced_and_never_compared(api, shelf, restart, model):
    with writing():
        db.session.execute(update(PaperVector).values(fingerprint="another", vector=b"short"))
    model.read.clear()

    restart().step()

    assert len(model.read) == len(PAPERS)
    assert len(current_engine().client) == len(PAPERS)


@pytest.mark.parametrize(("change", "readings"), [({"year": 2020}, 0), (SNOW, 1)])
def test_a_paper_is_read_again_only_if_its_text_changes(
    admin_api, shelf, names, embed, model, change, readings
):
    model.read.clear()

    admin_api.patch(f"/admin/papers/{shelf['bees']}", change)
    embed()

    assert len(model.read) == readings
    assert ("bees" in names(admin_api.get(f"/papers/{shelf['ice']}/related"))) == bool(readings)


def test_a_paper_that_changes_while_it_is_read_is_read_again(
    admin_api, shelf, names, embed, monkeypatch
):
    path, encode = f"/admin/papers/{shelf['bees']}", ModelClient.encode

    def interrupted(client, role, text, **options):
        if text.startswith("Wasps"):
            admin_api.patch(path, SNOW)
        return encode(client, role, text, **options)

    monkeypatch.setattr(ModelClient, "encode", interrupted)
    admin_api.patch(path, {"title": "Wasps"})
    embed()

    assert "bees" in names(admin_api.get(f"/papers/{shelf['ice']}/related"))


def test_a_paper_that_the_model_fails_on_holds_up_no_other(api, restart, monkeypatch):
    encode = ModelClient.encode

    def fail_on_snow(client, role, text, **options):
        if text.startswith(SNOW["title"]):
            raise ModelError("The model's process ended.")
        return encode(client, role, text, **options)

    monkeypatch.setattr(ModelClient, "encode", fail_on_snow)
    catalogue(*(PaperRecord(**paper) for paper in (SNOW, *PAPERS.values())))

    restart().step()
    embedder = restart()
    while embedder.step():
        pass

    assert (len(current_engine().client), pending(api)) == (len(PAPERS), 1)


def test_notes_are_never_given_to_the_model(api, shelf, embed, model):
    write_note(api, shelf["ice"], "A private hunch")
    embed()
    api.get("/papers/alike", to="library")

    assert not any("hunch" in text for text in model.read)


def test_a_restore_brings_its_vectors_to_the_running_model(app, embed):
    ice = catalogue(PaperRecord(**PAPERS["ice"]))[0].id
    embed()
    backup, before = back_up("manual"), current_engine().client.vectors([ice])[1]
    # The process goes past the backup's serials, with other vectors.
    current_engine().client.put({ice: bytes([1] * before.size)}, serial=10**6)

    restore(backup)
    embed()

    assert current_engine().client.vectors([ice])[1].tolist() == before.tolist()
