import pytest
from sqlalchemy import inspect
from sqlalchemy.exc import DBAPIError

from postil.app import create_app
from postil.core.db import db
from postil.core.errors import SetupError
from postil.core.settings import Settings
from postil.operations.database import open_database
from postil.operations.doctor import examine
from postil.operations.postgres import explain_to_admin
from postil.operations.restore import restore
from postil.operations.to_postgres import move_to_postgres
from tests.support.api import HttpCaller
from tests.support.factories import PaperFactory
from tests.support.server import Server


@pytest.fixture(scope="module")
def nodes(tmp_path_factory, postgres):
    """Two servers that share a database and a Meilisearch, and nothing else."""
    url = postgres.new_database()
    first, second = (Server(tmp_path_factory.mktemp("node"), POSTIL_DATABASE_URL=url) for _ in "12")
    with first, second:
        yield first, second


def test_a_note_written_on_one_server_is_poked_pulled_and_found_on_the_other(nodes):
    first, second = nodes
    here = first.add_account("Ada")
    there = HttpCaller(second.url, here.token)
    with first.database():
        paper = PaperFactory(title="Tidal Clocks of Shore Crabs")
    with there.call("GET", "/sync/pokes", stream=True) as stream:
        events = (line for line in stream.iter_lines(1) if line)
        next(events)
        here.post("/notes", {"paper_id": paper.id, "body": "Compare with barnacles"})
        assert next(events) == b"data: pull"
    assert [note["body"] for note in there.rows("note")] == ["Compare with barnacles"]
    for node, api in ((first, here), (second, there)):
        node.wait_for_index()
        assert len(api.get("/notes/search", q="barnacels").json()["hits"]) == 1
        assert api.get("/search", q="tidal colcks").json()["hits"][0]["id"] == paper.id


def test_a_rate_limit_counts_both_servers_together(nodes):
    token = nodes[0].add_account("Guesser").token
    callers = [HttpCaller(node.url, token) for node in nodes]
    statuses = [
        callers[n % 2].post("/pairings/preview", {"code": "X"}).status_code for n in range(32)
    ]
    assert statuses == [404] * 30 + [429] * 2


def test_a_sqlite_installation_moves_and_its_devices_notice_nothing(tmp_path, postgres):
    url = postgres.new_database()
    with Server(tmp_path) as server:
        api = server.add_account("Ada")
        with server.database():
            paper = PaperFactory(title="Tidal Clocks of Shore Crabs")
        api.post("/notes", {"paper_id": paper.id, "body": "Before the move"})
        before = api.pull()
        assert "Stop the server" in server.run("move-to-postgres", url, check=False).stderr
        server.stop()

        server.run("move-to-postgres", url)

        assert "already holds" in server.run("move-to-postgres", url, check=False).stderr
        server.variables["POSTIL_DATABASE_URL"] = url
        server.start()
        assert api.pull(checkpoint=before["checkpoint"]) == before
        assert api.post("/notes", {"paper_id": paper.id, "body": "After the move"}).ok
        server.wait_for_index()
        assert len(api.get("/notes/search", q="move").json()["hits"]) == 2


def test_the_doctor_says_why_it_cannot_connect(tmp_path, postgres):
    findings = examine(Settings(tmp_path, {"POSTIL_DATABASE_URL": postgres.url("typo")}))
    problems = [finding.text for finding in findings if finding.level == "problem"]
    assert 'The database cannot be reached: database "typo" does not exist.' in problems


def test_a_role_that_may_make_no_tables_gets_a_sentence(tmp_path, postgres):
    url = postgres.new_database()
    postgres.execute(
        "CREATE ROLE guest LOGIN; REVOKE CREATE ON SCHEMA public FROM PUBLIC", url.split("/")[-1]
    )
    with pytest.raises(DBAPIError) as raised:
        open_database(Settings(tmp_path, {"POSTIL_DATABASE_URL": url.replace("postil@", "guest@")}))
    assert "Make Postil's role the database's owner" in explain_to_admin(raised.value).message


def test_nothing_moves_into_a_database_that_is_not_in_utf_8(tmp_path, postgres):
    postgres.execute("CREATE DATABASE bytes ENCODING 'SQL_ASCII' LOCALE 'C' TEMPLATE template0")
    source = open_database(Settings(tmp_path), migrate=False)
    with source.app_context(), pytest.raises(SetupError, match="encoding is SQL_ASCII"):
        move_to_postgres(postgres.url("bytes"))


def test_a_database_that_is_not_in_utf_8_is_neither_served_nor_restored_into(tmp_path, postgres):
    postgres.execute("CREATE DATABASE latin ENCODING 'LATIN1' LOCALE 'C' TEMPLATE template0")
    settings = Settings(tmp_path, {"POSTIL_DATABASE_URL": postgres.url("latin")})
    with pytest.raises(SetupError, match="encoding is LATIN1"):
        create_app(settings)
    with open_database(settings, migrate=False).app_context():
        with pytest.raises(SetupError, match="encoding is LATIN1"):
            restore(tmp_path / "backup.db")
        assert inspect(db.engine).get_table_names() == []
