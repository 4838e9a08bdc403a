"""Settles which of a machine's servers runs the model, and tells the others where it is."""

import json
import os
import socket
from contextlib import suppress
from dataclasses import asdict
from hashlib import blake2b
from pathlib import Path

from filelock import FileLock, Timeout

from postil_search.semantic.protocol import ModelAddress


class Hosting:
    def __init__(self, folder: Path, *shared: str) -> None:
        """Processes share a model if they agree on the folder and on all of `shared`."""
        # Machines and containers may share the folder, but not their loopback.
        name = blake2b(repr([socket.gethostname(), *shared]).encode(), digest_size=8).hexdigest()
        self._address_file = folder / f"model-{name}.json"
        self._lock = FileLock(folder / f"model-{name}.lock", mode=0o600, thread_local=False)

    @property
    def is_ours(self) -> bool:
        return self._lock.is_locked

    def claim(self) -> bool:
        """The lock goes with the process that held it, however that ends."""
        if not self.is_ours:
            self._address_file.parent.mkdir(parents=True, exist_ok=True)
            with suppress(Timeout):
                self._lock.acquire(blocking=False)
                self._address_file.unlink(missing_ok=True)
        return self.is_ours

    def publish(self, address: ModelAddress) -> None:
        flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC
        with os.fdopen(os.open(self._address_file, flags, 0o600), "w") as file:
            json.dump(asdict(address), file)

    def address(self) -> ModelAddress | None:
        try:
            return ModelAddress(**json.loads(self._address_file.read_bytes()))
        except (OSError, ValueError):
            return None

    def resign(self) -> None:
        if self.is_ours:
            with suppress(OSError):
                self._address_file.unlink()
            self._lock.release()
