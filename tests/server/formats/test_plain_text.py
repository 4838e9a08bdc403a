import textwrap

import pytest

from tests.support.format_samples import ABSTRACTS, TITLES

FIRST, SECOND = ABSTRACTS


@pytest.mark.parametrize(
    ("heading", "venue", "year"),
    [
        ("ICML 2025 Papers", "ICML", 2025),
        ("ICML 2025 论文列表", "ICML", 2025),
        ("# Accepted papers at neurips2024", "NeurIPS", 2024),
        ("SHORE'23 abstracts\n=====", "SHORE", 2023),
        ("International Conference on Learning Representations 2020", "ICLR", 2020),
        ("My reading list", None, None),
        ("Things for Tuesday", None, None),
    ],
)
def test_a_heading_gives_the_venue_and_year_and_is_no_paper(read, heading, venue, year):
    records = read(f"{heading}\n\n{FIRST}\n\n{SECOND}\n")
    found = [(record.title, record.abstract, record.venue, record.year) for record in records]
    assert found == [(None, FIRST, venue, year), (None, SECOND, venue, year)]


def test_each_heading_holds_until_the_next(read):
    records = read(f"ICML 2025\n{FIRST}\n\nICLR 2024\n{SECOND}")
    assert [(record.venue, record.year) for record in records] == [("ICML", 2025), ("ICLR", 2024)]


@pytest.mark.parametrize("width", range(30, 130, 7))
def test_hard_wrapped_paragraphs_are_joined(read, width):
    abstracts = [f"{FIRST} Two steps: 1) count; 2) rest. Code link: https://a.example/b", SECOND]
    text = "\n\n".join(textwrap.fill(abstract, width) for abstract in ["ICML 2025", *abstracts])
    assert [record.abstract for record in read(text)] == abstracts


def test_a_line_broken_after_a_hyphen_is_joined_without_a_space(read_one):
    assert "A well-known tally" in read_one(f"{FIRST} A well-\nknown tally agrees.").abstract


def test_abstracts_may_stand_one_to_a_line(read):
    assert len(read(f"{FIRST} {FIRST}\n{SECOND} {SECOND}\n")) == 2


@pytest.mark.parametrize(
    "layout",
    [
        "{}\n\n{}\n\n",
        "{}\n{}\n\n",
        "**1. {}**\n\nAbstract\n\n{}\n\n---\n",
        "### {}\nAda Okafor, Li Wei\n\n> {}\n\n",
        "Title: {}\nAbstract: {}\n",
    ],
)
def test_a_short_line_above_an_abstract_is_its_title(read, layout):
    records = read("".join(map(layout.format, TITLES, ABSTRACTS)))
    assert [(record.title, record.abstract) for record in records] == list(
        zip(TITLES, ABSTRACTS, strict=True)
    )


def test_a_title_with_a_year_in_it_is_not_a_venue(read_one):
    record = read_one(f"The Pebble 2012 Challenge Revisited\n\n{FIRST}\n\nhttps://a.example/p")
    assert (record.title, record.year) == ("The Pebble 2012 Challenge Revisited", None)
    assert record.url == "https://a.example/p"


def test_markup_in_an_abstract_is_kept_as_it_came(read_one):
    abstract = rf"**Moss** is $O(n^2)$, \emph{{roughly}}; see <anonymized>. {SECOND}"
    assert read_one(abstract).abstract == abstract


def test_a_list_of_links_and_ids_gives_a_record_a_line(read):
    *records, junk = read(
        "https://arxiv.org/abs/2501.11120\narXiv: 2501.00001\n- 10.5555/moss.2\n"
        "- [Counting Pebbles](https://a.example/p)\n- nonsense\n"
    )
    assert [(record.title, record.url, record.links) for record in records] == [
        (None, "https://arxiv.org/abs/2501.11120", []),
        (None, None, ["arXiv:2501.00001"]),
        (None, None, ["10.5555/moss.2"]),
        ("Counting Pebbles", "https://a.example/p", []),
    ]
    assert (junk.where, junk.reason) == ("line 5", "“nonsense” is not a URL, an id or a title")


def test_a_stray_remark_is_named_and_not_made_a_paper(read):
    paper, remark = read(f"---\ntitle: Spring\n---\n{FIRST}\n\nThat is all.")
    assert (paper.title, paper.abstract) == (None, FIRST)
    assert (remark.where, remark.reason) == ("line 6", "it is too short to be an abstract")


def test_an_entry_of_a_reference_list_is_not_taken_for_an_abstract(read):
    bare, cited, spelt_out = read(
        "[1] A. Okafor and L. Wei. Counting pebbles on a beach at low tide. In ICML, 2025\n\n"
        "Okafor, A., & Wei, L. (2025). Moss grows on idle gradients. arXiv:2501.00001.\n\n"
        "Ada Okafor, Li Wei, and Mary Anning. 2024. Tracking glaciers from orbit. Shore, 3.\n"
    )
    assert "citation" in bare.reason
    assert "citation" in spelt_out.reason
    assert (cited.abstract, cited.links) == (None, ["arxiv:2501.00001"])
