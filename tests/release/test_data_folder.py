"""Today's server opens the release's data folder whole. Only its routes are asked."""

import pytest

from tests.support.api import HttpCaller
from tests.support.released import LAB, ReleasedLab
from tests.support.semantic import model_files
from tests.support.server import PASSWORD
from tests.support.waiting import wait_until

PAPERS, NOTES = LAB["papers"], LAB["notes"]
# These move on as soon as the server is used.
CHANGING = {"checkpoint", "cursor", "version", "last_used_at"}
# A key that Postil would not make again, as after a correction to the paper's title.
OLD_KEY = f"UPDATE exported_keys SET key = 'bees2024old' WHERE paper_id = '{PAPERS['bees']}';"


@pytest.fixture(scope="module")
def lab(tmp_path_factory, new_database):
    lab = ReleasedLab(tmp_path_factory.mktemp("released"), OLD_KEY, **new_database())
    with lab.server:
        yield lab


def cut_to(released, present):
    """`present` without the fields that were added since, and with the changing ones as before."""
    if isinstance(released, dict) and isinstance(present, dict):
        return {
            key: released[key] if key in CHANGING else cut_to(released[key], present[key])
            for key in released
            if key in present
        }
    if isinstance(released, list) and isinstance(present, list):
        return [*map(cut_to, released, present), *present[len(released) :]]
    return present


def by_row(pull, kinds):
    changes = [change for change in pull["changes"] if change["kind"] in kinds]
    return pull | {"changes": {f"{c['space_id']}/{c['kind']}/{c['id']}": c for c in changes}}


def test_every_reply_holds_what_it_held(lab):
    """Accounts, tokens, teams, papers, merges, notes, history, lists, links and synced rows."""
    for asked in lab.read_lines("replies.jsonl"):
        reply = lab.caller(asked["account"]).call(
            asked["method"], asked["path"], json=asked["body"]
        )
        assert reply.status_code == 200, asked["path"]
        released, present = asked["reply"], reply.json()
        if asked["path"] == "/sync/pull":
            kinds = {change["kind"] for change in released["changes"]}
            released, present = by_row(released, kinds), by_row(present, kinds)
            assert present["changes"].keys() == released["changes"].keys()
        assert cut_to(released, present) == released, f"{asked['path']} for {asked['account']}"


def test_passwords_and_the_calendar_work_and_ended_access_stays_ended(lab):
    def sign_in(name):
        body = {"name": name, "password": PASSWORD}
        return lab.caller(None).post("/session", body, headers={"X-Postil-Client": "web"})

    assert sign_in("dara").ok
    assert not sign_in("eli").ok
    for name in ("eli", "revoked"):
        token = {"Authorization": f"Bearer {LAB['tokens'][name]}"}
        assert HttpCaller(lab.server.url).call("GET", "/me", headers=token).status_code == 401
    assert "DTSTART;VALUE=DATE:20310306" in lab.caller(None).get(LAB["calendar"]).text


def test_a_lists_export_keeps_its_keys_beside_the_teams_bibliography(lab):
    ada, club = lab.caller("ada"), LAB["lists"]["club"]
    link = ada.put(f"/lists/{club}/links/bibliography").json()["url"].partition("/api/v1")[2]
    live = lab.caller(None).get(link.replace(".bib", ".json")).json()
    export = ada.post("/exports", {"format": "csl-json", "list_id": club}).json()

    same = {"iceworth2025tracking", "shelvesworth2025thinning"}
    assert {item["id"] for item in export} == same | {"bees2024old"}
    assert {item["id"] for item in live} == same | {"beesworth2025what"}


def test_a_late_resend_changes_nothing(lab):
    ada = lab.caller("ada")
    push = {"protocol": 1, "account_id": ada.account_id, "mutations": [LAB["resent"]]}
    assert ada.post("/sync/push", push).json()["results"][0]["ok"]
    assert {row["id"]: row["status"] for row in ada.rows("reading")}[PAPERS["depth"]] == "read"


def test_unfinished_imports_finish(lab):
    dara = lab.caller("dara")
    assert dara.post(f"/imports/{LAB['imports']['previewed']}/confirm").status_code == 202

    def states():
        return [dara.get(f"/imports/{job}").json()["state"] for job in LAB["imports"].values()]

    wait_until(lambda: not {"queued", "running"} & set(states()), "the imports")
    assert states() == ["done"] * 3
    titles = {paper["title"] for paper in dara.rows("paper")}
    assert titles == {"A Preview of Puddles", "Interrupted Streams", "Waiting for Rain"}


def test_search_finds_what_was_indexed_and_what_was_waiting(lab):
    def found(path, q):
        reply = lab.caller("ada").get(path, q=q).json()
        assert not reply["degraded"]
        return [hit["id"] for hit in reply["hits"]]

    lab.server.wait_for_index()
    assert found("/search", "antarctic") == [PAPERS["shelves"]]
    assert found("/search", "greenland") == [PAPERS["drafts"]]
    assert found("/notes/search", "plausible") == [NOTES["team"]]
    assert found("/notes/search", "marmalade") == [NOTES["unindexed"]]


def test_a_paper_that_waited_to_be_embedded_gets_its_new_vector(lab):
    """It was about decoding when it was embedded, and was then rewritten to be about snow."""
    model_files()
    lab.server.stop()
    lab.server.variables["POSTIL_MEANING"] = "on"
    lab.server.start()
    ada = lab.caller("ada")

    def nearest():
        related = ada.get(f"/papers/{PAPERS['drafts']}/related").json()["papers"]
        return related[0]["id"] if related else None

    wait_until(lambda: nearest() in (PAPERS["ice"], PAPERS["shelves"]), "the new vector")
