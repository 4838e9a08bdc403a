"""What release 0.1.0 stored, laid out again as it left it. See the README beside the fixtures."""

import json
import re
import sqlite3
import subprocess
import tarfile
from contextlib import closing
from datetime import UTC, datetime, timedelta
from io import BytesIO

import psycopg
import requests
from sqlalchemy import create_engine

from postil.core import migrations
from tests.support.api import HttpCaller
from tests.support.data import ROOT
from tests.support.meili import shared_meilisearch
from tests.support.provision import skip_or_fail
from tests.support.server import Server
from tests.support.waiting import free_port, wait_until

COMMIT = "5f6e922"
REVISION = "0011"
FIXTURES = ROOT / "tests" / "fixtures" / "released" / "0.1.0"
LAB = json.loads((FIXTURES / "lab" / "lab.json").read_text(encoding="utf-8"))
_TIME = re.compile(r"\d{4}-\d\d-\d\d([ T])\d\d:\d\d:\d\d")
_RECORDED_PORT = re.compile(rf"(?<=[:_]){LAB['address'].rpartition(':')[2]}\b")


def check_out(path, folder):
    """Copies a path of the release from git's history into the folder."""
    archive = subprocess.run(["git", "archive", COMMIT, path], cwd=ROOT, capture_output=True)
    if archive.returncode:
        reason = archive.stderr.decode().strip()
        skip_or_fail(f"Commit {COMMIT} is not in git's history ({reason}). Use a full clone.")
    with tarfile.open(fileobj=BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    return folder / path


class ReleasedLab:
    """The release's data folder, with today's `server` on it, not yet started. `sql` adds rows."""

    def __init__(self, folder, sql="", **variables):
        self.server = Server(folder, POSTIL_FETCHING="off", **variables)
        self.server.port = free_port()
        # It stopped five minutes ago, so that no invitation, preview or binned note has expired.
        stopped = datetime.fromisoformat(LAB["recorded_at"]).replace(tzinfo=UTC)
        self._age = datetime.now(UTC).replace(microsecond=0) - timedelta(minutes=5) - stopped
        self.server.data.mkdir(mode=0o700)
        url = variables.get("POSTIL_DATABASE_URL")
        with closing(sqlite3.connect(":memory:" if url else self.server.data / "postil.db")) as db:
            db.executescript(self._text("postil.sql") + sql)
            if url:
                _copy_to_postgres(db, url)
        for index in self.read_lines("indexes.jsonl"):
            _load_index(**index)

    def caller(self, name):
        return HttpCaller(self.server.url, name and LAB["tokens"][name])

    def read(self, name):
        return json.loads(self._text(name))

    def read_lines(self, name):
        return [json.loads(line) for line in self._text(name).splitlines()]

    def _text(self, name):
        def later(time):
            return (datetime.fromisoformat(time[0]) + self._age).isoformat(time[1])

        text = (FIXTURES / "lab" / name).read_text(encoding="utf-8")
        return _RECORDED_PORT.sub(str(self.server.port), _TIME.sub(later, text))


def _copy_to_postgres(source, url):
    """The release's migrations make its tables. COPY reads each value as its column's type."""
    engine = create_engine(url.replace("://", "+psycopg://", 1))
    migrations.migrate(engine, to=REVISION)
    engine.dispose()
    with psycopg.connect(url) as target:
        target.execute("SET timezone = UTC; SET session_replication_role = replica")
        tables = target.execute("SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
        for (table,) in tables.fetchall():
            rows = source.execute(f"SELECT * FROM {table}")
            columns = ", ".join(f'"{name}"' for name, *_ in rows.description)
            target.execute(f"DELETE FROM {table}")
            with target.cursor().copy(f"COPY {table} ({columns}) FROM STDIN") as copy:
                for row in rows:
                    copy.write_row(row)
        sequences = target.execute("SELECT sequencename FROM pg_sequences")
        for (sequence,) in sequences.fetchall():
            target.execute("SELECT setval(%s, 1000)", [sequence])


def _load_index(uid, primaryKey, settings, documents):  # noqa: N803
    address = shared_meilisearch()
    with requests.Session() as session:
        session.trust_env = False
        session.headers["Authorization"] = f"Bearer {address.key}"
        index = f"{address.url}/indexes/{uid}"
        session.delete(index)
        session.patch(f"{index}/settings", json=settings).raise_for_status()
        task = session.post(f"{index}/documents?primaryKey={primaryKey}", json=documents).json()
        status = f"{address.url}/tasks/{task['taskUid']}"
        wait_until(lambda: session.get(status).json()["status"] == "succeeded", uid)
