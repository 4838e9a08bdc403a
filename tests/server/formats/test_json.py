import json

import pytest

from postil.records.record import PaperRecord


def titles(records):
    return [record.title if isinstance(record, PaperRecord) else record.where for record in records]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('{"title": "A"}\n{"title": "B\n\n7\n{"title": "C"}', ["A", "line 2", "line 4", "C"]),
        ('{"title": \n{"title": "B"}\n{"title": "C"}', ["line 1", "B", "C"]),
        ('[{"title": "A"},\n{"title" "B"},\n{"title": "C"}]', ["A", "line 2", "C"]),
        ('{"notes": [{"title": "A"},\n{"title": ?},\n{"title": "C"}]}', ["A", "line 2", "C"]),
        ('[{"title": "A"},\n{"title": "B', ["A", "line 2"]),
        ('[{"title": "A"}, {"year": 2020}]', ["A", "record 2 (line 1)"]),
        ('```json\n// mine\n[{"title": "A // B",}, // first\n]\n```', ["A // B"]),
        ('{\n"title": "A",\n"score": NaN\n}\n{\n"Title": "B"\n}', ["A", "B"]),
        ('{"title": "Spring", "papers": [{"title": "A"}]}', ["A"]),
        ("[]", []),
    ],
)
def test_each_sound_record_is_read_and_each_other_is_named(read, text, expected):
    assert titles(read(text)) == expected


@pytest.mark.parametrize("wrap", [list, lambda rows: {"count": 1, "results": rows}, None])
def test_a_document_longer_than_any_record_is_streamed(open_file, wrap):
    rows = [{"title": f"Paper {number}", "abstract": "moss " * 4000} for number in range(400)]
    reading = open_file(json.dumps(wrap(rows) if wrap else dict(enumerate(rows))))
    assert reading.progress() < 0.8
    assert titles(reading.records) == [row["title"] for row in rows]


def test_a_flat_record_gives_its_ids_and_keeps_its_text(read_one):
    row = {"title": "A <b>", "abstract": "a &amp; b\nc", "year": "2025", "url": "javascript:x"}
    record = read_one(json.dumps(row | {"doi": None, "arxiv_id": "2501.11120", "pmid": 7}))
    assert (record.title, record.abstract, record.year) == ("A <b>", "a &amp; b\nc", 2025)
    assert (record.url, record.links) == (None, ["arxiv:2501.11120", "pmid:7"])


def test_jats_is_taken_out_and_a_literal_tag_is_not(read_one):
    formula = "<jats:tex-math>$$n^2$$</jats:tex-math><mml:math><mml:mi>n</mml:mi></mml:math>"
    abstract = (
        "<jats:title>Abstract</jats:title><jats:p>CO<jats:sub>2</jats:sub> &lt; "
        f"<jats:inline-formula>{formula}</jats:inline-formula>.</jats:p>"
        "<jats:p>At <anonymized> &amp; &lt;i&gt;.</jats:p>"
    )
    work = {"DOI": "10.5555/a", "title": ["<i>Moss</i>"], "subtitle": ["A Study"]}
    record = read_one(json.dumps(work | {"abstract": abstract, "issued": {"date-parts": [[2020]]}}))
    assert (record.title, record.year) == ("Moss: A Study", 2020)
    assert record.abstract == "CO2 < $n^2$.\n\nAt <anonymized> & <i>."


@pytest.mark.parametrize(
    ("note", "venue"),
    [
        ({"invitation": "ICLR.cc/2020/Conference/-/Blind_Submission"}, "ICLR"),
        (
            {"content": {"venueid": "ICLR.cc/2020/Conference/Rejected_Submission"}},
            "Submitted to ICLR",
        ),
        ({"content": {"venueid": {"value": "ICML.cc/2020/Workshop/Moss"}}}, "ICML Workshop Moss"),
    ],
)
def test_an_openreview_note_says_where_it_stands(read_one, note, venue):
    content = {
        "title": "T",
        "pdf": "/pdf/a.pdf",
        "authors": ["Anonymous"],
        **note.get("content", {}),
    }
    record = read_one(json.dumps({"abcde": {**note, "id": "abcde", "content": content}}))
    assert (record.venue, record.year, record.authors) == (venue, 2020, [])
    assert record.url == "https://openreview.net/forum?id=abcde"
    assert record.pdf_url == "https://openreview.net/pdf/a.pdf"


def test_a_review_is_not_a_paper(read):
    [review] = read(json.dumps({"id": "r", "forum": "p", "content": {"title": "Weak accept"}}))
    assert "review" in review.reason


def test_paper_copilot_gives_the_venue_by_its_link_or_else_by_the_files_name(read):
    poster = {"title": "A", "status": "Poster", "site": "https://icml.cc/virtual/2025/poster/1"}
    rejected = {"title": "B", "status": "Reject", "site": "https://openreview.net/forum?id=abcde"}
    records = read(json.dumps([poster, rejected]), "iclr2018.json")
    assert [(r.venue, r.year) for r in records] == [("ICML", 2025), ("Submitted to ICLR", 2018)]


def test_zoteros_json_brings_its_tags_and_notes_and_makes_no_editor_an_author(read_one):
    record = read_one(
        '{"items": [{"title": "Moss", "tags": [{"tag": "shore"}], "notes": [{"note": "<p>Hm</p>"}],'
        '"creators": [{"name": "Ada Okafor", "creatorType": "author"},'
        '{"name": "Li Wei", "creatorType": "editor"}]}]}'
    )
    assert (record.authors, record.tags) == (["Ada Okafor"], ["shore"])
    assert [note.body for note in record.notes] == ["Hm"]


def test_a_paper_may_have_the_field_names_of_an_account_export(read_one):
    assert read_one('{"kind": "oral", "paper_id": 7, "title": "Moss"}').title == "Moss"
