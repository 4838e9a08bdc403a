"""Keeps one Meilisearch running for a data folder, however many processes use that folder."""

import json
import logging
import os
import shutil
import threading
import time
from pathlib import Path

from filelock import FileLock, Timeout

from postil_search.meili import binary, damage
from postil_search.meili.client import Address
from postil_search.meili.process import Process

log = logging.getLogger(__name__)

UPLOAD_BYTES = 1_000_000_000  # Its limit is twice this, as an upload ends with a whole document.

_WATCH_SECONDS = 0.25
_STANDBY_SECONDS = 0.75  # added to that while another process has the lock
_LONGEST_PAUSE = 30.0
# The first failure may be a port that was taken in the meantime. A second points to the folder.
_FAILURES_BEFORE_WIPING = 2
# With a damaged file it starts, and dies on reading it. One death may be a lack of memory.
_CRASH_WINDOW_SECONDS = 600
_RECORD_SECONDS = 5.0  # between records of its files' sizes


class Supervisor:
    """Whichever process holds the lock runs Meilisearch, and the others read its address."""

    def __init__(self, data: Path) -> None:
        self._folder = data / "search"
        self._address_file = data / "meilisearch.json"
        self._lock = FileLock(data / "meilisearch.lock", mode=0o600)
        self._own_address: Address | None = None
        self._read_address: tuple[int, Address] | None = None  # with the time of its file
        self._crashed_at = -float("inf")
        self._stopping = threading.Event()
        self._thread: threading.Thread | None = None

    def address(self) -> Address | None:
        if self._own_address:
            return self._own_address
        try:
            written = self._address_file.stat().st_mtime_ns
            if self._read_address is None or self._read_address[0] != written:
                self._read_address = written, Address(**json.loads(self._address_file.read_bytes()))
            return self._read_address[1]
        except (OSError, ValueError):
            return None

    def is_damaged(self) -> bool:
        """Whether its files are known to be damaged. The next start clears them."""
        return any(map(damage.is_damaged, self._folders()))

    def report_damage(self) -> None:
        """Any process may. The one that runs Meilisearch then restarts it with an empty folder."""
        for folder in self._folders():
            damage.mark(folder)

    def is_wanted(self) -> bool:
        """Whether some process is keeping Meilisearch running."""
        try:
            with self._lock.acquire(blocking=False):
                return False
        except Timeout:
            return True

    def start(self, program: Path) -> None:
        # Meilisearch refuses a folder that any other version wrote.
        folder = self._folder / binary.version(program)
        self._stopping.clear()
        self._thread = threading.Thread(
            target=self._supervise, args=(program, folder), name="meilisearch", daemon=True
        )
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread:
            self._thread.join()

    def _supervise(self, program: Path, folder: Path) -> None:
        failures = 0
        while not self._stopping.is_set():
            try:
                with self._lock.acquire(blocking=False):
                    is_damaged = failures >= _FAILURES_BEFORE_WIPING or damage.is_damaged(folder)
                    if is_damaged:
                        log.warning("The search index is damaged, and will be rebuilt.")
                    self._delete_folders(keep=None if is_damaged else folder)
                    failures = 0 if self._run(program, folder) else failures + 1
            except Timeout:
                self._stopping.wait(_STANDBY_SECONDS)
            except OSError as error:
                failures += 1
                log.error("Meilisearch could not be started: %s", error)
            self._stopping.wait(min(_WATCH_SECONDS * 2 ** min(failures, 10), _LONGEST_PAUSE))

    def _run(self, program: Path, folder: Path) -> bool:
        """Run it until it dies or is no longer wanted, and say whether it ever came up."""
        process = Process(
            program,
            folder,
            # Left to itself, it would take two thirds of a laptop's memory for an import.
            MEILI_MAX_INDEXING_MEMORY="1GiB",
            # Its own choice is half the cores, which on two leaves one idle through an import.
            MEILI_MAX_INDEXING_THREADS=str(max(2, (os.cpu_count() or 1) // 2)),
            MEILI_HTTP_PAYLOAD_SIZE_LIMIT=str(2 * UPLOAD_BYTES),
        )
        try:
            if not process.wait_until_up():
                log.error("Meilisearch did not start. See %s.", folder / "meilisearch.log")
                return False
            self._own_address = process.address
            self._publish(process.address)
            self._watch(process, folder)
            return True
        finally:
            self._own_address = None
            process.stop()
            damage.record_sizes(folder)
            self._address_file.unlink(missing_ok=True)

    def _watch(self, process: Process, folder: Path) -> None:
        recorded_at = time.monotonic()
        while not self._stopping.wait(_WATCH_SECONDS) and not damage.is_marked(folder):
            now = time.monotonic()
            if not process.is_healthy():
                log.warning("Meilisearch stopped or lost its folder, and is being restarted.")
                if now < self._crashed_at + _CRASH_WINDOW_SECONDS:
                    damage.mark(folder)
                self._crashed_at = now
                return
            if now > recorded_at + _RECORD_SECONDS:
                damage.record_sizes(folder)
                recorded_at = now

    def _publish(self, address: Address) -> None:
        flags = os.O_WRONLY | os.O_CREAT | os.O_TRUNC
        with os.fdopen(os.open(self._address_file, flags, 0o600), "w") as file:
            json.dump({"url": address.url, "key": address.key}, file)

    def _folders(self) -> list[Path]:
        return list(self._folder.glob("[0-9]*.*"))

    def _delete_folders(self, keep: Path | None) -> None:
        for folder in self._folders():
            if folder != keep:
                shutil.rmtree(folder, ignore_errors=True)
