"""Fills a server with papers and vectors. What is slow to make stays in the server's folder."""

import json
import random
import shutil
from contextlib import closing, contextmanager
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
from sqlalchemy import delete, insert, select

from postil.changes.embedding_queue import EMBED
from postil.core.db import db, writing
from postil.core.ids import new_id
from postil.core.settings import DEFAULT_MODEL
from postil.models.jobs import Job
from postil.models.papers import Paper
from postil.models.semantic import PaperVector
from postil.search.semantic.embedding import digest_of
from postil_search.semantic.client import ModelClient
from postil_search.semantic.process import ModelProcess
from postil_search.semantic.texts import paper_text
from postil_search.semantic.vectors import pack
from tests.benchmarks.search_engines import Postil
from tests.support.server import Server
from tests.support.waiting import wait_until

QUESTIONS = Path(__file__).with_name("questions.txt").read_text("utf-8").splitlines()
_REAL_VECTORS = 300


def server_in(folder, **variables):
    settings = {"POSTIL_MEANING": "on", "POSTIL_REQUESTS_PER_MINUTE": "0", **variables}
    return Server(folder, own_meilisearch=True, **settings)


def search(postil, text, *, meaning):
    return postil.call(f"/api/v1/search?{urlencode({'q': text, 'limit': 10, 'meaning': meaning})}")


def write_papers(server, papers):
    file = server.data.parent / "papers.jsonl"
    file.write_text("".join(json.dumps(paper) + "\n" for paper in papers))
    return file


def reader_once_ready(server):
    caller = server.add_account(new_id())
    server.wait_for_index(3600)

    def is_embedded():
        status = caller.get("/meaning").json()
        assert status["state"] != "unavailable", server.log.read_text()
        return status["state"] != "starting" and not status["pending"]

    wait_until(is_embedded, "the vectors", 3600, pause=0.2)
    return caller, Postil(server.url, caller.token)


@contextmanager
def local_model():
    with closing(ModelProcess(DEFAULT_MODEL)) as process:
        yield ModelClient(process.wait_until_loaded())


@contextmanager
def embedded(folder, papers):
    """A running server, and a reader. Only the vectors are kept, so they outlast any schema."""
    server, kept = server_in(folder), folder / "vectors.json"
    shutil.rmtree(server.data, ignore_errors=True)
    server.run("import", write_papers(server, papers))
    if kept.exists():
        known = json.loads(kept.read_text())
        with server.database():
            digests = {paper_id: digest_of(text) for paper_id, text in _texts().items()}
            _store(
                (paper_id, digest, known[digest][0], bytes.fromhex(known[digest][1]))
                for paper_id, digest in digests.items()
                if digest in known
            )
    with server:
        postil = reader_once_ready(server)[1]
        with server.database():
            rows = db.session.scalars(select(PaperVector))
            kept.write_text(json.dumps({r.digest: [r.fingerprint, r.vector.hex()] for r in rows}))
        yield server, postil


def store_stand_in_vectors():
    """Embedding them all would take an hour, so each is a random mixture of real ones."""
    texts = _texts()
    read = set(db.session.scalars(select(PaperVector.paper_id)))
    if unread := [paper_id for paper_id in texts if paper_id not in read]:
        sample = random.Random(0).sample(list(texts.values()), _REAL_VECTORS)
        with local_model() as model:
            real = np.array([model.encode("document", text) for text in sample])
        chance = np.random.default_rng(0)

        def mixture():
            return pack(chance.dirichlet([0.5] * 4) @ real[chance.integers(len(real), size=4)])

        fingerprint = model.address.fingerprint
        _store((name, digest_of(texts[name]), fingerprint, mixture()) for name in unread)
    return list(texts)


def _texts():
    papers = db.session.execute(select(Paper.id, Paper.title, Paper.abstract))
    return {paper.id: paper_text(paper.title, paper.abstract) for paper in papers}


def _store(vectors):
    """A server queues again, as it starts, whichever papers are left without one."""
    columns = ("paper_id", "digest", "fingerprint", "vector")
    rows = [dict(zip(columns, row, strict=True), model=DEFAULT_MODEL) for row in vectors]
    with writing():
        db.session.connection().execute(insert(PaperVector), rows)
        db.session.execute(delete(Job).where(Job.kind == EMBED))
