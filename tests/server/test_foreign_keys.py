"""Walks the foreign keys, and fails when merging, erasure, the quota or the clean-up of unused
papers forgets a table. A table that one of them rightly leaves alone is named here with the reason.
"""

from datetime import timedelta
from types import SimpleNamespace

import pytest
from sqlalchemy import or_, update

from postil import quota
from postil.admin import accounts
from postil.catalogue import merging
from postil.core.db import db, now, writing
from postil.models.papers import Holding
from postil.models.teams import Space
from postil.papers.cleanup import delete_orphans
from postil.papers.holdings import hold
from tests.support.factories import AccountFactory, PaperFactory, TeamFactory
from tests.support.sample_rows import (
    TABLES,
    add_row,
    columns_referring,
    count_rows,
    tables_referring,
    target_of,
)

OF_PAPERS = tables_referring("papers")
OF_ACCOUNTS = tables_referring("accounts", "spaces", through_others=True)

NOT_MOVED_BY_A_MERGE = {
    "appearances": "written anew from the two papers' versions",
    "identifiers": "written anew from the two papers' versions",
    "space_identifiers": "written anew from the two papers' records",
    "match_keys": "written anew from the two papers' versions",
    "citation_counts": "fetched again for the kept paper's identifiers",
    "paper_vectors": "the kept paper has its own",
    "doubts": "this row's two papers are the same; test_review.py has the real cases",
    "entry_undos": "an undo after a merge adds the entry anew, with its remark",
    "zotero_items": "found through the alias, so that an undo needs no repair",
    "citation_keys": "found through the alias, so that the key stays taken",
}
ONLY_IN_TEAMS = {"invitations"}
KEPT_BY_ERASURE = {
    "memberships": "gives the name to what the account left with its teams",
}
OUTSIDE_THE_QUOTA = {
    "applied_mutations": "pruned by a job",
    "changes": "one short row for each row that is counted",
    "dismissals": "holds no text",
    "email_subscriptions": "one short row for each account",
    "citation_keys": "a key of at most 100 characters for each paper",
    "file_pages": "counted in its file's text_size",
    "file_references": "counted in its file's text_size",
    "holdings": "holds no text",
    "import_jobs": "only an account's last 50 are kept",
    "invitations": "made by the server",
    "kept_replies": "limited by a rate, and deleted after a day",
    "list_links": "made by the server",
    "memberships": "holds no text of the member's",
    "pairings": "expires within minutes",
    "paper_aliases": "holds no text",
    "password_links": "made by the server",
    "shelved_votes": "account ids, emptied with the bin",
    "team_chats": "one short row for each team",
    "tokens": "limited in number and length",
    "upload_parts": "limited in number and size, and dropped after the import",
    "zotero_items": "holds no text",
    "zotero_keys": "one short row",
    "zotero_links": "limited in number and length",
}
KEEPS_A_PAPER_IN_USE = {"entries", "file_holdings", "notes", "readings"}
OUTLIVES_ITS_PAPER = {
    "match_keys": "deleted by the keys that the paper's text gives, which this row's is not",
    "citation_keys": "so that the key is never given to another paper",
    "entry_undos": "emptied with the bin",
    "shelved_votes": "emptied with the bin",
    "zotero_items": "so that an item that was taken off the list stays off it",
}


def world_of(account, paper):
    return {"accounts": account, "spaces": db.session.get(Space, account.id), "papers": paper}


def rows_on(name, paper):
    columns = columns_referring(TABLES[name], "papers")
    on_paper = or_(*(one == getattr(paper, target_of(one).name) for one in columns))
    return count_rows(TABLES[name], on_paper)


def detached(paper):
    return SimpleNamespace(id=paper.id, number=paper.number)


def add_unless_made_already(name, account, paper, text=None):
    if name not in ("holdings", "memberships"):
        parents = world_of(account, paper)
        parents[name] = add_row(name, parents, text)
        if name in ("files", "file_pages", "file_references"):  # A file is always in some space.
            add_row("file_holdings", parents)


@pytest.fixture
def paper(account):
    """Outside the catalogue, and held by the account."""
    made = PaperFactory(catalogue=False)
    hold(account.id, [made.id])
    return detached(made)


def test_every_exception_names_a_table_that_is_walked():
    assert {*NOT_MOVED_BY_A_MERGE, *KEEPS_A_PAPER_IN_USE, *OUTLIVES_ITS_PAPER} <= set(OF_PAPERS)
    assert {*KEPT_BY_ERASURE, *OUTSIDE_THE_QUOTA} <= set(OF_ACCOUNTS)


@pytest.mark.parametrize("name", sorted(set(OF_PAPERS) - set(NOT_MOVED_BY_A_MERGE)))
def test_a_merge_moves_the_rows_to_the_kept_paper(name, account, paper):
    kept = detached(PaperFactory())
    add_unless_made_already(name, account, paper)

    merging.merge(kept.id, paper.id, "a test")

    its_own = 1 if name in ("merges", "paper_aliases") else 0
    assert (rows_on(name, paper), rows_on(name, kept)) == (0, 1 + its_own)


@pytest.mark.parametrize("name", sorted(set(OF_ACCOUNTS) - set(KEPT_BY_ERASURE)))
def test_erasing_an_account_leaves_none_of_its_rows(name, app):
    admin, paper = AccountFactory(admin=True), detached(PaperFactory())
    before = count_rows(TABLES[name])
    account = AccountFactory()
    hold(account.id, [paper.id])
    if name in ONLY_IN_TEAMS:
        team = TeamFactory(owner__account=account)
        add_row(name, world_of(account, paper) | {"spaces": team})
    else:
        add_unless_made_already(name, account, paper)
    assert count_rows(TABLES[name]) > before

    accounts.delete(admin, account.id)

    assert count_rows(TABLES[name]) == before


@pytest.mark.parametrize("name", sorted(set(OF_ACCOUNTS) - set(OUTSIDE_THE_QUOTA)))
def test_the_quota_counts_the_rows(name, account, paper):
    parents = world_of(account, paper)
    before = quota.stored_size(account)

    row = add_row(name, parents, text="x" * 2000)

    has_text = any(len(str(value)) >= 2000 for value in row)
    assert quota.stored_size(account) - before >= (2000 if has_text else 1)


@pytest.mark.parametrize("name", sorted(set(OF_PAPERS) - set(OUTLIVES_ITS_PAPER)))
def test_cleaning_up_spares_a_paper_in_use_and_leaves_nothing_of_another(name, account, paper):
    add_unless_made_already(name, account, paper)
    with writing():
        db.session.execute(update(Holding).values(unused_since=now() - timedelta(days=31)))

    delete_orphans()

    left = int(name in KEEPS_A_PAPER_IN_USE)
    assert (count_rows(TABLES["papers"]), rows_on(name, paper)) == (left, left)
