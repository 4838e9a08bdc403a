"""Undo restores exactly what was there, by the real client and the real server."""

from tests.simulation.host import HERE, Operator
from tests.simulation.server import Dice
from tests.support.node import converse
from tests.support.server import Server

SEED, ROUNDS = 1, 40


def test_after_any_actions_and_their_undos_everyone_sees_what_they_saw(tmp_path, new_database):
    plain = {"POSTIL_MEILI_URL": "", "POSTIL_REQUESTS_PER_MINUTE": "0"}
    with Server(tmp_path, **plain, **new_database()) as server, server.database():
        outcome = converse(HERE / "undo.ts", Operator(server.url, Dice()), str(SEED), str(ROUNDS))

    assert outcome["fault"] is None, outcome["fault"]
    assert sorted(outcome["tally"]) == sorted(outcome["actions"])
