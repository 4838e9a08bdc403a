"""What is read off a PDF's pages: its first page, its running text and its reference list."""

import io
import json
import tempfile
import textwrap
from pathlib import Path

import pypdfium2 as pdfium
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from postil.files.pdf.parse import parse
from tests.support.data import real_data
from tests.support.pdfs import ABSTRACT, TITLE, paper_pdf, paragraph, pdf_of

WORDS = ["pebble", "storm", "tide", "granite", "of", "the", "limpets", "rolling", "shingle", "and"]
NAMES = ["Anning", "Bagnold", "Lehmann", "Tharp", "Wegener"]
ENTRIES = st.builds(
    lambda names, words, year: f"{', '.join(names)}. On {' '.join(words)}. Shore, {year}.",
    st.lists(st.sampled_from(NAMES), min_size=2, max_size=5),
    st.lists(st.sampled_from(WORDS), min_size=6, max_size=14),
    st.integers(1950, 2025),
)


def parsed(content):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "paper.pdf")
        path.write_bytes(content)
        return parse(path)


def in_columns(rows, columns, rows_a_column=30):
    """Pages of (indent, size, text) rows, under a running head and over a page number."""
    pages = []
    for place, (indent, size, text) in enumerate(rows):
        column, row = divmod(place, rows_a_column)
        if not row and not column % columns:
            pages.append([(250, 760, 9, "Author and Builder"), (300, 40, 9, str(len(pages) + 1))])
        pages[-1].append((50 + 280 * (column % columns) + indent, 700 - 12 * row, size, text))
    return pages


@settings(max_examples=40, deadline=None, derandomize=True)
@given(
    st.lists(ENTRIES, min_size=3, max_size=25),
    st.sampled_from(["[{}] ", "{}. ", ""]),
    st.sampled_from([1, 2]),
    st.integers(0, 29),
)
def test_a_reference_list_is_cut_into_its_entries_in_any_style(entries, label, columns, start):
    rows = [(0, 9, "The tide went out again.")] * (120 + start) + [(0, 12, "References")]
    for number, entry in enumerate(entries, 1):
        first, *others = textwrap.wrap(label.format(number) + entry, 42)
        rows += [(0, 9, first), *((12, 9, line) for line in others)]
    rows += [(0, 9, ""), (0, 12, "Appendix A"), (0, 9, "We counted again in 2024.")]

    found = parsed(pdf_of(*in_columns(rows, columns))).references

    labels = [str(number) if label else None for number in range(1, len(entries) + 1)]
    assert [(one.label, one.text) for one in found] == list(zip(labels, entries, strict=True))


def test_an_entry_with_hundreds_of_names_keeps_its_title():
    entry = f"[1] {', '.join(NAMES * 60)}. {TITLE}. Shore, 2020."

    (found,) = parsed(paper_pdf(pages=[f"References\n{entry}"])).references

    assert found.text.startswith("Anning, Bagnold")
    assert (found.text.endswith(f"{TITLE}. Shore, 2020."), len(found.text) < 1210) == (True, True)


def test_an_abstract_goes_on_after_a_formula_in_small_type():
    rows = [(72, 560, 10, "Abstract: A pebble moves"), (400, 556, 5, "1/2"), (72, 544, 10, "far.")]

    found = parsed(pdf_of(paragraph(TITLE, size=17) + rows)).first_page

    assert found.abstract == "A pebble moves 1/2 far."


def test_a_page_has_no_running_head_and_keeps_only_the_hyphens_of_compounds():
    lines = ["A well-known beach is wind-", "swept, and a well-", "known storm is wind-swept too."]
    lines += ["Pebbles are car-", "ried away."]
    rows = [(0, 9, line) for line in lines] + [(0, 9, "More")] * 80

    first = parsed(pdf_of(*in_columns(rows, 1))).pages[0]

    assert " ".join(first.split()).removesuffix(" More" * 25) == (
        "A well-known beach is wind-swept, and a well-known storm is wind-swept too. "
        "Pebbles are carried away."
    )


@pytest.mark.parametrize(
    ("heading", "title"),
    [
        (paragraph(TITLE + "*", size=17, width=25), TITLE),
        (paragraph("COUNTING PEBBLES ON WINDY BEACHES", size=17), TITLE),
        ([(72, 750, 20, "Journal of Shingle"), (72, 700, 14, TITLE)], TITLE),
        ([(72, 700, 17, "Pebbles:"), (72, 682, 13, "A Census")], "Pebbles: A Census"),
        ([(72, 700, 17, "Pebbles"), (72, 682, 13, "Life in a Storm")], "Pebbles: Life in a Storm"),
    ],
    ids=["two lines and a mark", "capitals", "under a banner", "a colon", "a subtitle"],
)
def test_the_first_page_gives_a_record(heading, title):
    byline = paragraph("Ada Author and Ludwig van Builder\nUniversity of Shingle", 640, size=11)

    found = parsed(pdf_of(heading + byline + paragraph(f"Abstract\n{ABSTRACT}", 580))).first_page

    assert (found.title, found.abstract) == (title, ABSTRACT)
    assert found.authors == ["Ada Author", "Ludwig van Builder"]


def with_drawing_inside(page, drawing):
    """The second is drawn within the first, as a figure is."""
    document = pdfium.PdfDocument(pdf_of(page))
    inner = pdfium.PdfDocument(pdf_of(drawing))
    outer, saved = document[0], io.BytesIO()
    outer.insert_obj(inner.page_as_xobject(0, document).as_pageobject())
    outer.gen_content()
    document.save(saved)
    return saved.getvalue()


def test_neither_a_figure_nor_a_librarys_stamp_gives_the_title():
    page = paragraph(TITLE, size=17) + paragraph(f"Abstract: {ABSTRACT}", 400)
    figure, stamp = paragraph("Large Rolling Stones", 600, size=24), paragraph("Our copy", 20)

    assert parsed(with_drawing_inside(page, figure)).first_page.title == TITLE
    assert parsed(with_drawing_inside(stamp, page)).first_page.title == TITLE


SCRAPS = ["References", "Abstract", "[1] A", "1. A", "2", "Figure 1: a", "¨", "*", "a-", "A B"]
SCRAPS += ["ada@example.org", "Appendix", "Shore, 2020.", "THE", ":", "journal homepage", " "]
LINES = st.tuples(
    st.sampled_from([-50, 72, 84, 320]),
    st.integers(50, 60).map(lambda row: row * 12),
    st.sampled_from([0, 9, 9, 17]),
    st.sampled_from(SCRAPS),
    st.booleans(),
)


@settings(max_examples=200, deadline=None, derandomize=True)
@given(st.lists(st.lists(LINES, max_size=12), min_size=1, max_size=3))
def test_no_layout_keeps_a_file_from_being_read(pages):
    assert len(parsed(pdf_of(*pages)).pages) == len(pages)


def test_a_file_keeps_a_bounded_share_of_its_text_on_each_page(monkeypatch):
    monkeypatch.setattr("postil.files.pdf.lines.FILE_CHARACTERS", 40)

    assert parsed(paper_pdf(pages=[ABSTRACT])).pages == [
        "Counting Pebbles on",
        "We count the pebbles",
    ]


@pytest.mark.parametrize("name", ["v286-bengio25a", "v291-li25c", "v305-hassidof25a"])
def test_real_first_pages_give_their_records_titles(name):
    records = map(json.loads, real_data("pdfs/records.jsonl").read_text("utf-8").splitlines())
    (record,) = (one for one in records if name in one["sample"])

    found = parse(real_data(f"pdfs/{record['sample']}")).first_page

    assert (found.title, len(found.authors)) == (record["title"], len(record["authors"]))
