import json
from datetime import UTC, datetime

import pytest

from postil.records.record import NoteRecord

PAGE = "https://a.example/page"
QUOTE = {"exact": "low tide", "prefix": "made at ", "suffix": ", removes"}
SELECTOR = {"type": "TextQuoteSelector", **QUOTE}
MADE, CHANGED = datetime(2020, 1, 2, 3, tzinfo=UTC), datetime(2021, 1, 1, tzinfo=UTC)


def annotation(**parts):
    return json.dumps({"type": "Annotation", "target": PAGE, **parts})


def test_a_hypothesis_annotation_keeps_its_quote_tags_and_dates(read_one):
    row = {
        "id": "h1",
        "uri": "urn:x-pdf:0123",
        "document": {"title": ["Tides"], "link": [{"href": "file:///a.pdf"}, {"href": PAGE}]},
        "text": "Why *low*?",
        "tags": ["ask"],
        "created": "2020-01-02T04:00:00+01:00",
        "updated": "2021-01-01T00:00:00Z",
        "target": [{"selector": [{"type": "TextPositionSelector", "start": 1}, SELECTOR]}],
    }
    record = read_one(json.dumps({"export_userid": "acct:ada", "annotations": [row]}))
    assert (record.title, record.url, record.is_annotation) == ("Tides", PAGE, True)
    assert record.notes == [NoteRecord("Why *low*?", ["ask"], QUOTE, MADE, CHANGED, "h1")]


def test_a_web_annotation_keeps_its_quote_tags_and_dates(read_one):
    record = read_one(
        annotation(
            id="urn:a:1",
            created="2020-01-02T03:00:00Z",
            modified="2021-01-01T00:00:00Z",
            body=[{"value": "ask", "purpose": "tagging"}, {"value": "Why?"}],
            target={"source": PAGE, "selector": {"type": "CssSelector", "refinedBy": SELECTOR}},
        )
    )
    assert record.url == PAGE
    assert record.notes == [NoteRecord("Why?", ["ask"], QUOTE, MADE, CHANGED, "urn:a:1")]


@pytest.mark.parametrize(
    ("parts", "body"),
    [
        ({"bodyValue": "Plain"}, "Plain"),
        ({"body": "https://b.example/post"}, "https://b.example/post"),
        ({"body": {"value": "<p>So <em>so</em></p>", "format": "text/html"}}, "So *so*"),
        ({"body": {"type": "Choice", "items": [{"value": "Yes"}, {"value": "Ja"}]}}, "Yes"),
        ({"target": [PAGE, "https://b.example/2"]}, "Also on: https://b.example/2"),
    ],
)
def test_every_kind_of_body_becomes_the_notes_text(read_one, parts, body):
    assert [note.body for note in read_one(annotation(**parts)).notes] == [body]


def test_a_collection_is_opened_and_a_local_target_is_named(read):
    items = [json.loads(annotation()), json.loads(annotation(target="file:///a.pdf"))]
    collection = {"id": PAGE, "type": "AnnotationCollection", "first": {"items": items}}
    bookmark, local = read(json.dumps(collection))
    assert (bookmark.url, bookmark.notes) == (PAGE, [])
    assert "not a web address" in local.reason
