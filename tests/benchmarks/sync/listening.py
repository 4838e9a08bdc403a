"""Edits and searches while many clients listen."""

import random
import time
from pathlib import Path

from sqlalchemy import select

from postil.accounts import service, tokens
from postil.accounts.schemas import present_account
from postil.core.db import db, writing
from postil.models.papers import Paper
from tests.benchmarks.report import percentile
from tests.support.factories import MembershipFactory, NoteFactory, TeamFactory
from tests.support.node import converse

TEAM_SIZE = 8
DEVICES_EACH = 2
EDITS = 200
SEARCHES = 400


class _Lab:
    def __init__(self, server, clients):
        self.server = server
        self.searcher = server.add_account("searcher")
        with server.database(), writing():
            papers = db.session.scalars(select(Paper).order_by(Paper.number)).all()
            titles = [paper.title for paper in random.Random(1).choices(papers, k=SEARCHES)]
            self.queries = [" ".join(title.split()[:4]) for title in titles]
            self.people = list(_people(clients // DEVICES_EACH, papers))
        server.wait_for_index()

    def time_searches(self):
        times = []
        for query in self.queries:
            start = time.perf_counter()
            self.searcher.get("/search", q=query).raise_for_status()
            times.append((time.perf_counter() - start) * 1000)
        return times

    def begin(self):
        return {
            "url": self.server.url,
            "people": self.people,
            "devices": DEVICES_EACH,
            "edits": EDITS,
        }

    def listening(self):
        self.with_listeners = self.time_searches() + self.time_searches()


def _people(count, papers):
    for number in range(count):
        account = service.create_account(f"listener{number}")
        if number % TEAM_SIZE == 0:
            team = TeamFactory(owner__account=account)
        else:
            MembershipFactory(space=team, account=account)
        note = NoteFactory(author=account, space_id=team.id, paper=papers[number % len(papers)])
        yield {
            "account": present_account(account),
            "token": tokens.issue(account, "extension", "Benchmark")[1],
            "team": number // TEAM_SIZE,
            "note_id": note.id,
            "paper_id": note.paper_id,
        }


def measure(report, server, clients):
    lab = _Lab(server, clients)
    lab.time_searches()  # Warms the caches.
    before = lab.time_searches()
    delays = converse(Path(__file__).with_name("listeners.ts"), lab)["delays"]
    server.wait_for_index()
    alone = percentile(before + lab.time_searches(), 95)
    among, delay = percentile(lab.with_listeners, 95), percentile(delays, 95)
    report.add(
        f"An edit shows on a teammate's device, {clients} listening, p95",
        f"{delay:.0f} ms (median {percentile(delays, 50):.0f})",
        target="250 ms",
        met=delay <= 250,
    )
    report.add(
        f"Search p95, {clients} listening",
        f"{among:.1f} ms ({among / alone:.2f}x)",
        baseline=f"{alone:.1f} ms with none",
        target="1.5x",
        met=among / alone <= 1.5,
    )
