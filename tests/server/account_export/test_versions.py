"""A paper leaves and arrives whole: every version, identifier and citation key."""

import json

import pytest

from tests.support.account_export import data_in, export
from tests.support.factories import AccountFactory
from tests.support.papers import (
    FLOCKS,
    catalogue,
    counts,
    flocks,
    import_file,
    json_lines,
    save,
    write_note,
)

PREPRINT = {
    "title": "Wisdom of Drowsy Crowds",
    "abstract": "Small networks that doze off can still be trusted as a group. We prove a bound on "
    "what their naps cost, and try it out on recordings of starlings at dusk.",
    "venue": "arXiv",
    "year": 2024,
}
ARXIV = "https://arxiv.org/abs/2401.00001"


@pytest.fixture(params=[ARXIV, "https://example.org/drowsy"], ids=["published", "private"])
def paper_id(request, api):
    """A preprint and its retitled conference version, with a highlight on the preprint."""
    poster = "https://icml.cc/virtual/2025/poster/1"
    catalogue(flocks(**PREPRINT, url=request.param, citation_key="drowsy24", links=[poster]))
    (paper,) = catalogue(flocks(url=poster, citation_key="flocks25", csl={"page": "1-9"}))
    quote = {"exact": "starlings", "prefix": "recordings of ", "suffix": " at dusk"}
    write_note(api, paper.id, quote=quote, colour="pink")
    assert len(shown(api)["appearances"]) == 2
    return paper.id


def shown(api):
    """The account's one paper as its devices get it, but for what the server assigns."""
    (paper,) = api.rows("paper")
    paper["appearances"] = [one | {"id": None} for one in paper["appearances"]]
    return paper | dict.fromkeys(("id", "aliases", "catalogue", "rank", "citation_key"))


def key_of(api):
    return json.loads(export(api).splitlines()[1])["citation_key"]


def test_a_paper_arrives_as_it_left(paper_id, api, newcomer):
    save(api, FLOCKS, url="https://blog.example/flocks")
    import_file(api, json_lines(FLOCKS | {"citation_key": "mine"}))
    file, before = export(api), shown(api)

    api = newcomer()
    preview = import_file(api, file, preview="true")
    assert import_file(api, file) == preview

    assert shown(api) == before
    assert data_in(export(api)) == data_in(file)
    assert json.loads(file.splitlines()[1])["other_keys"] == ["drowsy24", "flocks25"]
    assert key_of(api) == "mine"
    assert counts(import_file(api, file)) == (0, 0, 1, 0)


@pytest.mark.parametrize("field", ["title", "abstract"])
def test_the_page_of_another_version_still_leads_to_its_highlight(paper_id, api, newcomer, field):
    file = export(api)
    api = newcomer()
    import_file(api, file)

    probe = {field: PREPRINT[field], "authors": FLOCKS["authors"]}
    (paper,) = api.post("/papers/recognise", {"probes": [probe]}).json["papers"]
    (note,) = api.get(f"/notes?paper_id={paper['id']}").json["notes"]
    assert note["quote"]["exact"] in PREPRINT["abstract"]


def test_saving_the_paper_again_keeps_its_versions(paper_id, api, newcomer):
    file = export(api)
    api = newcomer()
    import_file(api, file)

    save(api, FLOCKS, url=ARXIV, pdf_url="https://arxiv.org/pdf/2401.00001")

    assert shown(api)["pdf_url"] == "https://arxiv.org/pdf/2401.00001"
    assert [one["title"] for one in shown(api)["appearances"]] == [
        FLOCKS["title"],
        PREPRINT["title"],
    ]


def test_a_copy_that_was_here_gains_the_versions_and_keeps_its_key(paper_id, api, newcomer):
    file = export(api)
    api = newcomer()
    import_file(api, json_lines(FLOCKS | PREPRINT | {"citation_key": "here"}))

    assert counts(import_file(api, file)) == (0, 1, 0, 0)
    assert [one["venue"] for one in shown(api)["appearances"]] == ["ICML", "arXiv"]
    assert key_of(api) == "here"


def test_a_catalogue_paper_is_found_by_any_version_and_left_alone(paper_id, api, newcomer, api_for):
    file = export(api)
    api = newcomer()
    (known,) = catalogue(flocks(**PREPRINT))
    stranger = api_for(AccountFactory())
    before = stranger.get(f"/papers/{known.id}").json

    import_file(api, file)

    assert stranger.get(f"/papers/{known.id}").json == before
    assert api.get(f"/papers/{paper_id}").json["id"] == known.id
    assert "conference:icml.cc/2025/1" in shown(api)["identifiers"]


def test_undoing_its_merge_into_the_catalogue_brings_the_versions_back(
    paper_id, api, newcomer, api_for
):
    file, before = export(api), shown(api)
    api = newcomer()
    import_file(api, file)
    (known,) = catalogue(flocks())

    admin = api_for(AccountFactory(admin=True))
    (merge,) = admin.get(f"/admin/merges?paper_id={known.id}").json["merges"]
    admin.post(f"/admin/merges/{merge['id']}/undo")

    assert shown(api) == before


def test_a_correction_travels_with_what_it_struck_out(api, admin_api, newcomer):
    (paper,) = catalogue(flocks(links=["10.1000/wrong"]))
    changes = {"year": 2023, "abstract": None, "identifiers": ["10.1000/right"]}
    admin_api.call("PATCH", f"/admin/papers/{paper.id}", json=changes)
    write_note(api, paper.id)
    file, before = export(api), shown(api)

    api = newcomer()
    import_file(api, file)

    assert shown(api) == before
    assert (before["year"], before["identifiers"]) == (2023, ["doi:10.1000/right"])


def test_an_edit_travels_with_the_way_back(api, newcomer):
    api.patch(f"/papers/{save(api, FLOCKS)}", {"changes": {"title": "Drowsy Flocks"}})
    api.mutate("reading.set", paper_id=api.rows("paper")[0]["id"], status="read")
    file = export(api)

    api = newcomer()
    import_file(api, file)

    assert (shown(api)["title"], shown(api)["original"]["title"]) == (
        "Drowsy Flocks",
        FLOCKS["title"],
    )


def test_two_papers_that_an_admin_told_apart_stay_two(api, admin_api, newcomer):
    catalogue(flocks())
    catalogue(flocks(venue="JMLR", year=2026))
    (merge,) = admin_api.get("/admin/merges").json["merges"]
    admin_api.post(f"/admin/merges/{merge['id']}/undo")
    for paper in (merge["kept"], merge["merged"]):
        write_note(api, paper["id"])
    file = export(api)

    api = newcomer()
    import_file(api, file)

    assert sorted(paper["venue"] for paper in api.rows("paper")) == ["ICML", "JMLR"]


def test_a_private_link_of_a_published_papers_version_reaches_no_stranger(api, newcomer, api_for):
    catalogue(flocks(**PREPRINT, url="https://drive.example/secret", links=[ARXIV]))
    write_note(api, catalogue(flocks(links=[ARXIV], csl={"note": "secret"}))[0].id)
    file = export(api)
    api = newcomer()
    import_file(api, file)

    stranger = api_for(AccountFactory())
    save(stranger, {"url": ARXIV})

    assert "url:drive.example/secret" in shown(api)["identifiers"]
    assert shown(stranger)["title"] is None
    assert b"secret" not in export(stranger)
