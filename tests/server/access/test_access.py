"""Tries every route and mutation as each kind of person."""

import pytest
from argon2 import PasswordHasher

from postil.accounts import passwords
from postil.api import web_app as web
from postil.sources import pacing
from postil.wiring import MUTATIONS
from tests.server.access.matrix import OK
from tests.server.access.table import ROWS
from tests.server.access.world import MEMBERS, PEOPLE, PRIVATE_WORD, TEAM_WORD, World
from tests.support.services import Services
from tests.support.zotero_api import Zotero

_built = []


@pytest.fixture(scope="module")
def services():
    with Services() as stand_in:
        stand_in.answer("api.crossref.org/works/10.5555/lenses", {"message": {"title": ["Lenses"]}})
        Zotero(stand_in).group(77, "Everyone").collection("Lenses")
        yield stand_in


@pytest.fixture
def world(api_for, configure, services, monkeypatch, tmp_path):
    configure(POSTIL_SOURCES_GATEWAY=services.url)
    monkeypatch.setattr(passwords, "_hasher", PasswordHasher(1, 8, 1))
    monkeypatch.setitem(pacing.INTERVALS, "api.crossref.org", 0)
    monkeypatch.setitem(pacing.INTERVALS, "api.zotero.org", 0)
    monkeypatch.setattr(web, "BUILT", tmp_path)
    for folder in ("downloads", "app/assets"):
        (tmp_path / folder).mkdir(parents=True)
        (tmp_path / folder / "file").touch()
    if _built:
        _built[0].put_back()
    else:
        _built.append(World(api_for))
    return _built[0]


def test_every_route_and_mutation_has_a_row(app):
    routes = {
        f"{method} {rule.rule}"
        for rule in app.url_map.iter_rules()
        for method in rule.methods - {"HEAD", "OPTIONS"}
    }

    missing = routes.union(one.name for one in MUTATIONS) - {row.subject(app) for row in ROWS}

    assert not missing, f"Add rows to tests/server/access/table.py for {sorted(missing)}"


@pytest.mark.parametrize("row", ROWS, ids=str)
def test_each_person_gets_what_the_table_says_and_learns_no_more(world, row):
    for person in PEOPLE:
        outcome, text = row.attempt(world, person)
        changed = world.put_back()

        assert outcome == row.expected[person], f"as {person}: {text}"
        if outcome != OK or (row.harmless and person not in ("editor", "owner")):
            assert not changed, f"{person} changed {changed}"
        assert person == "owner" or PRIVATE_WORD not in text, f"{person} saw a private word"
        if person not in MEMBERS and not row.reveals:
            assert TEAM_WORD not in text, f"{person} saw the team's words"
        elif row.shows and outcome == OK:
            assert TEAM_WORD in text, f"{person} should have seen the team's words"
