"""The hosts that Postil may contact, and how often."""

import math
import threading
import time
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field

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


@dataclass
class Pace:
    """One request at a time to a host, across all threads."""

    interval: float
    not_before: float = 0.0
    # How long the host was last left alone, or 0 if it has answered since.
    last_rest: float = 0.0
    lock: threading.Lock = field(default_factory=threading.Lock)

    def hold_off(self, seconds: float) -> None:
        self.not_before = max(self.not_before, time.monotonic() + min(seconds, LONGEST_HOLD_OFF))

    def rest(self) -> None:
        """A host that throttles does so for hours, and each request would wait to learn it."""
        self.last_rest = min(2 * self.last_rest or FIRST_REST, LONGEST_HOLD_OFF)
        self.hold_off(self.last_rest)

    def obey(self, headers: Mapping[str, str]) -> None:
        with suppress(KeyError, ValueError, ZeroDivisionError):
            seconds = int(headers["x-rate-limit-interval"].removesuffix("s"))
            self.hold_off(seconds / int(headers["x-rate-limit-limit"]))
        with suppress(KeyError, ValueError):
            self.hold_off(int(headers["Retry-After"]))


PACES = {host: Pace(interval) for host, interval in INTERVALS.items()}


@contextmanager
def turn(host: str, longest_wait: float) -> Iterator[Pace]:
    pace = PACES[host]
    if not pace.lock.acquire(timeout=longest_wait):
        raise SourceError(f"Other requests are waiting for {host}. Try again in a moment.")
    try:
        wait = pace.not_before - time.monotonic()
        if wait > longest_wait:
            raise SourceError(f"{host} is busy. Try again in {math.ceil(wait / 60)} min.")
        time.sleep(max(wait, 0))
        yield pace
    finally:
        pace.hold_off(pace.interval)
        pace.lock.release()
