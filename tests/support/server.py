"""A real `postil serve`, in a process of its own."""

import functools
import os
import re
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

from argon2 import PasswordHasher

from postil.accounts import service, tokens
from postil.core.db import db
from postil.core.settings import Settings
from postil.operations.database import open_database
from tests.support.api import HttpCaller
from tests.support.forking import ForkedPostil
from tests.support.meili import meilisearch_environment
from tests.support.provision import require
from tests.support.waiting import wait_until

PASSWORD = "margin of error"
POSTIL = (sys.executable, "-m", "postil")


@functools.cache
def password_hash():
    """A hash carries its own cost, and the real one would slow every sign-in."""
    return PasswordHasher(time_cost=1, memory_cost=8, parallelism=1).hash(PASSWORD)


class Server:
    """Use it in a `with`. It keeps its port over restarts. `variables` are POSTIL_* settings.

    It uses the tests' shared Meilisearch, unless it is to look after its own.
    """

    # conftest.py switches this on. Benchmarks measure whole processes, so they do not fork.
    may_fork = False

    def __init__(self, folder, command=POSTIL, own_meilisearch=False, **variables):
        self.data = Path(folder).absolute() / "data"
        self.log = Path(folder) / "server.log"
        self.log.parent.mkdir(parents=True, exist_ok=True)
        self.variables = {"POSTIL_DATA": str(self.data), "POSTIL_MEANING": "off", **variables}
        if own_meilisearch:
            path = f"{require('meilisearch').parent}{os.pathsep}{os.environ['PATH']}"
            self.variables.setdefault("PATH", path)
        elif "POSTIL_MEILI_URL" not in variables:
            self.variables |= meilisearch_environment()
        self.command = command
        self.port = 0
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *_):
        self.stop()

    @property
    def url(self):
        return f"http://127.0.0.1:{self.port}"

    @property
    def environment(self):
        inherited = {name: value for name, value in os.environ.items() if "POSTIL" not in name}
        inherited.pop("PYTHONDONTWRITEBYTECODE", None)  # Each start would compile Postil again.
        return inherited | self.variables

    @property
    def setup_link(self):
        return wait_until(lambda: re.findall(r"http\S+/welcome#\w+", self.log.read_text()))[-1]

    def start(self, *flags):
        self.log.write_text("")
        serve = ("serve", "--no-browser", "--port", self.port, *flags)
        self.process = self._launch(serve, self.log, self.log)
        try:
            self.port = int(wait_until(self._announced_port, "the server to start", 180)[1])
        except BaseException:
            self.kill()
            raise
        return self

    @contextmanager
    def job_worker(self):
        """`postil serve --role worker`, with this server's settings."""
        log = self.log.with_name("worker.log")
        log.write_text("")
        process = self._launch(("serve", "--role", "worker"), log, log)
        try:
            wait_until(lambda: "running jobs" in log.read_text(), "the worker to start", 180)
            yield process
        finally:
            process.terminate()
            process.wait(60)

    def _launch(self, arguments, stdout, stderr):
        arguments = [str(argument) for argument in arguments]
        # Python and its libraries read other variables as they are imported: too early for a fork.
        is_plain = all(name.startswith("POSTIL_") or name == "PATH" for name in self.variables)
        if self.may_fork and is_plain and self.command == POSTIL:
            return ForkedPostil(arguments, self.environment, stdout, stderr)
        with stdout.open("a") as out, stderr.open("a") as err:
            streams = {"stdin": subprocess.DEVNULL, "stdout": out, "stderr": err}
            return subprocess.Popen([*self.command, *arguments], env=self.environment, **streams)

    def _announced_port(self):
        assert self.process.poll() is None, self.log.read_text()
        return re.search(r"running at http://127\.0\.0\.1:(\d+)", self.log.read_text())

    def stop(self):
        self.process.terminate()
        return self.process.wait(60)

    def kill(self):
        self.process.kill()
        self.process.wait()

    def run(self, *arguments, check=True):
        """Runs a postil command on this server's data."""
        with tempfile.TemporaryDirectory() as folder:
            outputs = Path(folder, "stdout"), Path(folder, "stderr")
            process = self._launch(arguments, *outputs)
            try:
                status = process.wait()
            finally:
                process.kill()
            done = subprocess.CompletedProcess(arguments, status, *map(Path.read_text, outputs))
        assert not check or done.returncode == 0, done.stderr
        return done

    @contextmanager
    def database(self):
        """Opens this server's database here, for factories and services."""
        with open_database(Settings(self.data, self.variables)).app_context():
            try:
                yield
            finally:
                db.session.remove()
                db.engine.dispose()

    def add_account(self, name, admin=False):
        """A caller for a new account, whose password is PASSWORD."""
        with self.database():
            account = service.create_account(name, admin=admin, password_hash=password_hash())
            token = tokens.issue(account, "api", "Tests")[1]
        return HttpCaller(self.url, token)

    def wait_for_index(self, seconds=180):
        anyone = HttpCaller(self.url)

        def caught_up():
            health = anyone.get("/health").json()
            return health["status"] == "ok" and health["index_pending"] == 0

        wait_until(caught_up, "the index", seconds)
