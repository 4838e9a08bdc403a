"""An exported quote says where it came from."""

import json
from datetime import UTC, datetime

import pytest

from postil.exports.annotations import write_annotations
from postil.exports.item import ExportedNote, Item
from postil.exports.markdown import page
from postil.exports.text_fragment import link_to_quote
from postil.records.record import PaperRecord
from tests.support.data import ROOT

CASES = json.loads((ROOT / "tests/fixtures/text-fragments.json").read_text("utf-8"))
QUOTE = {"exact": "the proof has a gap", "prefix": "", "suffix": ""}
REVIEW = {"type": "web", "url": "https://www.forum.example/a(1)?id=2", "title": "Review [by]\n<x>"}


def item(source):
    day = datetime(2025, 1, 2, tzinfo=UTC)
    note = ExportedNote("n", "", "ada", day, day, quote=QUOTE, source=source)
    return Item("key", PaperRecord(title="Tides"), notes=[note])


@pytest.mark.parametrize(("prefix", "exact", "suffix", "text"), CASES)
def test_a_link_is_the_same_as_the_clients(prefix, exact, suffix, text):
    link = link_to_quote("https://a.example/", {"prefix": prefix, "exact": exact, "suffix": suffix})
    assert link == f"https://a.example/{text and f'#:~:text={text}'}"


@pytest.mark.parametrize(
    ("source", "title"),
    [
        (None, ""),
        ({"type": "abstract"}, " Abstract"),
        ({"type": "pdf", "page": 3}, " PDF, page 3"),
        (
            REVIEW,
            r" [forum.example · Review \[by\] · \<x>]"
            "(https://www.forum.example/a%281%29?id=2#:~:text=the%20proof%20has%20a%20gap)",
        ),
    ],
)
def test_markdown_names_the_source_above_the_quote(source, title):
    assert f"> [!quote]{title}\n> the proof has a gap\n" in page(item(source))


def test_an_annotation_has_the_address_or_the_page():
    on_web, in_pdf = json.loads(write_annotations([item(REVIEW), item({"type": "pdf", "page": 3})]))
    assert on_web["target"]["scope"] == REVIEW["url"]
    quote, fragment = in_pdf["target"]["selector"]
    assert (quote["exact"], fragment["value"]) == (QUOTE["exact"], "page=3")
