"""Fetches a paper's PDF from its site, as a job."""

import re
import time
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import urlsplit

import requests
from sqlalchemy import func, select

from postil import access, quota
from postil.core.addresses import leads_to_private_address
from postil.core.db import db, writing
from postil.core.errors import InvalidError, PostilError, RateLimitedError
from postil.core.limits import PDF_BYTES
from postil.core.settings import current_settings
from postil.files import holdings, uploads
from postil.files.parsing import parse_file
from postil.files.store import CHUNK_BYTES, scratch_folder
from postil.jobs import queue
from postil.jobs.runner import JobKind, Run
from postil.models.accounts import Account
from postil.models.files import File, FileHolding
from postil.papers.view import View
from postil.papers.viewing import views_of
from postil.sources.client import Patience, SourceClient
from postil.sources.errors import RefusedError, SourceError
from postil.sources.pacing import PDF_INTERVALS

FOR_A_PDF = Patience(attempts=2, longest_wait=60, longest_download=600, most_bytes=PDF_BYTES)
FETCHES_AT_ONCE = 50
_MOST_ATTEMPTS = 3
_PROGRESS_SECONDS = 0.5
# Anyone can put a file on these hosts, so only a publisher's own part of each counts.
_PATHS = {"raw.githubusercontent.com": re.compile(r"/mlresearch(/\w[\w.-]*)+")}
_ADDRESS_OF = {
    "arxiv": "https://arxiv.org/pdf/{}",
    "openreview": "https://openreview.net/pdf?id={}",
}
_INSTEAD = "Open it in your browser and use Read in Postil, or download it and drop it here."


def is_paper_site(url: str) -> bool:
    parts = urlsplit(url)
    host = parts.netloc.lower()
    return host in PDF_INTERVALS and (
        host not in _PATHS or bool(_PATHS[host].fullmatch(parts.path))
    )


def start_fetch(account: Account, paper_id: str) -> File:
    """Asking again gives the same file, unless that one has failed."""
    SourceClient(current_settings(), FOR_A_PDF)  # refuses if fetching is off
    with writing():
        paper = access.paper(account, paper_id)
        view = views_of([paper], account)[paper.id]
        url = _address_of(view)
        own = select(File).join(FileHolding).where(FileHolding.space_id == account.id)
        same = own.where(FileHolding.paper_id == paper.id, File.url == url)
        failed = db.session.scalar(same)
        if failed and failed.state != "failed":
            return failed
        _check_room(account)
        name = re.sub(r'[\\/:*?"<>|]', " ", view.shown.title or "paper")[:150].strip()
        file = uploads.new_file(account, f"{name}.pdf", paper.id, url=url, received=0)
        queue.add(fetch_pdf.name, [file.id])
        if failed:
            holdings.take_out(failed, holdings.holdings_of(failed))
    return file


def _address_of(view: View) -> str:
    urls = [url for one in (view.shown, *view.publications) if (url := one.pdf_url)]
    for scheme, _, value in (one.partition(":") for one in view.shown.identifiers):
        urls += [_ADDRESS_OF[scheme].format(value)] if scheme in _ADDRESS_OF else []
    if not urls:
        raise InvalidError("This paper has no link to a PDF. Drop the file here.", "no_pdf_url")
    if url := next(filter(is_paper_site, urls), None):
        return url
    host = (urlsplit(urls[0]).hostname or "")[:100]
    raise InvalidError(f"Postil does not fetch from {host}. {_INSTEAD}", "unknown_site")


def _check_room(account: Account) -> None:
    quota.charge_file(account, 1)
    waiting = select(func.count()).where(
        File.owner_id == account.id, File.state == "pending", File.sha256.is_(None)
    )
    if db.session.execute(waiting).scalar_one() >= FETCHES_AT_ONCE:
        raise RateLimitedError(f"You are fetching {FETCHES_AT_ONCE} PDFs already.", retry_after=10)


class _UnwantedError(Exception):
    """The file was deleted meanwhile, or the server is stopping."""


class _PdfClient(SourceClient):
    """Writes the reply to a file as it comes, and tells the owner's devices how far it is."""

    content: uploads.Content

    def __init__(self, run: Run, folder: Path) -> None:
        super().__init__(current_settings(), FOR_A_PDF)
        self._run, self._folder = run, folder

    def _address(self, url: str) -> tuple[str, str]:
        if not is_paper_site(url):
            host = urlsplit(url).netloc[:100]
            raise SourceError(f"The site sent Postil on to {host}, which it does not fetch from.")
        host, address = super()._address(url)
        if not self._gateway and leads_to_private_address(host):
            raise SourceError(f"{host} leads to a private address, which Postil never asks.")
        return host, address

    def _body(self, host: str, reply: requests.Response) -> bytes:
        length = reply.headers.get("Content-Length", "")
        size = int(length) if length.isdecimal() else None
        uploads.check_size(size)
        self.content = uploads.receive(self._chunks(host, reply, size), self._folder)
        return b""

    def _chunks(self, host: str, reply: requests.Response, size: int | None) -> Iterator[bytes]:
        deadline, report_at, received = time.monotonic() + FOR_A_PDF.longest_download, 0.0, 0
        while chunk := reply.raw.read1(CHUNK_BYTES, decode_content=True):
            yield chunk
            received += len(chunk)
            if time.monotonic() > deadline:
                raise SourceError(f"{host} did not finish sending the PDF in time.")
            if time.monotonic() > report_at:
                self._report(received, size)
                report_at = time.monotonic() + _PROGRESS_SECONDS

    def _report(self, received: int, size: int | None) -> None:
        with writing():
            file = _being_fetched(self._run.key)
            if file is None or self._run.is_stopping():
                raise _UnwantedError
            file.received, file.size = received, size
            holdings.record_change(file)


def _being_fetched(file_id: str) -> File | None:
    file = db.session.get(File, file_id)
    return file if file and file.state == "pending" and file.sha256 is None else None


def _fetch(run: Run) -> bool:
    file = _being_fetched(run.key)
    if file is None:
        return False
    url = file.url or ""
    db.session.rollback()
    try:
        if run.attempt > _MOST_ATTEMPTS:
            raise SourceError("The server could not finish fetching this PDF.")
        with scratch_folder() as folder:
            client = _PdfClient(run, folder)
            client.fetch(url, headers={"Accept": "application/pdf"})
            _keep(run.key, client.content)
    except _UnwantedError:
        return True
    except PostilError as error:
        advice = f" {_INSTEAD}" if isinstance(error, RefusedError) else ""
        with writing():
            if file := _being_fetched(run.key):
                holdings.fail(file, error.message + advice)
    return False


def _keep(file_id: str, content: uploads.Content) -> None:
    with writing():
        file = _being_fetched(file_id)
        if file is None:
            return
        quota.charge_file(db.session.get_one(Account, file.owner_id), content.size)
        file.sha256, file.size, file.received = content.sha256, content.size, content.size
        holdings.record_change(file)
        queue.add(parse_file.name, [file_id], delay=uploads.TIME_TO_STORE)
    uploads.store(content, then_read=file_id)


fetch_pdf = JobKind("fetch_pdf", _fetch, threads=3)
