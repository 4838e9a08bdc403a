"""The bibliography at a secret address."""

import json
import re
import subprocess

import pytest

from postil.accounts import tokens
from postil.catalogue import merging
from postil.core.db import db, writing
from postil.exports import live
from postil.models.accounts import Account
from postil.operations.restore import suspend_links
from tests.support.factories import PaperFactory
from tests.support.lab import Lab
from tests.support.papers import FLOCKS, import_file, save, write_note
from tests.support.provision import require

PEBBLES = {"title": "Counting Pebbles", "authors": ["Zoë Okafor"]}
KEY = "okafor2025counting"


@pytest.fixture
def lab(api_for):
    return Lab(api_for)


def address(api, list_id=None):
    """Without /api/v1."""
    of = f"/lists/{list_id}" if list_id else "/library"
    return api.put(f"{of}/links/bibliography").json["url"].partition("/api/v1")[2]


def titles(reply):
    assert reply.status_code == 200, reply.text
    return dict(re.findall(r"^@\w+\{(.*),\n  title = \{(.*)\},", reply.text, re.MULTILINE))


def edit(api, paper_id, changes, **options):
    reply = api.patch(f"/papers/{paper_id}", {"changes": changes, **options})
    assert reply.status_code == 200, reply.text


def test_it_follows_the_list_and_a_key_stays_through_every_change(lab, anonymous):
    link = address(lab.viewer, lab.list_id)
    assert titles(anonymous.get(link)) == {}
    first = lab.listed_paper(**PEBBLES)
    assert titles(anonymous.get(link)) == {KEY: "Counting Pebbles"}

    edit(lab.editor, first, {"title": "Weighing Pebbles"}, team_id=lab.id)
    lab.editor.mutate("entry.remove", list_id=lab.list_id, paper_ids=[first])
    lab.listed_paper(**PEBBLES)
    assert titles(anonymous.get(link)) == {f"{KEY}-a": "Counting Pebbles"}

    lab.add(first)
    assert titles(anonymous.get(link)) == {KEY: "Weighing Pebbles", f"{KEY}-a": "Counting Pebbles"}


def test_members_get_one_file_whatever_their_own_keys_and_edits(lab, anonymous):
    paper = lab.listed_paper(**PEBBLES)
    edit(lab.viewer, paper, {"citation-key": "mine", "title": "My Secret Title"})

    files = [anonymous.get(address(one, lab.list_id)) for one in (lab.viewer, lab.owner)]

    assert files[0].text == files[1].text
    assert titles(files[0]) == {KEY: "Counting Pebbles"}
    assert lab.viewer.get(f"/papers/{paper}/citation-keys").json["keys"] == [
        {"key": "mine", "team_id": None, "team": None},
        {"key": KEY, "team_id": lab.id, "team": "Optics lab"},
    ]


def test_a_member_takes_the_teams_key_for_their_own(lab, anonymous):
    lab.listed_paper(**PEBBLES)
    anonymous.get(address(lab.owner, lab.list_id))
    second = lab.listed_paper(**PEBBLES)
    keys = lab.viewer.get(f"/papers/{second}/citation-keys").json["keys"]
    assert [one["key"] for one in keys] == [f"{KEY}-a"] * 2


def test_a_replaced_key_and_that_of_a_merged_paper_go_on_citing(lab, anonymous):
    kept = lab.listed_paper(**PEBBLES)
    merged = lab.listed_paper(title="Draft", authors=["Bo Lind"], venue="arXiv")
    link = address(lab.owner, lab.list_id)
    anonymous.get(link)

    edit(lab.editor, kept, {"citation-key": "pebbles"}, team_id=lab.id)
    with writing():
        merging.merge(kept, merged, "by hand")

    keys = ["lind2025draft", KEY, "pebbles"]
    assert titles(anonymous.get(link)) == dict.fromkeys(keys, "Counting Pebbles")


def test_a_file_imported_into_a_teams_list_gives_the_team_its_keys(lab, anonymous):
    import_file(lab.editor, "@misc{Tides:99, title = {Tides of the North}}", target=lab.list_id)
    clash = import_file(lab.owner, "@misc{Tides:99, title = {Moss on Slate}}", target=lab.list_id)

    found = titles(anonymous.get(address(lab.viewer, lab.list_id)))

    assert found == {"Tides:99": "Tides of the North", "moss": "Moss on Slate"}
    assert "the team cannot cite it as Tides:99" in json.dumps(clash)


@pytest.mark.parametrize("extension", ["bib", "json"])
def test_a_library_gives_its_citations_and_nothing_private(api, anonymous, extension):
    import_file(
        api,
        "@misc{tides, title = {Tides of the North}, keywords = {secret}, annote = {secret},"
        " abstract = {secret}, file = {/home/secret/a.pdf}, comment = {secret}}",
    )
    write_note(api, save(api, FLOCKS), "secret", tags=["secret"])
    PaperFactory(title="Unsaved secret")

    text = anonymous.get(address(api).replace(".bib", f".{extension}")).text

    assert ("Tides of the North" in text, "Sleepy Flocks" in text) == (True, True)
    assert "secret" not in text


def test_pandoc_cites_from_both_formats_alike(lab, anonymous, tmp_path):
    lab.listed_paper(title="Counting 100% of R&D Pebbles", authors=["Zoë Okafor", "Jo Eyck"])
    link = address(lab.owner, lab.list_id)
    for extension in ("bib", "json"):
        file = tmp_path / f"references.{extension}"
        file.write_bytes(anonymous.get(link.replace(".bib", file.suffix)).data)
        command = [require("pandoc"), "-C", "--bibliography", file, "-t", "plain", "--wrap=none"]
        done = subprocess.run(command, input=f"[@{KEY}]".encode(), capture_output=True, check=True)
        assert done.stdout.decode().split("\n\n") == [
            "(Okafor and Eyck 2025)",
            "Okafor, Zoë, and Jo Eyck. 2025. “Counting 100% of R&D Pebbles.” "
            "International Conference on Machine Learning.\n",
        ]


def end_by_disabling(lab, account):
    with writing():
        account.disabled = True


def end_by_restoring(lab, account):
    with writing():
        suspend_links()


ENDINGS = {
    "revoked": lambda lab, _: lab.viewer.delete(f"/lists/{lab.list_id}/links/bibliography"),
    "removed and invited again": lambda lab, _: (lab.remove(lab.viewer), lab.join(lab.viewer)),
    "list deleted": lambda lab, _: lab.owner.mutate("list.delete", id=lab.list_id),
    "password changed": lambda _, account: tokens.end_access(account),
    "disabled": end_by_disabling,
    "restored": end_by_restoring,
}


@pytest.mark.parametrize("ending", ENDINGS)
def test_an_address_that_has_ended_is_an_error_and_no_empty_file(lab, anonymous, ending):
    link = address(lab.viewer, lab.list_id)
    assert anonymous.get(link).status_code == 200
    ENDINGS[ending](lab, db.session.get(Account, lab.viewer.account_id))
    assert anonymous.get(link).status_code == 404


def test_each_address_is_revoked_alone_and_never_comes_back(lab, anonymous):
    library, listed = address(lab.viewer), address(lab.viewer, lab.list_id)
    others = address(lab.owner)
    assert address(lab.viewer) == library

    assert lab.viewer.delete("/library/links/bibliography").json["bibliography"] is None

    links = (library, listed, others, address(lab.viewer))
    assert [anonymous.get(link).status_code for link in links] == [404, 200, 200, 200]


def test_a_mistyped_address_or_too_many_papers_is_an_error(api, anonymous, monkeypatch):
    link = address(api)
    for wrong in (link[:-1], f"{link}/", link.rpartition("/")[0], link.replace("/ref", "x/ref")):
        assert anonymous.get(wrong).status_code == 404
    write_note(api, PaperFactory().id)
    monkeypatch.setattr(live, "MOST_PAPERS", 0)
    assert anonymous.get(link).status_code == 413


@pytest.mark.parametrize(
    ("url", "private"),
    [
        ("http://127.0.0.1:7678", True),
        ("http://labhost:7678", True),
        ("https://postil.local", True),
        ("http://192.168.1.4", True),
        ("http://100.101.102.103", True),
        ("http://[fd00::1]", True),
        ("https://papers.example.org", False),
    ],
)
def test_the_reply_says_when_the_internet_cannot_reach_the_address(api, configure, url, private):
    configure(POSTIL_PUBLIC_URL=url)
    assert api.get("/library/links").json["private_only"] is private


def test_an_export_of_a_teams_list_keeps_the_keys_that_the_person_was_given(lab, anonymous):
    def exported():
        return titles(lab.viewer.post("/exports", {"format": "bibtex", "list_id": lab.list_id}))

    elsewhere = PaperFactory(title="Counting Sheep", authors=["Ada Okafor"])
    assert KEY in lab.viewer.get(f"/papers/{elsewhere.id}/citation").json["text"]
    lab.listed_paper(**PEBBLES)
    assert exported() == {f"{KEY}-a": "Counting Pebbles"}

    assert titles(anonymous.get(address(lab.viewer, lab.list_id))) == {KEY: "Counting Pebbles"}
    assert exported() == {f"{KEY}-a": "Counting Pebbles"}
