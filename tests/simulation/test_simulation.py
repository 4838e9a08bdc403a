"""A short run of the simulation, and proof that it can fail. `make bench` runs the long one."""

import pytest

from tests.simulation.host import concurrent_server, simulate, simulation_server


def test_devices_converge_and_no_word_is_lost_or_leaked(tmp_path, new_database):
    with simulation_server(tmp_path, **new_database()) as server:
        outcome = simulate(server, seed=1, worlds=1, operations=1500)

    assert outcome["violations"] == []
    tally = outcome["tally"]
    assert tally["words checked"] > 300
    assert tally["reply lost after the commit"] > 0
    assert tally.get("server restored", 0) + tally.get("database copied back by hand", 0) > 0


def test_the_same_holds_when_requests_overlap_on_two_processes(tmp_path, new_database):
    with concurrent_server(tmp_path, **new_database()) as server:
        outcome = simulate(server, seed=3, worlds=1, operations=250)

    assert outcome["violations"] == []
    assert outcome["tally"]["devices that synced at once"] > 30


def test_a_seed_repeats_exactly(tmp_path):
    with simulation_server(tmp_path) as server:
        first, again = (simulate(server, seed=2, worlds=1, operations=150) for _ in range(2))

    assert first == again


@pytest.mark.parametrize(("breakage", "invariant"), [("merge", "lost words"), ("resend", "resend")])
def test_a_deliberate_breakage_is_caught(tmp_path, breakage, invariant):
    with simulation_server(tmp_path, breakage) as server:
        outcome = simulate(server, seed=1, worlds=1, operations=500)

    assert [violation["invariant"] for violation in outcome["violations"]] == [invariant]
