"""The hosts that Postil may contact, and how often."""

import math
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass

from postil.core.db import db, writing
from postil.core.locks import named_lock
from postil.models.sources import HostPace
from postil.sources.errors import SourceError

# The paper sites that PDFs are fetched from, and the hosts that those redirect to.
PDF_INTERVALS = dict.fromkeys(["arxiv.org", "www.arxiv.org", "export.arxiv.org"], 3.0)
PDF_INTERVALS |= dict.fromkeys(
    [
        "aclanthology.org",
        "biorxiv.org",
        "eprint.iacr.org",
        "ijcai.org",
        "jmlr.org",
        "journals.plos.org",
        "medrxiv.org",
        "ojs.aaai.org",
        "openaccess.thecvf.com",
        "openreview.net",
        "papers.neurips.cc",
        "papers.nips.cc",
        "proceedings.iclr.cc",
        "proceedings.mlr.press",
        "proceedings.neurips.cc",
        "raw.githubusercontent.com",
        "www.aclweb.org",
        "www.biorxiv.org",
        "www.ecva.net",
        "www.ijcai.org",
        "www.isca-archive.org",
        "www.jmlr.org",
        "www.medrxiv.org",
        "www.roboticsproceedings.org",
        "www.usenix.org",
    ],
    1.0,
)
# The least number of seconds between two requests to each host. No other host is ever contacted.
INTERVALS = PDF_INTERVALS | {
    "export.arxiv.org": 3.0,
    "api.crossref.org": 1.0,
    "api.openalex.org": 0.2,
    "api.zotero.org": 0.2,
    "doi.org": 0.2,
    # Where doi.org sends a request for metadata, if the DOI is not Crossref's.
    "data.crosscite.org": 0.2,
    "api.datacite.org": 0.2,
    "data.datacite.org": 0.2,
    "data.medra.org": 0.2,
    "japanlinkcenter.org": 0.2,
    "proceedings.mlr.press": 0.2,
    "icml.cc": 0.5,
    "neurips.cc": 0.5,
    "iclr.cc": 0.5,
    "api2.openreview.net": 1.0,
    "api.openreview.net": 1.0,
}
FIRST_REST = 120
LONGEST_HOLD_OFF = 3600
_SECONDS_BETWEEN_TRIES = 0.05
_THREAD_LOCKS: dict[str, threading.Lock] = {}


@dataclass
class Pace:
    """A host's row, for whoever has the turn."""

    not_before: float = 0.0
    last_rest: float = 0.0

    def hold_off(self, seconds: float) -> None:
        self.not_before = max(self.not_before, time.time() + min(seconds, LONGEST_HOLD_OFF))

    def rest(self) -> None:
        """A host that throttles does so for hours, and each request would wait to learn it."""
        self.last_rest = min(2 * self.last_rest or FIRST_REST, LONGEST_HOLD_OFF)
        self.hold_off(self.last_rest)

    def obey(self, headers: Mapping[str, str]) -> None:
        with suppress(KeyError, ValueError, ZeroDivisionError):
            seconds = int(headers["x-rate-limit-interval"].removesuffix("s"))
            self.hold_off(seconds / int(headers["x-rate-limit-limit"]))
        for name in ("Retry-After", "Backoff"):
            with suppress(KeyError, ValueError):
                self.hold_off(int(headers[name]))


@contextmanager
def turn(host: str, longest_wait: float) -> Iterator[Pace]:
    """One request at a time to a host, among all the processes that share the database."""
    with _alone_with(host, longest_wait):
        stored = db.session.get(HostPace, host, populate_existing=True)
        pace = Pace(stored.not_before, stored.last_rest) if stored else Pace()
        wait = pace.not_before - time.time()
        if wait > longest_wait:
            raise SourceError(f"{host} is busy. Try again in {math.ceil(wait / 60)} min.")
        time.sleep(max(wait, 0))
        try:
            yield pace
        finally:
            pace.hold_off(INTERVALS[host])
            _store(host, pace)


@contextmanager
def _alone_with(host: str, longest_wait: float) -> Iterator[None]:
    crowded = SourceError(f"Other requests are waiting for {host}. Try again in a moment.")
    deadline = time.time() + longest_wait
    # Only one thread of a process keeps asking the database.
    threads = _THREAD_LOCKS.setdefault(host, threading.Lock())
    if not threads.acquire(timeout=longest_wait):
        raise crowded
    try:
        while True:
            with named_lock(f"pace-{host}", wait=False) as is_ours:
                if is_ours:
                    yield
                    return
            if time.time() > deadline:
                raise crowded
            time.sleep(_SECONDS_BETWEEN_TRIES)
    finally:
        threads.release()


def _store(host: str, pace: Pace) -> None:
    with writing(HostPace):
        db.session.merge(HostPace(host=host, **asdict(pace)))
