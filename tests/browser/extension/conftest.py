"""One server and one small catalogue for the extension's tests. Each has its own account."""

import itertools
import json
import os
import subprocess

import pytest

from tests.support.extension import Profile
from tests.support.provision import require
from tests.support.server import Server
from tests.support.services import Services

CATALOGUE = [
    {
        "title": "Moss Growth on Quiet Stones",
        "authors": ["Ada Okafor", "Bo Lindqvist"],
        "abstract": "We watch **moss** spread over granite for nine wet winters. It covers a stone "
        "at a rate of $O(\\log n)$, and shade doubles that. Sunlit walls stay bare.",
        "arxiv_id": "2401.90001",
        "url": "https://arxiv.org/abs/2401.90001",
    },
    {
        "title": "Moss Maps of Northern Roofs",
        "authors": ["Chen Wei"],
        "abstract": "Slates keep a record of clean air, which we read from a kite.",
        "arxiv_id": "2401.90002",
    },
    {
        "title": "Tides & <Ripples> in Very Small Teacups",
        "authors": ["Dara Nouri"],
        "abstract": "We stir tea and measure the swell against the saucer.",
    },
]


@pytest.fixture(scope="session")
def services():
    """Stands in for arXiv and Crossref."""
    with Services() as running:
        yield running


@pytest.fixture(scope="session")
def lab(tmp_path_factory, services):
    folder = tmp_path_factory.mktemp("lab")
    records = [{**record, "venue": "FIELD", "year": 2024} for record in CATALOGUE]
    (folder / "catalogue.jsonl").write_text("\n".join(map(json.dumps, records)))
    with Server(folder, POSTIL_SOURCES_GATEWAY=services.url) as server:
        server.run("import", folder / "catalogue.jsonl")
        server.wait_for_index()
        yield server


@pytest.fixture(scope="session")
def new_account(lab):
    numbers = itertools.count(1)

    def make(name):
        unique = f"{name}{next(numbers)}"
        caller = lab.add_account(unique)
        caller.name = unique
        return caller

    return make


@pytest.fixture(scope="session")
def moss(new_account):
    return new_account("reader").post("/lookup", {"text": "arXiv:2401.90001"}).json()["match"]


@pytest.fixture
def me(new_account):
    return new_account("ada")


@pytest.fixture(scope="module")
def _profile(playwright):
    with Profile(playwright) as profile:
        yield profile


@pytest.fixture
def browser(_profile, me):
    """Chromium, shared by a file's tests, and connected as `me`."""
    yield _profile.pair(me)
    _profile.context.set_offline(False)
    _profile.context.unroute_all(behavior="ignoreErrors")
    _profile.close_tabs()
    faults, _profile.faults[:] = list(_profile.faults), []
    assert faults == []


@pytest.fixture(scope="module")
def display():
    """The environment of programs on a screen of our own."""
    options = ["-displayfd", "1", "-screen", "0", "1280x800x24", "-nolisten", "tcp"]
    # Without -noreset it restarts whenever its last program leaves, and refuses the next.
    command = [require("Xvfb"), "-noreset", *options]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as screen:
        yield {**os.environ, "DISPLAY": f":{int(screen.stdout.readline())}"}
        screen.terminate()


@pytest.fixture
def xdo(display):
    def run(*arguments):
        subprocess.run([require("xdotool"), *map(str, arguments)], env=display, check=True)

    # With no window manager, the keyboard follows the pointer.
    run("mousemove", 300, 600)
    run("key", "shift")  # The first key also sets the keyboard up, and may be lost in that.
    return run
