"""Runs the simulation in Node against a real server, and acts as that server's operator."""

import sys
from datetime import timedelta
from pathlib import Path
from unittest.mock import patch

from sqlalchemy import select

from postil.accounts import service, tokens
from postil.catalogue import merging
from postil.core.db import db, now
from postil.lists import bin as lists_bin
from postil.models.accounts import Account
from postil.models.papers import Paper
from postil.notes import bin as notes_bin
from postil.operations.backup import back_up
from postil.operations.restore import restore
from postil.papers.present import present_papers
from postil.records.record import PaperRecord
from tests.simulation.server import Dice
from tests.support.node import converse
from tests.support.papers import catalogue
from tests.support.rewinding import read_tables, write_tables
from tests.support.server import Server

NAMES = ("ada", "bo", "chen", "dara")
TOPICS = ("Pebbles", "Tides", "Lanterns", "Orchards", "Glaciers", "Bellows", "Kites", "Looms")
HERE = Path(__file__).parent


def simulation_server(folder, breakage="", **variables):
    command = (sys.executable, str(HERE / "server.py"))
    plain = {"POSTIL_MEILI_URL": "", "POSTIL_REQUESTS_PER_MINUTE": "0", "PYTHONHASHSEED": "0"}
    return Server(folder, command, POSTIL_BREAK=breakage, **plain, **variables)


def concurrent_server(folder, **variables):
    """The real command, with two processes. Devices then sync all at once."""
    plain = {"POSTIL_MEILI_URL": "", "POSTIL_MEILI_INSTALL": "off", "POSTIL_DAILY_BACKUPS": "0"}
    return Server(folder, POSTIL_WORKERS="2", POSTIL_REQUESTS_PER_MINUTE="0", **plain, **variables)


def simulate(server, *, seed, worlds, operations):
    """Gives {"tally", "violations", "digests"}. Each world has its own seed and begins afresh."""
    dice = Dice()
    with server.database(), patch("postil.core.ids.secrets", dice):
        arguments = map(str, (seed, worlds, operations))
        operator = Operator(server.url, dice, concurrent="POSTIL_WORKERS" in server.variables)
        return converse(HERE / "main.ts", operator, *arguments)


class Operator:
    """Each public method is a command that the simulation can give."""

    def __init__(self, url, dice, concurrent=False):
        self.concurrent = concurrent
        self.dice = dice
        self.url = url
        self.backups = {}
        self.tokens = {}

    def begin(self, seed):
        self.dice.seed(seed)
        write_tables({})
        for name in self.backups:
            Path(name).unlink(missing_ok=True)
        self.backups = {}
        accounts = [service.create_account(name) for name in NAMES]
        papers = catalogue(
            *(
                PaperRecord(
                    f"A Theory of {topic}", [f"Ada {topic}"], links=[f"openreview:{topic}01"]
                )
                for topic in TOPICS
            )
        )
        self._sign_everyone_in()
        people = [
            {
                "account": {"id": who.id, "name": who.name, "admin": False},
                "token": self.tokens[who.id],
            }
            for who in accounts
        ]
        setup = {"url": self.url, "people": people, "concurrent": self.concurrent}
        return setup | {"catalogue": present_papers(papers)}

    def back_up(self):
        name = str(back_up("manual"))
        self.backups[name] = read_tables(), self.tokens
        return name

    def restore(self, name, by_hand):
        if by_hand:
            tables, self.tokens = self.backups[name]
            write_tables(tables)
        else:
            restore(Path(name))
            self._sign_everyone_in()
        return self.tokens

    def empty_bin(self):
        """As if a month had passed."""
        for subject in (notes_bin, lists_bin):
            subject.purge(now() + timedelta(days=1))

    def merge_papers(self, ids):
        if len(db.session.scalars(select(Paper.id).where(Paper.id.in_(ids))).all()) < 2:
            return False
        merging.merge(*ids, "An admin said so.")
        return True

    def _sign_everyone_in(self):
        self.tokens = {
            account.id: tokens.issue(account, "extension", "Simulation")[1]
            for account in db.session.scalars(select(Account)).all()
        }
