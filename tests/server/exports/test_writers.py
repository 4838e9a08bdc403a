import csv
import dataclasses
import io
import json
import zipfile
from datetime import UTC, datetime

import pytest
import rispy
import yaml
from hypothesis import given, settings
from hypothesis import strategies as st

from postil.exports.annotations import write_annotations
from postil.exports.bibtex import write_bibtex
from postil.exports.csl import write_csl
from postil.exports.item import ExportedNote, Item
from postil.exports.markdown import page, write_vault
from postil.exports.reference import write_reference
from postil.exports.ris import write_ris
from postil.exports.spreadsheet import write_csv
from postil.records.identifiers import identify
from postil.records.record import NoteRecord, PaperRecord

WRITERS = [write_bibtex, write_ris, write_csl, write_csv]
DAY = datetime(2025, 7, 14, 9, tzinfo=UTC)
QUOTE = {"exact": "90% of them", "prefix": "count ", "suffix": " at"}
PAPER = PaperRecord(
    title=r"NeRF & $\alpha$-Pebbles: Größe, Ångström and 卵石 #1",
    authors=["Zoë Okafor", "Jan van der Meer", "Li Wei Jr.", "Mausam"],
    abstract="We count 90% of them at <anonymized>, for $O(n^2)$ {sets} of ~5 a_b.",
    venue="ICML",
    year=2025,
    url="https://a.example/p_1?a=1&b=%20",
    links=["arxiv:2501.11120", "doi:10.5555/a_b"],
    csl={"page": "1-9"},
)
NOTES = [
    ExportedNote("n1", "Why <b>$a<b$</b>?", "ada", DAY, DAY, "Lab", None, ["to ask"], QUOTE),
    ExportedNote("n2", "Mine", "li", DAY, DAY),
    ExportedNote("n3", "Because.", "li", DAY, DAY, "Lab", "n1"),
]
ITEM = Item("okafor:25", PAPER, status="read", tags=["moss", "low tide"], notes=NOTES)


def titled(title, key="k"):
    return Item(key, PaperRecord(title=title))


@pytest.mark.parametrize("write", WRITERS)
def test_an_export_imports_again_as_the_same_paper(read_back, write):
    [record] = read_back(write([ITEM]))
    for name in ("title", "authors", "abstract", "venue", "year", "url"):
        assert getattr(record, name) == getattr(PAPER, name)
    assert set(map(identify, record.links)) == set(PAPER.links)
    assert (record.citation_key, record.tags, record.notes) == (ITEM.key, ITEM.tags, [])
    assert record.csl["page"] == "1-9"


@pytest.mark.parametrize("write", WRITERS)
@settings(max_examples=50)
@given(
    pieces=st.lists(st.sampled_from([*"{}\"',;@=%&#_~^$é\n ", "\nER  - \n", "\n@a{"]), max_size=12)
)
def test_no_title_can_break_out_of_its_field(read_back, write, pieces):
    title = f"a{''.join(pieces)}z".replace("''", "'x'")
    first, second = read_back(write([titled(title), titled("Next", "k2")]))
    assert (first.title, second.title) == (" ".join(title.split()), "Next")


def test_another_ris_reader_understands_the_export():
    [reference] = rispy.loads(write_ris([ITEM]))
    assert (reference["type_of_reference"], reference["title"]) == ("CPAPER", PAPER.title)
    assert reference["authors"] == ["Okafor, Zoë", "van der Meer, Jan", "Wei, Li, Jr.", "Mausam"]


@pytest.mark.parametrize("title", ["=1+1", "+1", "-1 Moss", "@SUM(A1)", "\t=1", "'=1"])
def test_a_formula_stays_text_in_a_spreadsheet_and_comes_back_unguarded(read_back, title):
    content = write_csv([titled(title)])
    [row] = csv.DictReader(io.StringIO(content))
    assert row["Title"] == f"'{title.strip()}"
    assert read_back(content)[0].title == title.strip()


def test_a_markdown_page_has_front_matter_highlights_and_threads():
    _, front_matter, body = page(ITEM).split("---\n", 2)
    properties = yaml.safe_load(front_matter)

    assert (properties["title"], properties["authors"]) == (PAPER.title, PAPER.authors)
    assert (properties["arxiv"], properties["tags"]) == ("2501.11120", ["moss", "low-tide"])
    assert "at &lt;anonymized>, for $O(n^2)$" in body
    assert body.partition("## Notes\n\n")[2] == (
        "> [!quote]\n> 90% of them\n\nWhy &lt;b>$a<b$&lt;/b>?\n\n"
        "— ada in Lab, 2025-07-14 #to-ask\n\n"
        "> [!note] Reply\n> Because.\n>\n> — li in Lab, 2025-07-14\n\n"
        "---\n\nMine\n\n— li, 2025-07-14\n"
    )


def test_a_markdown_page_imports_again_with_its_notes_as_one(read_back):
    [record] = read_back(page(ITEM))
    assert (record.title, record.abstract) == (PAPER.title, PAPER.abstract)
    assert record.citation_key == ITEM.key
    assert "Because." in record.notes[0].body


def test_each_paper_gets_a_file_whose_name_is_safe_and_its_own():
    titles = {"a:1": "Moss?", "a/1": "moss", "b": "../../.etc", "c": "CON", "d": "卵" * 99}
    vault = write_vault([titled(title, key) for key, title in titles.items()])
    assert zipfile.ZipFile(io.BytesIO(vault)).namelist() == [
        "Moss (a 1).md",
        "moss (a 1) 2.md",
        "etc.md",
        "_CON.md",
        f"{'卵' * 33}.md",
    ]


def test_notes_leave_as_web_annotations_and_come_back_whole(read_back):
    content = write_annotations([ITEM])
    first, _, reply = json.loads(content)
    record = read_back(content)[0]

    assert first["@context"] == "http://www.w3.org/ns/anno.jsonld"
    assert first["created"] == "2025-07-14T09:00:00Z"
    assert (reply["motivation"], reply["target"][1]) == ("replying", first["id"])
    assert (record.url, record.title) == (PAPER.url, PAPER.title)
    assert record.notes == [NoteRecord(NOTES[0].body, ["to ask"], QUOTE, DAY, DAY, first["id"])]


def test_a_reference_in_text_reads_as_one_would_write_it():
    paper = dataclasses.replace(PAPER, title="Why Moss?", authors=PAPER.authors[:3])
    assert write_reference(Item("k", paper)) == (
        "Zoë Okafor, Jan van der Meer and Li Wei Jr. Why Moss? International Conference on Machine"
        " Learning, pp. 1–9, 2025. https://doi.org/10.5555/a_b"
    )
