"""Fits and prints `postil_search.name_weights`, on the library that bench_search --keep left.

The model is a conditional logit over each name's candidates, on the names marked "tuning".
"""

from pathlib import Path

import numpy as np
from sqlalchemy import select

from postil.core.db import db
from postil.models.accounts import Account
from postil.search.scope import scope_of
from postil_search.names import Name
from postil_search.origins import Origins
from postil_search.query import parse
from postil_search.search import Search
from tests.benchmarks.bench_search import is_right, names
from tests.benchmarks.report import arguments
from tests.support.server import Server

PENALTY = 1.0  # on the square of each weight
STEPS = 30


def examples(view):
    """For each name whose paper is a candidate: every candidate's evidence, and which are right."""
    for query in (query for query in names() if query["part"] == "tuning"):
        search = Search(view, parse(query["text"]))
        best = [match.entry for match in search.head]
        read = Origins(Name(search.terms, view.vocabulary), view, best).evidence()
        right = np.array([is_right(entry.titles, query["title"]) for entry, _ in read])
        if right.any():
            yield [evidence for _, evidence in read], right / right.sum()


def fit(found):
    kinds = list(found[0][0][0])
    tables = [np.array([[one[kind] for kind in kinds] for one in rows], float) for rows, _ in found]
    weights = np.zeros(len(kinds))
    for _ in range(STEPS):  # Newton's method, in half steps
        slope, curvature = -PENALTY * weights, PENALTY * np.eye(len(kinds))
        for table, (_, right) in zip(tables, found, strict=True):
            odds = np.exp(table @ weights)
            chances = odds / odds.sum()
            centred = table - chances @ table
            slope += (right - chances) @ table
            curvature += centred.T * chances @ centred
        weights += np.linalg.solve(curvature, slope) / 2
    return dict(zip(kinds, weights.round(1).tolist(), strict=True))


def main():
    parser = arguments(__doc__)
    parser.add_argument("--keep", type=Path, required=True, help="as given to bench_search")
    with Server(parser.parse_args().keep / "100k" / "postil", own_meilisearch=True) as server:
        server.wait_for_index(3600)
        with server.database():
            account = db.session.scalars(select(Account).order_by(Account.created_at)).first()
            print(fit(list(examples(scope_of(account, "paper").view()))))


if __name__ == "__main__":
    main()
