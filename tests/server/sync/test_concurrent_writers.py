"""On PostgreSQL, writers in different spaces run at the same time."""

import threading
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from random import Random

import pytest
from sqlalchemy import func, insert, select, text

from postil.changes import log
from postil.changes.space_locks import Reach, write_in_spaces
from postil.core.db import db, is_sqlite, writing
from postil.core.ids import new_id
from postil.core.write_locks import MissingLockError
from postil.jobs import queue
from postil.models.accounts import Account, RateCounter
from postil.models.jobs import Job
from postil.models.sync import Checkpoint
from postil.serving import commits
from tests.support.factories import AccountFactory, MembershipFactory, PaperFactory, TeamFactory
from tests.support.server import Server
from tests.support.waiting import wait_until

WAITING = text("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory' AND NOT granted")


@pytest.fixture
def on_postgres(app):
    if is_sqlite():
        pytest.skip("SQLite has one writer at a time")


@contextmanager
def unfinished_write(app, account_id, ids=(), write=lambda: None):
    """Another thread's transaction, which commits on leaving."""
    has_begun, may_end = threading.Event(), threading.Event()

    def run():
        with app.app_context():
            steps = (write, has_begun.set, may_end.wait)
            write_in_spaces(account_id, Reach.NAMED_SPACES, ids, lambda: [one() for one in steps])

    with ThreadPoolExecutor() as pool:
        done = pool.submit(run)
        assert has_begun.wait(60)
        try:
            yield
        finally:
            may_end.set()
        done.result()


def new_note(space_id, paper_id):
    return {"id": new_id(), "space_id": space_id, "paper_id": paper_id, "body": "Plausible."}


def test_only_writers_in_the_same_space_wait(on_postgres, app, api, account):
    other, team, paper_id = AccountFactory(), TeamFactory(), PaperFactory().id
    for member in (account, other):
        MembershipFactory(space=team, account=member)
    account_id, team_id = account.id, team.id

    def write_to_team():
        with app.app_context():
            api.mutate("note.create", **new_note(team_id, paper_id))

    with ThreadPoolExecutor() as pool:
        with unfinished_write(app, other.id, [team_id]):
            api.mutate("note.create", **new_note(account_id, paper_id))
            assert api.post("/notes", {"paper_id": paper_id, "body": "So."}).status_code == 201
            queue.add("any_kind", ["a key"])
            to_team = pool.submit(write_to_team)
            wait_until(lambda: db.session.scalar(WAITING), "the team's writer to wait")
            assert not to_team.done()
        to_team.result()


def test_a_write_beyond_its_locks_starts_again_and_is_applied_once(on_postgres, account):
    account_id, team_id, held = account.id, TeamFactory().id, []

    def write():
        with writing() as transaction:
            held.append(transaction.locks and set(transaction.locks.names))
        log.touch(team_id, "note", ["n1"])
        db.session.get(Account, account_id).name += "!"

    name, checkpoints = account.name, select(func.count()).select_from(Checkpoint)
    before = db.session.scalar(checkpoints)
    write_in_spaces(account_id, Reach.NAMED_SPACES, [], write)

    assert held == [{account_id}, {account_id, team_id}, None]
    assert (account.name, db.session.scalar(checkpoints)) == (f"{name}!", before + 1)


def test_bookkeeping_cannot_change_a_table_that_it_did_not_name(on_postgres):
    with pytest.raises(MissingLockError), writing(Job):
        db.session.execute(RateCounter.__table__.delete())


def test_a_commit_that_was_overtaken_still_pokes(on_postgres, app, account):
    def take_a_number():
        db.session.execute(insert(Checkpoint), {"token": "slow", "poked": ["slow"]})

    poked, quick = set(), AccountFactory().id
    with commits.watch_commits(app, poked.update):
        with unfinished_write(app, account.id, write=take_a_number):
            write_in_spaces(quick, Reach.NAMED_SPACES, [], lambda: log.poke_account("quick"))
            wait_until(lambda: poked == {"quick"}, "the later commit's poke")
        wait_until(lambda: "slow" in poked, "the earlier commit's poke")


class Writer:
    """A member who changes things at random, and keeps a copy by pulling."""

    def __init__(self, api, lists, paper_ids, seed):
        self.api, self.lists, self.paper_ids, self.random = api, lists, paper_ids, Random(seed)
        self.spaces = [api.account_id, *lists]
        self.cursors, self.copy, self.notes, self.words = {}, {}, [], []

    def work(self, steps):
        for _ in range(steps):
            self.random.choice((self.write, self.add_word, self.move, self.file, self.read))()
            self.pull()

    def write(self):
        note = new_note(self.random.choice(self.spaces), self.random.choice(self.paper_ids))
        self.api.mutate("note.create", **note)
        self.notes.append(note)

    def add_word(self):
        if self.notes:
            note, word = self.random.choice(self.notes), new_id()
            base, note["body"] = note["body"], f"{note['body']} {word}"
            self.api.mutate("note.edit", id=note["id"], base_body=base, body=note["body"])
            self.words.append(word)

    def move(self):
        if self.notes:
            note_id = self.random.choice(self.notes)["id"]
            self.api.mutate("note.move", id=note_id, space_id=self.random.choice(self.spaces))

    def file(self):
        list_id = self.random.choice(list(self.lists.values()))
        paper_id = self.random.choice(self.paper_ids)
        if self.random.random() < 0.4:
            self.api.mutate("entry.remove", list_id=list_id, paper_ids=[paper_id])
        else:
            self.api.mutate("entry.add", list_id=list_id, papers=[{"paper_id": paper_id}])
            self.api.mutate("entry.vote", list_id=list_id, paper_id=paper_id, voted=True)

    def read(self):
        status = self.random.choice([None, "reading", "read"])
        self.api.mutate("reading.set", paper_id=self.random.choice(self.paper_ids), status=status)

    def pull(self):
        page = self.api.pull(self.cursors, limit=1000)
        self.cursors = {space["id"]: space["cursor"] for space in page["spaces"]}
        self.copy |= {(it["space_id"], it["kind"], it["id"]): it["row"] for it in page["changes"]}
        return {key: row for key, row in self.copy.items() if row}


def test_copies_converge_with_concurrent_writers_on_two_processes(tmp_path, new_database):
    server = Server(tmp_path, POSTIL_WORKERS="2", POSTIL_MEILI_URL="", **new_database())
    server.variables["POSTIL_MEILI_INSTALL"] = "off"
    with server:
        members = [server.add_account(f"Member {number}") for number in range(6)]
        with server.database():
            paper_ids = [PaperFactory().id for _ in range(3)]
            teams = [TeamFactory().id for _ in range(3)]
            for number, api in enumerate(members):
                for team_id in (teams[number % 3], teams[number % 3 - 1]):
                    account = db.session.get(Account, api.account_id)
                    MembershipFactory(space_id=team_id, account=account)
        lists = {team_id: new_id() for team_id in teams}
        for api, team_id in zip(members, teams, strict=False):
            api.mutate("list.create", id=lists[team_id], space_id=team_id, name="Next")
        writers = [
            Writer(api, {one: lists[one] for one in teams if one != teams[n % 3 - 2]}, paper_ids, n)
            for n, api in enumerate(members)
        ]
        with ThreadPoolExecutor(len(writers)) as pool:
            list(pool.map(lambda writer: writer.work(25), writers))

        for writer in writers:
            copy = writer.pull()
            assert copy == Writer(writer.api, {}, [], 0).pull()
            notes = [row for (_, kind, _), row in copy.items() if kind == "note"]
            words = Counter(word for note in notes for word in note["body"].split())
            assert {words[word] for word in writer.words} == {1}
            for (space_id, kind, _), row in copy.items():
                if kind in ("note", "entry", "reading"):
                    assert (space_id, "paper", row.get("paper_id", row["id"])) in copy
            assert statuses_shown(copy, writer) == statuses_due(copy, writer)


def statuses_shown(copy, writer):
    return {
        (space_id, row["paper_id"], row["status"])
        for (space_id, kind, _), row in copy.items()
        if kind == "status" and row["account_id"] == writer.api.account_id
    }


def statuses_due(copy, writer):
    own = writer.api.account_id
    return {
        (space_id, row["paper_id"], copy[own, "reading", row["paper_id"]]["status"])
        for (space_id, kind, _), row in copy.items()
        if kind == "entry" and (own, "reading", row["paper_id"]) in copy
    }
