import pytest

from postil.core.ids import new_id
from tests.support.format_samples import PAPERS, TITLES, atom_entry, atom_feed, crossref_work
from tests.support.services import Reply

ARXIV = "export.arxiv.org/api/query"
CROSSREF = "api.crossref.org/works"
PEBBLES, MOSS = PAPERS
DOI_PATH = "10.5555%2Fmoss.2"


def find(api, text):
    return api.post("/sources/find", {"text": text})


def found(reply):
    assert reply.status_code == 200, reply.text
    return [(claim["source"], claim["title"]) for claim in reply.json["claims"]]


@pytest.mark.parametrize("text", ["2501.00001", "see https://arxiv.org/pdf/2501.00001v2.pdf"])
def test_an_arxiv_id_is_resolved_and_the_paper_can_be_saved(api, services, text):
    services.answer(ARXIV, atom_feed(atom_entry(*PEBBLES)))

    [claim] = find(api, text).json["claims"]
    assert services.requests[0].query == {"id_list": "2501.00001", "max_results": "1"}
    assert claim.pop("source") == "arXiv"
    paper_id = new_id()
    api.mutate("paper.save", id=paper_id, claim=claim)

    paper = api.get(f"/papers/{paper_id}").json
    assert (paper["title"], paper["identifiers"]) == (TITLES[0], ["arxiv:2501.00001"])


@pytest.mark.parametrize("reply", [atom_feed(""), Reply(atom_feed("<entry/>"), 400)])
def test_an_unknown_or_malformed_arxiv_id_finds_nothing(api, services, reply):
    services.answer(ARXIV, reply)
    assert found(find(api, "2501.99999")) == []


def test_while_arxiv_throttles_its_doi_answers_and_arxiv_is_left_alone(api, services):
    services.answer(ARXIV, Reply(status=429))
    work = {"type": "article", "title": TITLES[0], "DOI": "10.48550/ARXIV.2501.00001"}
    services.answer("doi.org/10.48550%2FarXiv.2501.00001", work | {"publisher": "arXiv"})

    assert [found(find(api, "2501.00001")) for _ in range(2)] == [[("doi.org", TITLES[0])]] * 2
    assert services.places.count(ARXIV) == 1
    [claim] = find(api, "2501.00001").json["claims"]
    claim.pop("source")
    api.mutate("paper.save", id=(paper_id := new_id()), claim=claim)
    assert api.get(f"/papers/{paper_id}").json["identifiers"] == ["arxiv:2501.00001"]


def test_a_paper_with_no_doi_yet_is_not_called_unknown_while_arxiv_is_busy(api, services):
    services.answer(ARXIV, Reply(status=429))
    assert "export.arxiv.org is busy" in find(api, "2501.00001").json["error"]["message"]


def test_a_doi_is_resolved_at_crossref(api, services):
    services.answer(f"{CROSSREF}/{DOI_PATH}", {"message": crossref_work(*MOSS)})
    [claim] = find(api, "https://doi.org/10.5555/MOSS.2").json["claims"]
    assert (claim["abstract"], claim["links"]) == (MOSS[2], ["doi:10.5555/moss.2"])


def test_a_doi_that_crossref_lacks_is_resolved_by_its_own_agency(api, services):
    agency = "data.crosscite.org/moss"
    services.answer(f"doi.org/{DOI_PATH}", Reply("", 302, {"Location": f"https://{agency}"}))
    services.answer(agency, {"title": "Moss Data", "DOI": "10.5555/moss.2"})

    assert found(find(api, "10.5555/moss.2")) == [("doi.org", "Moss Data")]
    assert "csl+json" in services.requests[-1].headers["Accept"]


def test_an_unregistered_doi_finds_nothing(api):
    assert found(find(api, "10.5555/moss.2")) == []


@pytest.mark.parametrize(
    ("place", "text"), [(f"doi.org/{DOI_PATH}", "10.5555/moss.2"), (ARXIV, "2501.00001")]
)
def test_a_web_page_in_place_of_metadata_is_a_failure_not_a_paper(api, services, place, text):
    services.answer(place, "<html><title>Verifying your browser</title></html>")
    reply = find(api, text)
    assert (reply.status_code, reply.json["error"]["code"]) == (503, "source_failed")


def test_a_title_is_searched_on_both_and_the_closest_comes_first(api, services):
    services.answer(ARXIV, atom_feed(atom_entry(*PEBBLES)))
    services.answer(CROSSREF, {"message": {"items": [crossref_work(*MOSS), {"DOI": "10.5555/x"}]}})

    reply = find(api, 'moss "grows" OR au:idle gradiants')

    assert found(reply) == [("Crossref", TITLES[1]), ("arXiv", TITLES[0])]
    sent = next(request.query for request in services.requests if request.place == ARXIV)
    assert sent["search_query"].startswith('ti:"moss grows or au idle gradiants" OR ti:moss')


def test_one_service_failing_leaves_the_others_results(api, services):
    services.answer(ARXIV, Reply(status=503))
    services.answer(CROSSREF, {"message": {"items": [crossref_work(*MOSS)]}})
    reply = find(api, "moss")
    assert found(reply) == [("Crossref", TITLES[1])]
    assert reply.json["problems"] == ["export.arxiv.org is busy (HTTP 503)."]


def test_a_url_that_a_user_gives_is_never_opened_or_passed_on(api, services):
    reply = find(api, f"{services.url}/private/draft.pdf")
    assert (reply.status_code, services.requests) == (422, [])


def test_nothing_is_sent_when_the_admin_has_switched_it_off(admin_api, services, configure):
    configure(POSTIL_FETCHING="off")
    replies = [find(admin_api, "moss"), admin_api.post("/sources/fetch", {"venue": "ICML 2025"})]
    assert [reply.json["error"]["code"] for reply in replies] == ["fetching_off"] * 2
    assert services.requests == []


def test_one_account_cannot_use_up_the_labs_welcome(api, services):
    services.answer(ARXIV, atom_feed(""))
    assert [find(api, "2501.00001").status_code for _ in range(31)] == [200] * 30 + [429]
