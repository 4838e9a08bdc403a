"""Notes, tags, dates and attachments in a file are read, or else named."""

import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from postil.formats.markup import as_markdown
from postil.formats.remarks import add_remark
from postil.records.record import PaperRecord
from postil.records.values import time_of


def remarked(text, **options):
    add_remark(record := PaperRecord(), text, **options)
    return record


@pytest.mark.parametrize(
    "text", ["In press", "to appear", "R package version 1.2", "In Russian", "Accessed: 2024-01-02"]
)
def test_a_bibliographic_note_is_cited(text):
    record = remarked(text)
    assert (record.csl, record.notes) == ({"note": text}, [])


@pytest.mark.parametrize(
    "text",
    [
        "The second referee is Bo",
        "Accepted, but the proof is wrong",
        "In press\nAda has a copy",
        "TODO: compare with arXiv:2501.00001",
        "Status: boring",
    ],
)
def test_any_other_remark_is_a_private_note_and_names_no_paper(text):
    record = remarked(text)
    assert (record.csl, record.links, [note.body for note in record.notes]) == ({}, [], [text])


@pytest.mark.parametrize("separator", ["\n", " "])
def test_the_fields_in_zoteros_extra_are_parted_from_its_remark(separator):
    lines = ["Publisher: Moss Press", "tex.ids: old", "arXiv: 2501.00001 [cs]", "Ask Bo about it"]
    record = remarked(separator.join(lines), joined=separator == " ")
    assert (record.csl, record.links) == ({"publisher": "Moss Press"}, ["arxiv:2501.00001"])
    assert (record.unused, record.notes[0].body) == (["Extra: tex.ids"], "Ask Bo about it")


@pytest.mark.parametrize(
    ("html", "markdown"),
    [
        ("<p>10<sup>-3</sup> CO<sub>2</sub> 4<sup>th</sup></p>", "10⁻³ CO₂ 4$^{\\text{th}}$"),
        ("<h2>Plan</h2><ol><li>One</li><li>Two</li></ol>", "## Plan\n\n1. One\n2. Two"),
        ("<pre>if a_b:\n    go(*c)</pre>", "```\nif a_b:\n    go(*c)\n```"),
        ('<p><s>a</s> <span style="text-decoration: line-through">b</span></p>', "~~a~~ ~~b~~"),
        ('<p><a href="https://a.org/b"><b>Code</b></a></p>', "[**Code**](https://a.org/b)"),
        ('<p><a href="javascript:go()">Go</a> <img data-attachment-key="A"></p>', "Go [image]"),
        (
            "<table><tbody><tr><td>a</td><td>b|c</td></tr><tr><td>1</td><td>2</td></tr></table>",
            "| a | b\\|c |\n| --- | --- |\n| 1 | 2 |",
        ),
        ('<p><span class="math">$a_*$</span> is 2*3 of x_y</p>', "$a_*$ is 2\\*3 of x_y"),
        ('<pre class="math">$$x_1$$</pre>', "$$x_1$$"),
        ("Plain *Markdown* about <b> tags", "Plain *Markdown* about <b> tags"),
        pytest.param("<div>" * 3000 + "Deep</div>", "Deep", id="deep"),
    ],
)
def test_a_rich_note_means_the_same_in_markdown(html, markdown):
    assert as_markdown(html).strip() == markdown


def test_a_zotero_cell_with_one_value_is_not_split(read):
    person, body = read(
        "Key,Item Type,Title,Author,Manual Tags\n"
        'K1,book,A,"Ortega Ruiz, Ana María","Seminar, week 2"\n'
        "K2,report,B,Rivers and Harbours Board,\n"
    )
    assert person.csl["author"] == [{"family": "Ortega Ruiz", "given": "Ana María"}]
    assert (person.tags, person.source_id) == (["Seminar, week 2"], "zotero:K1")
    assert body.csl["author"] == [{"literal": "Rivers and Harbours Board"}]


def test_every_column_is_read_or_named(read_one):
    record = read_one(
        "Titel;Autoren;Jahr;Regal;;Titel;Leer;Tags;Keywords;DOI;Date Added\n"
        "Moos;Ada Okafor;2024;B2;x;Moss;;a;b;soon;3/4/2021\n"
    )
    assert (record.title, record.authors, record.year) == ("Moos", ["Ada Okafor"], 2024)
    assert (record.tags, record.unused) == (["a", "b"], ["Regal", "(column 5)", "Titel (column 6)"])
    assert [reason.rpartition(": ")[2] for reason in record.warnings] == ["“soon”", "“3/4/2021”"]


def test_the_fields_of_json_that_no_reader_asked_for_are_named(read_one):
    assert read_one('{"title": "Moss", "rating": 4, "empty": ""}').unused == ["rating"]
    assert read_one('{"uri": "https://a.org/b", "text": "Hm", "group": "x"}').unused == ["group"]


@pytest.mark.parametrize("text", ["18 Mar 2021 02:37:32", "44273.1094", "March 18, 2021 2:37 AM"])
def test_a_date_added_is_read_as_people_and_excel_write_it(text):
    assert time_of(text).replace(second=0, microsecond=0) == datetime(
        2021, 3, 18, 2, 37, tzinfo=UTC
    )


@given(st.text("0123456789/.-:+ TZMarchpmUC", max_size=25))
def test_any_text_is_a_time_in_utc_or_none(text):
    assert (time := time_of(text)) is None or time.tzinfo is UTC


def test_zoteros_children_follow_their_parent_and_are_no_papers(read):
    pdf = {"title": "Full Text", "url": "https://a.org/b.pdf", "contentType": "application/pdf"}
    items = [
        {"key": "H", "itemType": "annotation", "parentItem": "F", "annotationText": "moss"},
        {"key": "F", "itemType": "attachment", "parentItem": "P", **pdf},
        {"key": "P", "itemType": "book", "title": "On Moss", "version": 7},
    ]
    (paper,) = read(json.dumps([{"key": one["key"], "data": one} for one in items]))

    assert (paper.title, paper.pdf_url, paper.unused) == ("On Moss", pdf["url"], [])
    assert [one.source_id for one in paper.attachments] == ["zotero:F"]
    assert [note.quote for note in paper.notes] == [{"exact": "moss"}]


def test_bibtex_keeps_a_remark_out_of_the_citation_and_a_braced_tag_whole(read_one):
    record = read_one(
        "@article{a, title = {Moss}, keywords = {{Seminar, week 2}, shore},\n"
        " note = {Publisher: Moss Press\nThe second referee is Bo}}"
    )
    assert (record.csl["publisher"], record.csl.get("note")) == ("Moss Press", None)
    assert [note.body for note in record.notes] == ["The second referee is Bo"]
    assert record.tags == ["Seminar, week 2", "shore"]


def test_a_comma_that_jabref_escaped_stays_in_its_tag(read_one):
    record = read_one(r"@misc{a, title={Weirs}, groups={Club\, week 3, Dams}}")
    assert record.tags == ["Club, week 3", "Dams"]


@pytest.mark.parametrize(
    "text",
    [
        "@misc{a, title={Weirs}, doi={soon}, url={ftp://a.example/w.ps}}",
        "TY  - GEN\nTI  - Weirs\nDO  - soon\nUR  - ftp://a.example/w.ps\nER  - \n",
        '{"id": "a", "type": "book", "title": "Weirs", "DOI": "soon", "URL": "ftp://a.example/w.ps"}',
        "Title,DOI,URL\nWeirs,soon,ftp://a.example/w.ps\n",
    ],
)
def test_every_format_names_an_unusable_link_and_takes_a_bare_doi_for_one(read_one, text):
    quoted = [warning.partition(": ")[2] for warning in read_one(text).warnings]
    assert quoted == ["“ftp://a.example/w.ps”", "“soon”"]
    mended = read_one(text.replace("ftp://a.example/w.ps", "10.5555/w"))
    assert (mended.links, len(mended.warnings)) == (["doi:10.5555/w"], 1)


def test_bibtex_names_the_fields_that_lost_to_another_and_reads_repeated_tags(read_one):
    record = read_one(
        """@article{a, title={Weirs}, author={Reed, U}, author={Wei, L}, year=2020, year={2020},
        journal={Dams}, booktitle={Locks}, number=3, issue=4, eprint={hal-1}, eprinttype={HAL},
        pdf={papers/w.pdf}, keywords={flow}, keywords={silt}}"""
    )
    assert record.unused == ["author (a second one)", "booktitle", "issue", "eprint", "pdf"]
    assert record.tags == ["flow", "silt"]


def test_a_persons_note_in_ris_is_told_from_a_databases(read_one):
    record = read_one(
        "TY  - JOUR\nTI  - Moss\nN1  - Cited by Bo as the best\n"
        "N1  - Export Date: 05 May 2024; Cited By: 12\nER  -\n"
    )
    assert [note.body for note in record.notes] == ["Cited by Bo as the best"]
    assert (record.citation_count, record.unused) == (12, ["N1 (a database's own)"])
