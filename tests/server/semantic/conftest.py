import threading

import pytest

from postil.records.record import PaperRecord
from postil.search.semantic import background
from postil.search.semantic.engine import current_engine
from postil_search.semantic.model import EmbeddingModel
from postil_search.semantic.service import Service
from tests.support.papers import catalogue
from tests.support.semantic import PAPERS, model_files


class WatchedModel(EmbeddingModel):
    """The real model, loaded once for all the tests. It notes what it is given to read."""

    def __init__(self):
        self.read = []
        super().__init__(model_files())

    def embed(self, role, text, most_tokens=None):
        self.read.append(text)
        return super().embed(role, text, most_tokens)


class ModelThread:
    """The model's service without a process of its own, which takes a second to start."""

    def __init__(self, model):
        self._service = Service(model)
        threading.Thread(target=self._service.serve_forever, args=[0.01], daemon=True).start()

    def wait_until_loaded(self):
        return self._service.address

    def close(self):
        self._service.shutdown()
        self._service.server_close()


@pytest.fixture(scope="session")
def _shared_model():
    return WatchedModel()


@pytest.fixture
def model(_shared_model, monkeypatch):
    monkeypatch.setattr(background, "ModelProcess", lambda *_, **__: ModelThread(_shared_model))
    _shared_model.read.clear()
    return _shared_model


@pytest.fixture
def restart(app, model, configure, tmp_path):
    """Forgets what a server keeps in memory, and gives a new embedder."""
    configure(POSTIL_CACHE=str(tmp_path))
    embedders = []

    def new_embedder():
        if embedders:
            embedders.pop().stop()
        app.extensions.pop("postil.semantic", None)
        embedders.append(background.Embedder(current_engine()))
        return embedders[0]

    yield new_embedder
    for embedder in embedders:
        embedder.stop()


@pytest.fixture
def embed(restart):
    """Call it to empty the queue."""
    embedder = restart()

    def catch_up():
        while embedder.step():
            pass

    return catch_up


@pytest.fixture
def shelf(index, embed):
    """An indexed and embedded catalogue. Gives each paper's id by its nickname."""
    papers = catalogue(*(PaperRecord(**paper) for paper in PAPERS.values()))
    ids = {name: paper.id for name, paper in zip(PAPERS, papers, strict=True)}
    index()
    embed()
    return ids


@pytest.fixture
def names(shelf):
    """The nicknames of the papers in a reply. A paper that has none keeps its id."""
    nicknames = {paper_id: name for name, paper_id in shelf.items()}

    def of(reply):
        assert reply.status_code == 200, reply.text
        papers = reply.json["hits" if "hits" in reply.json else "papers"]
        return [nicknames.get(paper["id"], paper["id"]) for paper in papers]

    return of
