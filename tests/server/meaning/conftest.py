import pytest

from postil.meaning import background
from postil.meaning.engine import DEFAULT_MODEL, current_engine
from postil.papers.record import PaperRecord
from postil_search.meaning.encoder import Encoder
from tests.support.meaning import PAPERS
from tests.support.papers import catalogue


class SharedEncoder(Encoder):
    """The real model, loaded once for all the tests. It notes what it is given to read."""

    def __init__(self):
        super().__init__(DEFAULT_MODEL)
        self.read = []

    def encode(self, role, text, patience=None):
        self.read.append(text)
        return super().encode(role, text)

    def close(self):
        pass


@pytest.fixture(scope="session")
def _shared_encoder():
    encoder = SharedEncoder()
    yield encoder
    Encoder.close(encoder)


@pytest.fixture
def encoder(_shared_encoder, monkeypatch):
    monkeypatch.setattr(background, "Encoder", lambda *_, **__: _shared_encoder)
    _shared_encoder.read.clear()
    return _shared_encoder


@pytest.fixture
def restart(app, encoder):
    """Forgets what a server keeps in memory, and gives a new embedder."""

    def new_embedder():
        app.extensions.pop("postil.meaning", None)
        return background.Embedder(current_engine())

    return new_embedder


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
