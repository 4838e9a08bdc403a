"""Fills a server with accounts in teams of eight, and with their notes."""

import random
from dataclasses import dataclass

from sqlalchemy import insert, select

from postil.accounts import service, tokens
from postil.changes.index_queue import enqueue
from postil.changes.log import touch
from postil.core.db import db, writing
from postil.core.ids import new_id
from postil.models.notes import Note
from postil.models.papers import Paper
from postil.models.teams import Membership, Space
from postil.papers.holdings import hold

TEAM_SIZE = 8
TEAM_SHARE = 1 / 3
NOTES_PER_PAPER = 2


@dataclass
class Reader:
    id: str
    token: str
    team_id: str


def sample_papers(count=20_000):
    """Ids with abstracts, whose words make the notes."""
    query = select(Paper.id, Paper.abstract).where(Paper.abstract.is_not(None))
    papers = db.session.execute(query.order_by(Paper.id).limit(count))
    return [(paper_id, abstract.split()) for paper_id, abstract in papers if len(abstract) > 400]


def note_text(words, chance):
    start = chance.randrange(len(words) // 2)
    return " ".join(words[start : start + chance.randint(8, 40)])


def populate(accounts, notes, papers):
    chance = random.Random(8)
    readers = []
    for number in range(accounts):
        with writing():
            if number % TEAM_SIZE == 0:
                team = Space(id=new_id(), kind="team", name=f"Lab {number // TEAM_SIZE}")
            account = service.create_account(f"reader{number}")
            seat = number % TEAM_SIZE
            role = "editor" if seat else "owner"
            db.session.add(Membership(space=team, account=account, role=role, seat=seat))
            db.session.flush()
            touch(team.id, "member", [account.id])
            shared = round(notes // accounts * TEAM_SHARE)
            _write_notes(account.id, team.id, shared, papers, chance)
            _write_notes(account.id, account.id, notes // accounts - shared, papers, chance)
            readers.append(Reader(account.id, tokens.issue(account, "api", "Load")[1], team.id))
    return readers


def _write_notes(author_id, space_id, count, papers, chance):
    if not count:
        return
    read = chance.sample(papers, count // NOTES_PER_PAPER + 1)
    note = {"author_id": author_id, "space_id": space_id}
    rows = [
        note | {"id": new_id(), "paper_id": paper_id, "body": note_text(words, chance)}
        for paper_id, words in chance.choices(read, k=count)
    ]
    hold(space_id, [row["paper_id"] for row in rows])
    db.session.execute(insert(Note), rows)
    touch(space_id, "note", [row["id"] for row in rows])
    enqueue("note", [row["id"] for row in rows])
