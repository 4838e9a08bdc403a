"""A real `postil serve`, in a process of its own."""

import functools
import os
import re
import subprocess
import sys
from contextlib import contextmanager
from pathlib import Path

from argon2 import PasswordHasher

from postil.accounts import service, tokens
from postil.core.db import db
from postil.core.settings import Settings
from postil.operations.database import open_database
from tests.support.api import HttpCaller
from tests.support.meili import meilisearch_environment
from tests.support.provision import require
from tests.support.waiting import wait_until

PASSWORD = "margin of error"


@functools.cache
def password_hash():
    """A hash carries its own cost, and the real one would slow every sign-in."""
    return PasswordHasher(time_cost=1, memory_cost=8, parallelism=1).hash(PASSWORD)


class Server:
    """Use it in a `with`. It keeps its port over restarts. `variables` are POSTIL_* settings.

    It uses the tests' shared Meilisearch, unless it is to look after its own.
    """

    def __init__(
        self, folder, command=(sys.executable, "-m", "postil"), own_meilisearch=False, **variables
    ):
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

    def start(self):
        with self.log.open("w") as log:
            self.process = subprocess.Popen(
                [*self.command, "serve", "--no-browser", "--port", str(self.port)],
                env=self.environment,
                stdin=subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        try:
            self.port = int(wait_until(self._announced_port, "the server to start", 180)[1])
        except BaseException:
            self.kill()
            raise
        return self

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
        done = subprocess.run(
            [*self.command, *map(str, arguments)],
            env=self.environment,
            capture_output=True,
            text=True,
            check=False,
        )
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
