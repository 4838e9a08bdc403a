"""Search by meaning through the HTTP API: quality on SciFact, speed and memory at 100,000."""

import json
import random
import sys
import tempfile
import time
from collections import defaultdict
from pathlib import Path
from urllib.parse import urlencode

import numpy as np
import psutil
from sqlalchemy import delete, insert, select

from postil.db import db, writing
from postil.ids import new_id
from postil.meaning.embedding import digest_of
from postil.meaning.engine import DEFAULT_MODEL
from postil.meaning.models import EmbeddingTask, PaperVector
from postil.papers.models import Paper
from postil_search.meaning.encoder import Encoder, paper_text
from postil_search.meaning.vectors import pack
from tests.benchmarks import scifact
from tests.benchmarks.bench_search import is_right, read_lines
from tests.benchmarks.report import Report, arguments, percentile
from tests.benchmarks.search_engines import Postil
from tests.support.server import Server
from tests.support.waiting import wait_until

REAL_VECTORS = 300
QUESTIONS = Path(__file__).with_name("questions.txt").read_text("utf-8").splitlines()


def main():
    parser = arguments(__doc__)
    parts = {"scifact": quality, "100k": speed}
    parser.add_argument("--parts", nargs="+", choices=parts, default=list(parts))
    parser.add_argument("--keep", type=Path, help="a folder in which to keep, or find, the data")
    options = parser.parse_args()
    report = Report("Search by meaning (baseline: words alone, in the same run)")
    for name in options.parts:
        with tempfile.TemporaryDirectory() as scratch:
            folder = (options.keep or Path(scratch)) / name
            settings = {"POSTIL_MEANING": "on", "POSTIL_REQUESTS_PER_MINUTE": "0"}
            parts[name](report, options.data, Server(folder, own_meilisearch=True, **settings))
    report.finish()


def load(server, papers):
    file = server.data.parent / "papers.jsonl"
    file.write_text("".join(json.dumps(paper) + "\n" for paper in papers))
    server.run("import", file)


def reader_once_ready(server):
    caller = server.add_account(new_id())
    server.wait_for_index(3600)

    def is_embedded():
        status = caller.get("/meaning").json()
        assert status["state"] != "unavailable", server.log.read_text()
        return status["state"] == "on" and not status["pending"]

    wait_until(is_embedded, "the vectors", 3600, pause=1)
    return caller, Postil(server.url, caller.token)


def search(postil, text, *, meaning):
    return postil.call(f"/api/v1/search?{urlencode({'q': text, 'limit': 10, 'meaning': meaning})}")


def quality(report, data, server):
    if not server.data.exists():
        load(server, scifact.papers(data / "scifact"))
    claims = scifact.Claims(data / "scifact")
    with server:
        _, postil = reader_once_ready(server)

        def score(claim, meaning):
            hits = search(postil, claim.text, meaning=meaning)[0]["hits"]
            return claim.ndcg([hit["url"].removeprefix(scifact.ADDRESS) for hit in hits])

        for name, half in (("tuning", claims.tuning), ("held-out", claims.held_out)):
            ours, words = (
                scifact.mean_and_error(half, [score(claim, meaning) for claim in half])
                for meaning in (True, False)
            )
            report.add(
                f"SciFact nDCG@10 ± standard error, {len(half)} {name} claims",
                "{:.3f} ± {:.3f}".format(*ours),
                baseline="{:.3f} ± {:.3f}".format(*words),
                **({"target": "≥ 0.73", "met": ours[0] >= 0.73} if name == "held-out" else {}),
            )


def speed(report, data, server):
    if not server.data.exists():
        files = ("icml2025.jsonl", "ml_papers.jsonl.xz")
        load(server, [paper for name in files for paper in read_lines(data / "corpus" / name)])
    with server.database():
        ids = store_stand_in_vectors()
    queries = [q for q in read_lines(data / "queries" / "100k.jsonl") if q["route"] == "search"]
    started = time.perf_counter()
    with server:
        report.add("100,000: start to first answer", f"{time.perf_counter() - started:.1f} s")
        caller, postil = reader_once_ready(server)
        report.add("100,000: start to meaning", f"{time.perf_counter() - started:.1f} s")
        report_timings(report, *take_turns(postil, queries, ids))
        peak = memory_while_embedding(server, caller, data)
    server.variables["POSTIL_MEANING"] = "off"
    with server:
        server.wait_for_index()
        postil = Postil(server.url, caller.token)
        for query in queries[::4]:
            search(postil, query["text"], meaning=False)
        without = memory(server)[0]
    added = sum(peak) - without
    report.add(
        "100,000: added memory while embedding",
        f"{added:.0f} MB",
        target="< 400 MB",
        met=added < 400,
    )
    report.add(
        "100,000: the server's own process",
        f"{peak[0]:.0f} MB",
        baseline=f"{without:.0f} MB",
        target="< 400 MB",
        met=peak[0] < 400,
    )


def store_stand_in_vectors():
    """Embedding them all would take an hour, so each is a random mixture of real ones."""
    papers = db.session.execute(select(Paper.id, Paper.title, Paper.abstract)).all()
    texts = {paper.id: paper_text(paper.title, paper.abstract) for paper in papers}
    if db.session.scalar(select(PaperVector.serial).limit(1)):
        return list(texts)
    encoder, chance = Encoder(DEFAULT_MODEL), np.random.default_rng(0)
    made_by = {"model": DEFAULT_MODEL, "fingerprint": encoder.wait_until_loaded()[0]}
    sample = random.Random(0).sample(list(texts.values()), REAL_VECTORS)
    real = np.array([encoder.encode("document", text) for text in sample])
    encoder.close()
    rows = []
    for paper_id, text in texts.items():
        vector = pack(chance.dirichlet([0.5] * 4) @ real[chance.integers(REAL_VECTORS, size=4)])
        rows.append(made_by | {"paper_id": paper_id, "digest": digest_of(text), "vector": vector})
    with writing():
        db.session.connection().execute(insert(PaperVector), rows)
        db.session.execute(delete(EmbeddingTask))
    return list(texts)


def take_turns(postil, queries, ids):
    """Every kind of request is spread over the whole run, so all meet the same machine."""
    chance, seconds, right = random.Random(0), defaultdict(list), defaultdict(int)
    for number, query in enumerate(queries):
        for meaning in chance.sample([True, False], 2):
            reply, taken = search(postil, query["text"], meaning=meaning)
            seconds["on" if meaning else "words"].append(taken)
            versions = [one for hit in reply["hits"][:1] for one in (hit, *hit["appearances"])]
            found = is_right([version["title"] for version in versions], query["title"])
            right[meaning] += found / len(queries)
            if meaning and not found:
                print("Missed:", json.dumps(query), file=sys.stderr)
        if number % 4 == 0:
            question = QUESTIONS[number // 4 % len(QUESTIONS)]
            seconds["question"].append(search(postil, question, meaning=True)[1])
            reply, taken = postil.call(f"/api/v1/papers/{chance.choice(ids)}/related")
            assert len(reply["papers"]) == 10
            seconds["related"].append(taken)
            outside = {name: reply["papers"][0][name] for name in ("title", "abstract")}
            seconds["outside"].append(postil.call("/api/v1/papers/related", outside)[1])
    return {kind: percentile(taken, 95) * 1000 for kind, taken in seconds.items()}, right


def report_timings(report, p95, right):
    for kind, what, most in (
        ("question", "a question", 4),
        ("related", "related papers", 1),
        ("outside", "related papers for an unknown page", None),
        ("on", "the word searches with meaning on", None),
    ):
        ratio = p95[kind] / p95["words"]
        report.add(
            f"100,000: p95 of {what}",
            f"{p95[kind]:.1f} ms ({ratio:.2f}x)",
            baseline=f"{p95['words']:.1f} ms",
            **({"target": f"≤ {most}x", "met": ratio <= most} if most else {}),
        )
    report.add(
        "100,000: right paper first with meaning on",
        f"{right[True]:.1%}",
        baseline=f"{right[False]:.1%}",
        target="≥ 99%",
        met=right[True] >= 0.99,
    )


def memory_while_embedding(server, caller, data):
    """The most that it takes, which is when a backlog has a second model at work."""
    for paper in scifact.papers(data / "scifact")[:60]:
        claim = {"title": f"{paper['title']} {new_id()}", "abstract": paper["abstract"]}
        caller.mutate("paper.save", id=new_id(), claim=claim)
    samples = []

    def is_done():
        samples.append(memory(server))
        return not caller.get("/meaning").json()["pending"]

    wait_until(is_done, "the vectors", 600)
    peak = max(samples, key=sum)
    assert len(peak) == 3, "the second model was not at work"
    return peak


def memory(server):
    """Resident megabytes of the server, and then of each model's process."""
    process = psutil.Process(server.process.pid)
    models = [one for one in process.children() if "postil_search.meaning.model" in one.cmdline()]
    return [one.memory_info().rss / 1e6 for one in (process, *models)]


if __name__ == "__main__":
    main()
