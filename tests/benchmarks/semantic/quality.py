"""How good the answers are, with real vectors."""

import json
import random
import sys
from collections import defaultdict
from statistics import mean

import numpy as np
from sqlalchemy import select

from postil.core.db import db
from postil.models.semantic import PaperVector
from postil_search.semantic.vectors import SHORTLIST, VectorTable
from tests.benchmarks import scifact
from tests.benchmarks.bench_search import is_right, read_lines
from tests.benchmarks.semantic.libraries import QUESTIONS, embedded, local_model, search

_PAGES = 300


def on_scifact(report, data, folder):
    claims = scifact.Claims(data / "scifact")
    with embedded(folder / "scifact", scifact.papers(data / "scifact")) as (_, postil):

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


def on_icml(report, data, folder):
    papers = read_lines(data / "corpus" / "icml2025.jsonl")
    with embedded(folder / "icml", papers) as (server, postil):
        _right_paper_first(report, postil, read_lines(data / "queries" / "icml.jsonl"))
        with server.database():
            stored = select(PaperVector.paper_id, PaperVector.vector).order_by(PaperVector.digest)
            packed = dict(db.session.execute(stored).all())
        pages = random.Random(0).sample(list(packed), _PAGES)
        _outside_pages(report, postil, pages)
    _shortlist(report, packed, pages)


def finds_right_paper(reply, query):
    versions = [one for hit in reply["hits"][:1] for one in (hit, *hit["appearances"])]
    return is_right([version["title"] for version in versions], query["title"])


def _right_paper_first(report, postil, queries):
    right = defaultdict(list)
    for query in (query for query in queries if query["route"] == "search"):
        found = finds_right_paper(search(postil, query["text"], meaning=True)[0], query)
        right[query["kind"]].append(found)
        if not found:
            print("Missed:", json.dumps(query), file=sys.stderr)
    for kind, found in right.items():
        share = mean(found)
        what = f"3,330: right paper first with meaning on, {kind}"
        report.add(what, f"{share:.1%}", target="≥ 99%", met=share >= 0.99)


def _outside_pages(report, postil, pages):
    """The model only glances at an unknown page. Shared authors are an independent check."""
    agreed, colleagues = [], defaultdict(int)
    for paper_id in pages:
        paper = postil.call(f"/api/v1/papers/{paper_id}")[0]
        whole = postil.call(f"/api/v1/papers/{paper_id}/related?limit=30")[0]["papers"]
        page = {name: paper[name] for name in ("title", "abstract")}
        glance = postil.call("/api/v1/papers/related", page)[0]["papers"]
        agreed += [one["id"] in {other["id"] for other in whole} for one in glance[:5]]
        for way, found in (("whole", whole[:10]), ("glance", glance)):
            colleagues[way] += sum(bool({*paper["authors"]} & {*one["authors"]}) for one in found)
    report.add("3,330: an unknown page's first 5, in a full reading's 30", f"{mean(agreed):.1%}")
    report.add(
        f"3,330: related papers by the same authors, for {len(pages)} unknown pages",
        colleagues["glance"],
        baseline=f"{colleagues['whole']} read in full",
    )


def _shortlist(report, packed, pages):
    """It is cut to the share of the library that it has at 100,000 papers."""
    with local_model() as model:
        questions = np.array([model.encode("query", question) for question in QUESTIONS])
    exact, short = (
        VectorTable(questions.shape[1], size)
        for size in (len(packed), len(packed) * SHORTLIST // 100_000)
    )
    exact.put(packed)
    short.put(packed)
    for kind, vectors in (("paper", exact.vectors(pages)[1]), ("question", questions)):
        kept = []
        for vector in vectors:
            found = short.nearest(vector, 11, -1)
            kept += [
                name in found for name, c in exact.nearest(vector, 10, -1).items() if c < 0.999
            ]
        report.add(
            f"3,330: the shortlist keeps, of the 10 nearest to a {kind}", f"{mean(kept):.1%}"
        )
