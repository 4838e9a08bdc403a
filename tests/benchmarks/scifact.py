"""SciFact's abstracts and training claims, split into those that were tuned on and the rest."""

import csv
import gzip
import json
import math
from collections import defaultdict
from dataclasses import dataclass
from zlib import crc32

ADDRESS = "https://example.org/scifact/"


@dataclass(frozen=True)
class Claim:
    text: str
    relevant: frozenset
    # Claims that share an abstract, as a claim and its negation do, are in one group.
    group: str

    def ndcg(self, ranked, depth=10):
        gains = [1 / math.log2(place + 2) for place in range(depth)]
        found = (gain for gain, name in zip(gains, ranked, strict=False) if name in self.relevant)
        return sum(found) / sum(gains[: len(self.relevant)])


class Claims:
    """A group is never split, so tuning learns nothing of the held-out claims' abstracts."""

    def __init__(self, folder):
        relevant = defaultdict(set)
        with (folder / "qrels-train.tsv").open(encoding="utf-8") as rows:
            for row in csv.DictReader(rows, delimiter="\t"):
                relevant[row["query-id"]].add(row["corpus-id"])
        linked = {}
        for abstracts in relevant.values():
            joined = abstracts.union(*(linked.get(name, ()) for name in abstracts))
            linked.update(dict.fromkeys(joined, joined))
        self.tuning, self.held_out = [], []
        for line in (folder / "queries-train.jsonl").read_text("utf-8").splitlines():
            query = json.loads(line)
            if abstracts := relevant.get(query["_id"]):
                group = min(linked[min(abstracts)])
                half = self.held_out if crc32(group.encode()) % 2 else self.tuning
                half.append(Claim(query["text"], frozenset(abstracts), group))


def papers(folder):
    with gzip.open(folder / "corpus.jsonl.gz", "rt", encoding="utf-8") as lines:
        return [
            {"title": row["title"], "abstract": row["text"], "url": ADDRESS + row["_id"]}
            for row in map(json.loads, lines)
        ]


def mean_and_error(claims, scores):
    """The standard error allows for the claims of one group succeeding or failing together."""
    mean = sum(scores) / len(scores)
    deviations = defaultdict(float)
    for claim, score in zip(claims, scores, strict=True):
        deviations[claim.group] += score - mean
    return mean, math.hypot(*deviations.values()) / len(scores)
