import socket
from urllib.parse import urlsplit

import pytest

from postil.core.limits import PDF_BYTES
from postil.files import holdings
from postil.records.record import PaperRecord
from tests.support.jobs import run_jobs
from tests.support.papers import catalogue
from tests.support.pdfs import paper_pdf
from tests.support.services import Reply

PDF = paper_pdf()
PLACE = "proceedings.mlr.press/v1/pebbles.pdf"


def start(api, url=f"http://{PLACE}", **record):
    (paper,) = catalogue(PaperRecord("Pebbles: a count", pdf_url=url, **record))
    return api.post("/files/fetch", {"paper_id": paper.id})


def fetched(api, **options):
    file = start(api, **options).json
    run_jobs()
    return api.get(f"/files/{file['id']}").json


def test_a_papers_pdf_is_fetched_once_with_progress(api, services, monkeypatch):
    moved = "raw.githubusercontent.com/mlresearch/v1/main/assets/pebbles.pdf"
    services.answer(PLACE, Reply(status=302, headers={"Location": f"https://{moved}"}))
    services.answer(moved, PDF)
    told, record_change = [], holdings.record_change

    def listen(file, **options):
        told.append((file.sha256, file.received, file.size))
        record_change(file, **options)

    monkeypatch.setattr(holdings, "record_change", listen)

    file = fetched(api)

    assert (file["state"], file["name"], file["pages"]) == ("ready", "Pebbles a count.pdf", 1)
    assert (None, len(PDF), len(PDF)) in told
    assert api.get(f"/files/{file['id']}/content").data == PDF
    assert api.post("/files/fetch", {"paper_id": file["paper_id"]}).json["id"] == file["id"]
    assert services.places == [PLACE, moved]


def test_a_publishers_paper_is_fetched_from_arxiv(api, services):
    services.answer("arxiv.org/pdf/2501.00001", PDF)

    file = fetched(
        api, url="https://press.example/1.pdf", links=["https://arxiv.org/abs/2501.00001"]
    )

    assert file["state"] == "ready"


@pytest.mark.parametrize(
    ("url", "code"),
    [
        (None, "no_pdf_url"),
        ("https://press.example/1.pdf", "unknown_site"),
        ("https://arxiv.org.press.example/1.pdf", "unknown_site"),
        ("https://arxiv.org@press.example/1.pdf", "unknown_site"),
        ("https://raw.githubusercontent.com/mlresearch/../someone/1.pdf", "unknown_site"),
    ],
)
def test_only_known_paper_sites_are_asked(api, url, code):
    assert start(api, url).json["error"]["code"] == code
    assert api.rows("file") == []


def test_a_redirect_to_a_private_address_is_not_followed(api, services):
    services.answer(PLACE, Reply(status=302, headers={"Location": f"{services.url}/inner.pdf"}))
    services.answer("inner.pdf", PDF)

    assert "which it does not fetch from" in fetched(api)["error"]
    assert services.places == [PLACE]


def test_a_known_name_that_leads_to_a_private_address_is_not_asked(
    api, services, configure, monkeypatch
):
    stand_in = socket.getaddrinfo("127.0.0.1", urlsplit(services.url).port, type=socket.SOCK_STREAM)
    monkeypatch.setattr(socket, "getaddrinfo", lambda *_, **__: stand_in)
    configure(POSTIL_SOURCES_GATEWAY="")

    assert "leads to a private address" in fetched(api)["error"]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [
        (Reply("No", 403), "refused the request (HTTP 403). Open it in your browser"),
        (Reply("<!DOCTYPE html><p>Sign in"), "a web page, not a PDF"),
        (Reply(PDF, headers={"Content-Length": PDF_BYTES + 1}), "over the limit of 200 MB"),
        (Reply(PDF, headers={"Content-Length": len(PDF) + 9}), "could not be reached"),
    ],
)
def test_a_failed_fetch_names_its_cause_and_can_be_tried_again(api, services, reply, cause):
    services.answer(PLACE, reply)
    failed = fetched(api)
    assert cause in failed["error"]

    again = api.post("/files/fetch", {"paper_id": failed["paper_id"]}).json

    assert [(row["id"], row["state"]) for row in api.rows("file")] == [(again["id"], "pending")]


def test_nothing_is_fetched_when_fetching_is_off(api, configure):
    configure(POSTIL_FETCHING="off")

    assert start(api).json["error"]["code"] == "fetching_off"
