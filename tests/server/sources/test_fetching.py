import json

import pytest

from postil.core.errors import InvalidError
from postil.sources import openreview
from postil.sources.errors import SourceError
from postil.sources.openreview import Login
from postil.sources.venues import plan_fetch
from tests.support.jobs import run_jobs
from tests.support.server import Server
from tests.support.services import Reply

PMLR = "proceedings.mlr.press"
SITE = "icml.cc/static/virtual/data/icml-2025"
LOGIN = Login("ada@example.org", "pebbles")

BIBLIOGRAPHY = """@Proceedings{ICML2025,
  title = {Proceedings of the 42nd International Conference on Machine Learning},
  volume = {267}
}

@InProceedings{pmlr-v267-o-neil25a,
  title = \t {Counting {P}ebbles},
  author = {O'Neil, Zo\\"{e}},
  booktitle = \t {Proceedings of the 42nd International Conference on Machine Learning},
  year = \t {2025},
  url = \t {https://proceedings.mlr.press/v267/o-neil25a.html},
  abstract = \t {We count 90% of the set {a, b and more.}
}

@InProceedings{pmlr-v267-wei25a,
  title = \t {Moss Grows},
  year = \t {2025},
  url = \t {https://proceedings.mlr.press/v267/wei25a.html}
}
"""
INDEX = """<div class="paper"><a href="https://proceedings.mlr.press/v267/o-neil25a.html">abs</a>
<a href="https://openreview.net/forum?id=Peb_1234">OpenReview</a></div>
<div class="paper"><a href="https://proceedings.mlr.press/v267/wei25a.html">abs</a></div>"""
CITEPROC = """---
- title: 'Counting Pebbles'
  URL: https://proceedings.mlr.press/v267/no25a.html
  PDF: https://proceedings.mlr.press/v267/no25a/no25a.pdf
  author:
  - given: 'Ata
    family: No
  issued:
    date-parts:
    - 2025
- title: 'It's Broken'
- title: 'Moss Grows'
"""


def event(id, name, kind="Poster", **fields):
    page = f"/virtual/2025/{kind.lower()}/{id}"
    row = {"id": id, "uid": "same", "name": name, "eventtype": kind, "virtualsite_url": page}
    return row | {"authors": [{"fullname": "Zo&euml; Okafor"}], "abstract": "We count."} | fields


def events(*rows, count=None, next=None):
    return {"count": count or len(rows), "next": next, "previous": None, "results": rows}


def fetch(name, login=None):
    reading = plan_fetch(name, login)()
    return reading.format, list(reading.records)


def serve_pmlr(services, volume=267):
    services.answer(f"{PMLR}/v{volume}/assets/bib/bibliography.bib", BIBLIOGRAPHY)
    services.answer(f"{PMLR}/v{volume}/", INDEX)


@pytest.mark.parametrize("name", ["ICML 2025", "icml2025", "PMLR 267", "pmlr v267"])
def test_a_pmlr_volume_comes_with_abstracts_keys_and_openreview_ids(services, name):
    serve_pmlr(services)
    source, [pebbles, moss] = fetch(name)

    assert (source, pebbles.venue, pebbles.authors) == ("PMLR", "ICML", ["Zoë O'Neil"])
    assert pebbles.abstract == "We count 90% of the set a, b and more."
    assert pebbles.citation_key == "pmlr-v267-o-neil25a"
    assert (pebbles.links, moss.links) == (["openreview:Peb_1234"], [])


def test_without_its_bibtex_a_volume_is_recovered_from_its_yaml_entry_by_entry(services):
    services.answer(f"{PMLR}/v267/assets/bib/citeproc.yaml", CITEPROC)
    _, [pebbles, broken, moss] = fetch("ICML 2025")
    assert (pebbles.authors, pebbles.year, moss.title) == (["'Ata No"], 2025, "Moss Grows")
    assert pebbles.pdf_url.endswith("no25a.pdf")
    assert broken.where == "entry 2"


def test_another_venue_is_looked_up_in_pmlrs_list_of_volumes(services):
    volumes = {9: "Moss Workshop at AISTATS 2024", 8: "Proceedings of AISTATS 2024"}
    listing = "".join(f'- volume: {n}\n  description: "{text}"\n' for n, text in volumes.items())
    services.answer(f"{PMLR}/proceedings.yaml", listing)
    serve_pmlr(services, 8)
    assert [record.venue for record in fetch("aistats 2024")[1]] == ["AISTATS"] * 2


def test_the_conference_site_stands_in_for_pmlr_and_each_paper_comes_once(services):
    forum = "https://openreview.net/forum?id=Peb_1234"
    poster = event(1, "Pebbles &amp; Moss", paper_url=forum, related_events_ids=[2])
    talk = event(2, "Pebbles (talk)", "Oral", related_events_ids=[1], paper_url="")
    services.answer(f"{SITE}-orals-posters.json", events(talk, poster, event(3, "Tides", "Oral")))

    source, [paper, only_a_talk] = fetch("ICML 2025")

    assert (source, paper.title, paper.authors) == ("icml.cc", "Pebbles & Moss", ["Zoë Okafor"])
    assert (paper.url, paper.links) == ("https://icml.cc/virtual/2025/poster/1", [forum])
    assert (only_a_talk.title, only_a_talk.venue, only_a_talk.year) == ("Tides", "ICML", 2025)


@pytest.mark.parametrize(("venue", "host"), [("NeurIPS", "neurips"), ("ICLR", "iclr")])
def test_missing_abstracts_are_taken_from_their_own_file(services, venue, host):
    stem = f"{host}.cc/static/virtual/data/{host}-2025"
    services.answer(f"{stem}-orals-posters.json", events(event(1, "Pebbles", abstract=None)))
    services.answer(f"{stem}-abstracts.json", {"1": "Found later."})
    _, [paper] = fetch(f"{venue} 2025")
    assert (paper.venue, paper.abstract) == (venue, "Found later.")


def test_pages_are_followed_and_a_shortfall_is_reported(services):
    following = "http://icml.cc/api/miniconf/events?offset=1"
    services.answer(f"{SITE}-orals-posters.json", events(event(1, "A"), count=5, next=following))
    second = events(event(1, "A"), event(2, "B"), count=5, next=following)
    services.answer("icml.cc/api/miniconf/events", second, Reply(status=403))

    _, [*papers, shortfall] = fetch("ICML 2025")

    assert [paper.title for paper in papers] == ["A", "B"]
    assert (
        shortfall.reason == "it lists 5 events but gave 2: icml.cc refused the request (HTTP 403)"
    )


def test_when_every_service_fails_each_failure_is_named(services):
    services.answer(f"{SITE}-orals-posters.json", events())
    with pytest.raises(SourceError) as failure:
        fetch("ICML 2025")
    assert failure.value.message == (
        "Could not fetch ICML 2025. proceedings.mlr.press does not have it (HTTP 404)."
        " icml.cc lists no papers for it. OpenReview needs a username and a password."
    )


@pytest.mark.parametrize("name", ["ICML", "https://a.example/x.bib", "ICLR.cc/2025/Conference"])
def test_a_name_that_cannot_be_fetched_is_refused_before_anything_is_sent(services, name):
    with pytest.raises(InvalidError):
        plan_fetch(name, None)
    assert services.requests == []


def serve_openreview(services, host, notes_for):
    def sign_in(request):
        is_right = json.loads(request.body) == {"id": LOGIN.username, "password": LOGIN.password}
        return {"token": "t0ken"} if is_right else Reply({"name": "Error"}, 400)

    def notes(request):
        if request.headers["Authorization"] != "Bearer t0ken":
            return Reply({"name": "ChallengeRequiredError"}, 403)
        later = [n for n in notes_for(request.query) if n["id"] > request.query.get("after", "")]
        return {"notes": later[: int(request.query["limit"])]}

    services.answer(f"{host}/login", sign_in)
    services.answer(f"{host}/notes", notes)


def test_an_openreview_venue_is_read_page_by_page_after_signing_in(services, monkeypatch):
    monkeypatch.setattr(openreview, "PAGE_SIZE", 2)
    notes = [{"id": f"note{n}", "content": {"title": {"value": f"Paper {n}"}}} for n in range(5)]
    by_venue = {"ICLR.cc/2025/Conference": notes}
    serve_openreview(services, "api2.openreview.net", lambda q: by_venue[q["content.venueid"]])

    source, papers = fetch("ICLR 2025", LOGIN)

    assert source == "OpenReview"
    assert [paper.title for paper in papers] == [f"Paper {n}" for n in range(5)]


def test_an_older_openreview_venue_gives_only_what_was_accepted(services):
    def note(id, decision):
        replies = [{"invitation": "V/Paper1/-/Decision", "content": {"decision": decision}}]
        return {"id": id, "content": {"title": id}, "details": {"directReplies": replies}}

    notes = {"Shore.cc/2020/Conference/-/Submission": [note("a", "Reject"), note("b", "Accept")]}
    serve_openreview(services, "api2.openreview.net", lambda _: [])
    serve_openreview(services, "api.openreview.net", lambda q: notes.get(q["invitation"], []))
    assert [paper.title for paper in fetch("Shore.cc/2020/Conference", LOGIN)[1]] == ["b"]


def test_a_meta_review_is_the_verdict_only_where_there_is_no_decision(services):
    def note(id, recommendation, *more):
        review = {"invitation": "V/-/P1/Meta_Review", "content": {"recommendation": recommendation}}
        return {"id": id, "content": {"title": id}, "details": {"directReplies": [review, *more]}}

    overruled = {"invitation": "V/P1/-/Decision", "content": {"decision": "Reject"}}
    notes = [note("a", "Reject"), note("b", "Accept (Poster)"), note("c", "Accept", overruled)]
    serve_openreview(services, "api2.openreview.net", lambda _: [])
    serve_openreview(services, "api.openreview.net", lambda _: notes)
    assert [paper.title for paper in fetch("ICLR.cc/2019/Conference", LOGIN)[1]] == ["b"]


@pytest.mark.parametrize(
    ("reply", "cause"),
    [(Reply(status=400), "did not accept that"), ({"mfaPending": True}, "second factor")],
)
def test_a_login_that_fails_says_why(services, reply, cause):
    services.answer("api2.openreview.net/login", reply)
    with pytest.raises(SourceError, match=cause):
        fetch("ICLR.cc/2025/Conference", LOGIN)


def test_only_an_admin_may_fetch(api, services):
    assert api.post("/sources/fetch", {"venue": "ICML 2025"}).status_code == 403
    assert services.requests == []


def test_the_button_starts_a_job_that_fills_the_catalogue_or_says_why_not(admin_api, services):
    def outcome(venue):
        job = admin_api.post("/sources/fetch", {"venue": venue, "username": "", "password": ""})
        assert run_jobs()
        return admin_api.get(f"/imports/{job.json['id']}").json

    serve_pmlr(services)
    assert outcome("ICML 2025")["report"]["added"] == 2
    assert outcome("ICML 2025")["report"]["unchanged"] == 2
    assert admin_api.get("/catalogue").json["papers"] == 2
    assert "does not have it" in outcome("PMLR 1")["error"]


def test_the_command_prints_a_report_or_one_sentence(services, tmp_path):
    serve_pmlr(services)
    # The command only queues papers for the index, so it needs no Meilisearch.
    postil = Server(tmp_path, POSTIL_SOURCES_GATEWAY=services.url, POSTIL_MEILI_URL=services.url)

    assert json.loads(postil.run("fetch", "ICML", "2025", "--json").stdout)["added"] == 2
    failed = postil.run("fetch", "PMLR 1", check=False)
    assert (failed.returncode, "Traceback" in failed.stderr) == (1, False)
    assert "Could not fetch PMLR 1." in failed.stderr
