"""`postil cite`, and the route that it asks."""

import subprocess

import pytest

from tests.support.factories import PaperFactory
from tests.support.lab import Lab
from tests.support.papers import import_file
from tests.support.provision import require
from tests.support.server import Server
from tests.support.web import write_note

TIDES = "@misc{tides, title = {Tides of the North}, author = {Lind, Bo}, year = 2020}"


def ask(api, *keys, **whose):
    return api.post("/citations", {"keys": keys, **whose}).json


def test_a_key_that_means_two_papers_cites_neither_until_one_chooses(api_for):
    lab = Lab(api_for)
    import_file(lab.editor, TIDES, target=lab.list_id)
    import_file(lab.viewer, "@misc{tides, title = {Moss on Slate}}")

    both = ask(lab.viewer, "tides")

    assert both["entries"] == {}
    assert both["ambiguous"][0]["reason"] == (
        "it is “Tides of the North” in Optics lab, and “Moss on Slate” in your library"
    )
    assert "North" in ask(lab.viewer, "tides", team="optics LAB")["entries"]["tides"]
    assert "Moss" in ask(lab.viewer, "tides", library=True)["entries"]["tides"]
    assert "Your teams: Optics lab" in ask(lab.viewer, "tides", team="X")["error"]["message"]


def test_a_near_key_is_suggested_and_never_taken_nor_anothers_shown(api, admin_api):
    import_file(api, TIDES)
    assert ask(api, "Tides")["missing"] == [
        {"key": "Tides", "reason": "no paper has this key (the nearest is tides)"}
    ]
    assert ask(admin_api, "tides")["missing"][0]["reason"] == "no paper has this key"


def test_one_paper_under_two_keys_is_pointed_out(api):
    import_file(api, TIDES)
    import_file(api, TIDES.replace("tides", "lind20"))
    found = ask(api, "tides", "lind20")
    assert sorted(found["entries"]) == ["lind20", "tides"]
    assert "the same paper as tides" in found["warnings"][-1]["reason"]


@pytest.fixture(scope="module")
def ada(server):
    caller = server.add_account("Ada")
    with server.database():
        paper_id = PaperFactory(title="Tides", authors=["Bo Lind"]).id
    write_note(caller, paper_id, "Twice a day.")
    return caller


def test_it_writes_what_bibtex_needs_and_names_what_it_lacks(server, ada, tmp_path):
    paper = tmp_path / "paper.tex"
    paper.write_text("\\cite{lind2025tides,own}\n\\cite{gone}\\bibliography{mine,refs}")
    (tmp_path / "mine.bib").write_text(TIDES.replace("tides", "own"))
    laptop = Server(tmp_path, POSTIL_TOKEN=ada.token, POSTIL_SERVER=server.url)

    done = laptop.run("cite", paper, check=False)

    assert done.returncode == 1
    assert f"Missing gone ({paper}, line 2): no paper has this key." in done.stderr
    assert "Keys with no entry: 1." in done.stderr
    (tmp_path / "paper.aux").write_text(
        "\\citation{lind2025tides,own}\n\\bibstyle{plain}\n\\bibdata{mine,refs}\n"
    )
    subprocess.run([require("bibtex"), "paper"], cwd=tmp_path, capture_output=True, check=True)
    assert (tmp_path / "paper.bbl").read_text().count("\\bibitem") == 2


def test_it_loses_nothing_that_a_person_or_a_coauthor_wrote(server, ada, tmp_path):
    paper, written = tmp_path / "paper.tex", tmp_path / "postil.bib"
    paper.write_text(r"\cite{lind2025tides}")
    assert "Name postil.bib in the manuscript" in server.run("cite", paper).stderr
    first, changed_at = written.read_text(), written.stat().st_mtime_ns

    coauthor = Server(tmp_path, POSTIL_TOKEN=server.add_account("Ben").token)
    done = coauthor.run("cite", paper, "--server", server.url)
    assert "Kept the earlier entry for lind2025tides" in done.stderr
    assert written.stat().st_mtime_ns == changed_at

    for content, error in ((first.replace("Tides", "Waves"), "by hand"), (TIDES, "not written by")):
        written.write_text(content)
        done = server.run("cite", paper, "--user", "ada", check=False)
        assert (done.returncode, error in done.stderr, written.read_text()) == (1, True, content)
