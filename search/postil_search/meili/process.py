"""One run of Meilisearch: on loopback, with a fresh key, and tied to this process's life."""

import os
import secrets
import socket
import subprocess
import sys
import time
from pathlib import Path

from postil_search.meili import watchdog
from postil_search.meili.client import Address, Client

_START_SECONDS = 60


class Process:
    def __init__(self, program: Path, folder: Path, **options: str) -> None:
        """`options` are further MEILI_* variables."""
        folder.mkdir(parents=True, exist_ok=True, mode=0o700)
        self._database = folder / "data.ms"
        self.address = Address(f"http://127.0.0.1:{_free_port()}", secrets.token_urlsafe(32))
        # The key travels in the environment, where other users cannot read it.
        environment = {
            name: value for name, value in os.environ.items() if not name.startswith("MEILI_")
        } | {
            "MEILI_HTTP_ADDR": self.address.url.removeprefix("http://"),
            "MEILI_MASTER_KEY": str(self.address.key),
            "MEILI_DB_PATH": str(self._database.absolute()),
            "MEILI_ENV": "production",
            "MEILI_NO_ANALYTICS": "true",
            "MEILI_LOG_LEVEL": "ERROR",
            **options,
        }
        with (folder / "meilisearch.log").open("wb") as log:
            self._watchdog = subprocess.Popen(
                [sys.executable, "-I", "-S", watchdog.__file__, program],
                cwd=folder,
                env=environment,
                stdin=subprocess.PIPE,
                stdout=subprocess.DEVNULL,
                stderr=log,
                # Ctrl-C is for the server, which then stops this.
                process_group=0 if os.name == "posix" else None,
                umask=0o077 if os.name == "posix" else -1,
            )

    def wait_until_up(self) -> bool:
        client = Client(lambda: self.address)
        deadline = time.monotonic() + _START_SECONDS
        try:
            while self._watchdog.poll() is None and time.monotonic() < deadline:
                if client.is_up():
                    return True
                time.sleep(0.02)
            return False
        finally:
            client.close()

    def is_healthy(self) -> bool:
        """With its folder deleted it would go on answering searches, and fail every write."""
        return self._watchdog.poll() is None and (self._database / "VERSION").exists()

    def stop(self) -> None:
        self._watchdog.communicate()


def _free_port() -> int:
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return int(probe.getsockname()[1])
