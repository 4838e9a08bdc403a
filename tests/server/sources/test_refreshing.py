from tests.support.factories import AccountFactory
from tests.support.format_samples import PAPERS, TITLES, atom_entry, atom_feed, crossref_work
from tests.support.papers import save

PEBBLES, MOSS = PAPERS


def test_a_refresh_outranks_a_file_but_not_an_edit_and_can_be_undone(api, api_for, services):
    services.answer("api.crossref.org/works/10.5555%2Fmoss.2", {"message": crossref_work(*MOSS)})
    stranger = api_for(AccountFactory())
    claim = {"title": "Mos", "year": 1900, "links": ["10.5555/moss.2"]}
    path = f"/papers/{save(api, claim)}"
    save(stranger, claim)
    api.patch(path, {"changes": {"volume": "99"}})

    paper = api.post(f"{path}/refresh", {}).json

    assert (paper["title"], paper["csl"]["volume"], paper["refreshed"]) == (TITLES[1], "99", True)
    assert stranger.get(path).json["title"] == "Mos"
    assert api.patch(path, {"undo_refresh": True}).json["year"] == 1900


def test_a_preprint_is_refreshed_from_arxiv_and_an_unknown_one_says_so(api, services):
    path = f"/papers/{save(api, {'links': ['arxiv:2501.00001']})}/refresh"
    services.answer("export.arxiv.org/api/query", atom_feed(""))
    assert "arxiv:2501.00001" in api.post(path, {}).json["error"]["message"]

    services.answer("export.arxiv.org/api/query", atom_feed(atom_entry(*PEBBLES)))
    assert api.post(path, {}).json["title"] == TITLES[0]
