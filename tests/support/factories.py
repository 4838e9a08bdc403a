"""Rows for tests. Each is committed, and reaches the change log and the index queue."""

import factory

from postil.accounts.service import create_account
from postil.changes.index_queue import enqueue
from postil.changes.log import touch
from postil.core.db import db, writing
from postil.core.ids import new_id
from postil.models.lists import ReadingList
from postil.models.notes import Note
from postil.models.papers import Paper
from postil.models.teams import Membership, Space
from postil.papers.holdings import hold


class _Stored(factory.Factory):
    @classmethod
    def _create(cls, model, **fields):
        with writing():
            row = model(**fields)
            db.session.add(row)
            db.session.flush()
            cls._record_change(row)
        return row

    @classmethod
    def _record_change(cls, row):
        pass


class AccountFactory(factory.Factory):
    class Meta:
        model = create_account

    name = factory.Sequence(lambda n: f"reader{n}")


class PaperFactory(_Stored):
    class Meta:
        model = Paper

    title = factory.Sequence(lambda n: f"Counting Pebbles, Volume {n}")
    authors = factory.Sequence(lambda n: [f"Ada Author{n}"])
    abstract = factory.Sequence(lambda n: f"We count {n} pebbles and report what we found.")
    venue = "ICML"
    year = 2025
    catalogue = True

    @classmethod
    def _record_change(cls, paper):
        enqueue("paper", [paper.id])


class MembershipFactory(_Stored):
    class Meta:
        model = Membership

    account = factory.SubFactory(AccountFactory)
    role = "editor"

    @classmethod
    def _record_change(cls, membership):
        touch(membership.space_id, "member", [membership.account_id])


class TeamFactory(_Stored):
    """TeamFactory(owner__account=ada) chooses its owner."""

    class Meta:
        model = Space

    id = factory.LazyFunction(new_id)
    kind = "team"
    name = factory.Sequence(lambda n: f"Lab {n}")
    owner = factory.RelatedFactory(MembershipFactory, "space", role="owner")


class NoteFactory(_Stored):
    """Private, unless it is given a team's space_id."""

    class Meta:
        model = Note

    class Params:
        author = factory.SubFactory(AccountFactory)
        paper = factory.SubFactory(PaperFactory)

    author_id = factory.SelfAttribute("author.id")
    space_id = factory.SelfAttribute("author.id")
    paper_id = factory.SelfAttribute("paper.id")
    body = factory.Sequence(lambda n: f"Thought number {n}")

    @classmethod
    def _record_change(cls, note):
        hold(note.space_id, [note.paper_id])
        touch(note.space_id, "note", [note.id])
        enqueue("note", [note.id])


class ListFactory(_Stored):
    """Personal, unless it is given a team's space_id."""

    class Meta:
        model = ReadingList

    class Params:
        owner = factory.SubFactory(AccountFactory)

    created_by = factory.SelfAttribute("owner.id")
    space_id = factory.SelfAttribute("owner.id")
    name = factory.Sequence(lambda n: f"List {n}")

    @classmethod
    def _record_change(cls, reading_list):
        touch(reading_list.space_id, "list", [reading_list.id])
