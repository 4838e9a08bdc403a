"""One server and one invented catalogue for all of the web app's tests. Each has its own people."""

import itertools
import json
import random

import pytest

from tests.support.server import Server
from tests.support.web import open_signed_in

NAMED = {
    "Moss": (
        "Moss Growth on Quiet Stones",
        "Ada Okafor",
        "Moss spreads at a rate of $O(\\log n)$.",
    ),
    "Tides": (
        "Tides in Very Small Teacups",
        "Bo Lindqvist",
        "We stir tea and *measure* the swell.",
    ),
    "Lichen": ("Lichen Maps of Northern Roofs", "Chen Wei", "Slates keep a record of clean air."),
    "Kites": ("Kites That Fold Themselves", "Dara Nouri", "A crease decides the whole flight."),
    "Snails": ("Routing Snails Through Gardens", "Eli Marsh", "Slime is a memory of the way."),
}
QUALITIES = "Amber Brittle Crooked Dusty Elastic Frozen Gilded Hollow Inky Jagged Knotted Leaden"
THINGS = "Anchors Barrels Candles Drums Easels Funnels Gates Hinges Ladders Mirrors Nets"


def _record(title, author, abstract, **details):
    return {"title": title, "authors": [author], "abstract": abstract, **details}


def _catalogue():
    for number, (title, author, abstract) in enumerate(NAMED.values(), 1):
        url = f"https://arxiv.org/abs/2401.9000{number}"
        yield _record(title, author, abstract, venue="FIELD", year=2024, url=url)
    chance = random.Random(6)
    for quality, thing in itertools.product(QUALITIES.split(), THINGS.split()):
        words = ["".join(chance.choices("aeioulmnrst", k=7)) for _ in range(14)]
        author = " ".join(words[:2]).title()
        abstract = " ".join(words[2:])
        yield _record(f"{quality} {thing}", author, abstract, venue="SHED", year=2025)


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    catalogue = folder / "catalogue.jsonl"
    catalogue.write_text("\n".join(map(json.dumps, _catalogue())))
    with Server(folder) as server:
        server.run("import", catalogue)
        server.wait_for_index()
        yield server


@pytest.fixture(scope="session")
def person(site):
    """Makes an account, and gives its caller, which has a `name`."""
    numbers = itertools.count(1)

    def make(name, admin=False):
        unique = f"{name}{next(numbers)}"
        caller = site.add_account(unique, admin=admin)
        caller.name = unique
        return caller

    return make


@pytest.fixture(scope="session")
def papers(person):
    """The ids of the five named papers."""
    hits = person("reader").get("/search", q="venue:FIELD").json()["hits"]
    ids = {hit["title"]: hit["id"] for hit in hits}
    return {name: ids[title] for name, (title, *_) in NAMED.items()}


@pytest.fixture
def visit(site, new_page):
    """Signs someone in, in a browser of their own, at a path."""

    def open_as(caller, path="/", **options):
        page = new_page(**{"service_workers": "block", **options})
        return open_signed_in(page, site, path, caller.name)

    return open_as
