import io
import json
import re
import zipfile

import pytest

from postil.catalogue import merging
from postil.core.db import now, writing
from postil.exports import service
from tests.support.factories import (
    AccountFactory,
    ListFactory,
    MembershipFactory,
    NoteFactory,
    PaperFactory,
    TeamFactory,
)
from tests.support.jobs import run_jobs


def export(api, format="bibtex", **selection):
    reply = api.post("/exports", {"format": format, **selection})
    assert reply.status_code == 200, reply.text
    return reply


def keys(api, *papers, **selection):
    selection = selection or {"paper_ids": [paper.id for paper in papers]}
    return re.findall(r"^@\w+\{(.*),$", export(api, **selection).text, re.MULTILINE)


def pebbles(**fields):
    return PaperFactory(**{"title": "On Counting Pebbles", "authors": ["Zoë Okafor"], **fields})


def upload(api, text, target="library"):
    form = {"file": (io.BytesIO(text.encode()), "refs.bib"), "target": target, "preview": "false"}
    assert api.call("POST", "/imports", data=form).status_code == 202
    assert run_jobs()


def test_a_list_is_downloaded_in_its_order_under_its_name(api, account):
    reading_list = ListFactory(owner=account, name='Größe: "week" 1\\2')
    for position, word in [("a1", "Second"), ("a0", "First")]:
        paper = pebbles(title=word)
        api.mutate(
            "entry.add",
            list_id=reading_list.id,
            papers=[{"paper_id": paper.id, "position": position}],
        )

    reply = export(api, list_id=reading_list.id)

    assert keys(api, list_id=reading_list.id) == ["okafor2025first", "okafor2025second"]
    assert reply.headers["Content-Disposition"].endswith(
        "UTF-8''Gr%C3%B6%C3%9Fe%20week%201%202.bib"
    )


def test_a_search_is_exported_whole(api):
    for number in range(30):
        PaperFactory(venue="ICLR" if number % 6 == 0 else "ICML")
    assert len(keys(api, q="venue:ICML")) == 25


@pytest.mark.parametrize("format", service.FORMATS)
def test_each_format_serves_a_bare_paper_and_an_empty_selection(api, account, format):
    paper = PaperFactory(title=None, authors=[], venue=None, year=None, abstract="Only moss.")
    NoteFactory(author=account, paper=paper, body="Only moss.")
    content = export(api, format, paper_ids=[paper.id]).data
    if format == "markdown":
        content = zipfile.ZipFile(io.BytesIO(content)).read("Only moss.md")

    assert b"Only moss." in content
    assert b"moss" not in export(api, format, paper_ids=[]).data


def test_a_key_is_unique_and_stays_whatever_else_is_exported_or_corrected(api):
    first, second = pebbles(), pebbles()
    assert keys(api, second) == ["okafor2025counting"]
    with writing():
        second.title = "Renamed"
    assert keys(api, first) == ["okafor2025counting-a"]
    assert keys(api, first, second, first) == ["okafor2025counting-a", "okafor2025counting"]


def test_a_key_outlives_a_merge(api):
    kept, merged = pebbles(title="Final Title"), pebbles()
    merged_id = merged.id
    before = keys(api, merged)
    with writing():
        merging.merge(kept.id, merged_id, "by hand")
    assert keys(api, kept) == keys(api, paper_ids=[merged_id]) == before


def test_a_key_says_nothing_about_what_others_have_exported(api, api_for):
    keys(api_for(AccountFactory()), pebbles())
    assert keys(api, pebbles()) == ["okafor2025counting"]


def test_keys_from_ones_own_file_survive_and_are_never_given_to_another_paper(api):
    upload(
        api,
        "@misc{okafor2025counting, title = {Tides of the North}}\n"
        "@misc{DBLP:conf/a/B20, title = {Moss on Granite}}\n"
        "@misc{dblp:conf/a/b20, title = {Sand in Gears}}",
    )
    assert keys(api, pebbles()) == ["okafor2025counting-a"]
    own = keys(api, paper_ids=[row["id"] for row in api.rows("paper")])
    assert sorted(key.lower() for key in own) == [
        "dblp:conf/a/b20",
        "dblp:conf/a/b20-a",
        "okafor2025counting",
    ]


def test_importing_ones_own_key_replaces_a_made_up_one(api):
    upload(api, "Title,DOI\nTides of the North,10.5555/tides")
    [paper] = api.rows("paper")
    assert keys(api, paper_ids=[paper["id"]]) == ["tides"]
    upload(api, "@misc{Mine:1, title = {Tides of the North}, doi = {10.5555/tides}}")
    assert keys(api, paper_ids=[paper["id"]]) == ["Mine:1"]


def test_only_the_notes_that_one_may_read_are_exported_and_never_in_a_bibliography(api, account):
    paper, mate = pebbles(), AccountFactory()
    team = TeamFactory(owner__account=mate)
    MembershipFactory(space=team, account=account)
    NoteFactory(author=account, paper=paper, body="mine")
    NoteFactory(author=mate, paper=paper, space_id=team.id, body="shared")
    NoteFactory(author=mate, paper=paper, body="private")
    NoteFactory(author=mate, paper=paper, space_id=team.id, body="hidden", hidden=True)
    NoteFactory(author=account, paper=paper, body="deleted", deleted_at=now())

    annotations = json.loads(export(api, "annotations", paper_ids=[paper.id]).text)

    assert [annotation["body"][0]["value"] for annotation in annotations] == ["mine", "shared"]
    for format in ("bibtex", "ris", "csl-json", "csv"):
        assert "mine" not in export(api, format, paper_ids=[paper.id]).text


def test_what_one_may_not_see_cannot_be_exported_or_cited(api):
    secret = PaperFactory(catalogue=False)
    replies = [
        api.post("/exports", {"format": "ris", "paper_ids": [secret.id]}),
        api.post("/exports", {"format": "ris", "list_id": ListFactory().id}),
        api.get(f"/papers/{secret.id}/citation"),
    ]
    assert [reply.status_code for reply in replies] == [404] * 3


@pytest.mark.parametrize(
    "body",
    [{"format": "ris"}, {"format": "ris", "q": "", "paper_ids": []}, {"format": "doc", "q": ""}],
)
def test_a_request_must_name_one_selection_and_a_known_format(api, body):
    assert api.post("/exports", body).status_code == 422


def test_an_export_past_the_limit_is_refused_not_cut_short(api, monkeypatch):
    monkeypatch.setattr(service, "MOST_PAPERS", 2)
    PaperFactory.create_batch(3)
    reply = api.post("/exports", {"format": "ris", "q": ""})
    assert (reply.status_code, "at most 2 papers" in reply.json["error"]["message"]) == (413, True)


def test_a_citation_has_the_exports_key_and_no_abstract(api):
    paper = pebbles(url="https://a.example/p")
    assert api.get(f"/papers/{paper.id}/citation").json["text"] == (
        f"@inproceedings{{{keys(api, paper)[0]},\n"
        "  title = {On Counting Pebbles},\n"
        '  author = {Okafor, Zo{\\"e}},\n'
        "  year = {2025},\n"
        "  booktitle = {International Conference on Machine Learning},\n"
        "  url = {https://a.example/p},\n"
        "}\n"
    )
    assert api.get(f"/papers/{paper.id}/citation", format="text").json["text"].startswith("Zoë")
    assert api.get(f"/papers/{paper.id}/citation", format="ris").json["text"].startswith("TY  - ")


def test_an_export_can_be_narrowed_to_what_a_view_shows(api, account):
    reading_list = ListFactory(owner=account)
    shown, hidden = pebbles(title="Shown"), pebbles(title="Hidden")
    api.post(f"/lists/{reading_list.id}/entries", {"paper_ids": [shown.id, hidden.id]})
    api.patch(f"/lists/{reading_list.id}/entries/{shown.id}", {"remark": "Start here"})
    api.mutate("reading.tag", paper_id=shown.id, add_tags=["hunch"])
    wanted = NoteFactory(author=account, paper=shown, body="Wanted")
    NoteFactory(author=account, paper=shown, body="Unwanted")
    strangers = NoteFactory(paper=shown, body="Not mine")

    reply = export(
        api,
        "markdown",
        list_id=reading_list.id,
        paper_ids=[shown.id],
        note_ids=[wanted.id, strangers.id],
        tags_and_status=False,
    )

    archive = zipfile.ZipFile(io.BytesIO(reply.data))
    [page] = [archive.read(name).decode() for name in archive.namelist()]
    words = ["Start here", "Wanted", "Unwanted", "Not mine", "hunch", "to_read"]
    assert [word for word in words if word in page] == ["Start here", "Wanted"]
