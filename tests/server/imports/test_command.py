import json
import subprocess
import sys

import pytest
from sqlalchemy import func, select, text

from postil.core.db import db, is_sqlite
from postil.core.settings import Settings
from postil.models.papers import Paper
from postil.operations.database import open_database
from tests.support.data import real_data
from tests.support.factories import AccountFactory
from tests.support.papers import FLOCKS, GLACIERS, counts, json_lines, write_note
from tests.support.pdfs import paper_pdf
from tests.support.waiting import wait_until

NOTED = "TY  - JOUR\nTI  - On Pebbles\nKW  - stones\nN1  - Mine\nER  -\n"


@pytest.fixture
def file(tmp_path):
    def write(content, name="papers.jsonl"):
        (tmp_path / name).write_text(content)
        return tmp_path / name

    return write


def paper_count():
    return db.session.scalar(select(func.count()).select_from(Paper))


def test_a_folder_of_pdfs_goes_to_its_owner_once(command, api, tmp_path):
    (tmp_path / "old").mkdir()
    for name, content in {
        "pebbles.PDF": paper_pdf(),
        "old/the same, with no suffix": paper_pdf(),
        "old/cut short.pdf": paper_pdf()[:200],
        "._pebbles.pdf": b"macOS",
        "to do.txt": b"Read these",
    }.items():
        (tmp_path / name).write_bytes(content)

    dry = json.loads(command(tmp_path, "--json", "--dry-run").stdout)
    assert api.rows("file") == []
    report = json.loads(command(tmp_path, "--json").stdout)

    assert report == dry
    assert (report["added"], report["merged"], report["unchanged"]) == (1, 0, 1)
    assert [one["reason"][:19] for one in report["skipped"]] == [
        "This PDF is damaged",
        "it is not a PDF. To",
    ]
    assert [row["state"] for row in api.rows("file")] == ["ready"]
    assert not api.rows("paper")[0]["catalogue"]
    assert "0 added, 0 merged, 1 unchanged" in command(tmp_path / "pebbles.PDF").stdout


def test_a_pdf_needs_an_account(command, tmp_path):
    (tmp_path / "pebbles.pdf").write_bytes(paper_pdf())

    result = command(tmp_path)

    assert (result.exit_code, "Name it with --user" in result.stderr) == (1, True)


def test_the_report_names_an_assumed_encoding_and_another_can_be_chosen(command, tmp_path):
    path = tmp_path / "a.csv"
    path.write_bytes("Title,Author\nCounting pebbles,Łukasz Kamień\n".encode("cp1250"))

    assert "as cp1250 (Łukasz, Kamień)" in command(path, "--dry-run").stdout
    chosen = json.loads(command(path, "--json", "--encoding", "Windows-1252").stdout)
    assert chosen["encodings"] == [
        {"file": str(path), "encoding": "cp1252", "examples": ["£ukasz", "Kamieñ"]}
    ]
    for name in ("klingon", "hex"):
        assert "Name an encoding such as" in command(path, "--encoding", name).stderr


def test_a_dry_run_reports_what_the_import_then_does_across_files(command, file):
    files = (
        file(f"ICML 2025 Papers\n\n{FLOCKS['abstract']}\n", "a.txt"),
        file(json_lines(FLOCKS, {"year": 1999})),
    )

    rehearsed = json.loads(command(*files, "--json", "--dry-run").stdout)
    assert paper_count() == 0

    assert json.loads(command(*files, "--json").stdout) == rehearsed
    assert counts(rehearsed) == (1, 1, 0, 1)
    assert rehearsed["skipped"][0]["where"] == "papers.jsonl, line 2"


def test_a_bad_file_gets_one_sentence_and_does_not_stop_the_others(command, file):
    result = command("missing.bib", file(json_lines(FLOCKS)))
    assert result.exit_code == 1
    assert result.stderr == "Error: Cannot import missing.bib: there is no such file.\n"
    assert result.stdout == "1 added, 0 merged, 0 unchanged, 0 skipped.\n"


def test_notes_go_to_the_named_account_or_the_only_admin_and_never_vanish_silently(
    command, file, api_for
):
    assert "Tags and notes left out: 2" in command(file(NOTED)).stdout
    admin, member = api_for(AccountFactory(admin=True)), api_for(AccountFactory(name="ada"))

    command(file(NOTED))
    assert (len(admin.rows("note")), len(member.rows("note"))) == (1, 0)
    command(file(json_lines(GLACIERS)), "--user", "ada", "--into", "library")
    (reading,) = member.rows("reading")
    assert admin.get(f"/papers/{reading['id']}").status_code == 404


@pytest.mark.parametrize("name", ["papers.ris", "zotero.json"])
def test_without_a_target_a_file_of_papers_enters_the_catalogue(command, file, name):
    AccountFactory(admin=True)
    item = {"key": "ABCD2345", "itemType": "journalArticle", "title": "On Pebbles"}
    command(file(NOTED if name == "papers.ris" else json.dumps([item]), name))
    assert db.session.execute(select(Paper.title, Paper.catalogue)).all() == [("On Pebbles", True)]


def test_a_killed_import_leaves_a_sound_database_and_can_be_run_again(tmp_path, file, new_database):
    papers = ({"title": f"Pebble {n} Counted", "authors": [f"Ada A{n}"]} for n in range(4000))
    settings = Settings(tmp_path / "data", new_database())
    line = [sys.executable, "-m", "postil", "import", "--json", file(json_lines(*papers))]
    environment = {**settings.variables, "POSTIL_DATA": str(settings.data)}
    with open_database(settings).app_context():
        with subprocess.Popen(line, env=environment, stdout=subprocess.DEVNULL) as process:
            wait_until(paper_count)
            process.kill()
        again = json.loads(subprocess.check_output(line, env=environment))

        assert again["unchanged"] >= 1000
        assert again["added"] + again["unchanged"] == paper_count() == 4000
        if is_sqlite():
            assert db.session.scalar(text("PRAGMA integrity_check")) == "ok"
        db.session.remove()
        db.engine.dispose()


@pytest.mark.parametrize("abstracts_first", [True, False])
def test_the_founding_files_give_3330_papers_in_either_order(command, api, abstracts_first):
    abstracts = sorted(real_data("abstracts").glob("*.txt"))
    corpus = real_data("corpus/icml2025.jsonl")
    expected = json.loads(real_data("abstracts/expected.json").read_text())
    if abstracts_first:
        assert counts(json.loads(command(*abstracts, "--json").stdout)) == (45, 0, 12, 0)
        assert api.get("/catalogue").json["venues"] == [
            {"venue": "ICML", "year": 2025, "count": 45}
        ]
        bare = db.session.scalars(select(Paper.id).where(Paper.title.is_(None))).all()
        for paper_id in bare:
            write_note(api, paper_id)
        command(corpus)
        assert {row["title"] for row in api.rows("paper")} == {one["title"] for one in expected}
        assert {row["paper_id"] for row in api.rows("note")} == set(bare)
    else:
        command(corpus, *abstracts)

    assert paper_count() == 3330
    assert counts(json.loads(command(*abstracts, corpus, "--json").stdout)) == (0, 0, 3387, 0)
