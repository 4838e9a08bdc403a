"""A real PostgreSQL on loopback, for as long as the tests need it."""

import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import psycopg

from postil.core.ids import new_id
from tests.support.waiting import free_port


class Postgres:
    def __init__(self, program, durable=False):
        self.programs = Path(program).resolve().parent
        self.port = free_port()
        self.options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories="
        self.options += "" if durable else " -c fsync=off"
        # PostgreSQL refuses to run as root.
        self.user = "nobody" if os.geteuid() == 0 else None

    def __enter__(self):
        self.folder = Path(tempfile.mkdtemp(prefix="postil-postgres-"))
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "-D", "data", "-U", "postil", "-A", "trust", "-E", "UTF8", "--no-sync")
        self.start()
        return self

    def __exit__(self, *_):
        self.stop("immediate")
        shutil.rmtree(self.folder)

    def start(self):
        self._run("pg_ctl", "start", "-D", "data", "-l", "log", "-w", "-o", self.options)

    def stop(self, mode="fast"):
        self._run("pg_ctl", "stop", "-D", "data", "-m", mode)

    def url(self, database):
        return f"postgresql://postil@127.0.0.1:{self.port}/{database}"

    def execute(self, statement, database="postgres"):
        with psycopg.connect(self.url(database), autocommit=True) as connection:
            connection.execute(statement)

    def new_database(self):
        """The URL of an empty database."""
        name = f"test_{new_id()}"
        self.execute(f"CREATE DATABASE {name}")
        return self.url(name)

    def _run(self, program, *arguments):
        command = [self.programs / program, *arguments]
        subprocess.run(command, cwd=self.folder, user=self.user, check=True, capture_output=True)
