import io
from datetime import UTC, date, datetime

import openpyxl
import pytest

from postil.formats import FormatError


def workbook(**sheets):
    book = openpyxl.Workbook()
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append(row)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


@pytest.mark.parametrize(
    "text",
    [
        'Title,Year\n"Moss, Mostly",2024\n',
        "TITLE;publication_year\nMoss, Mostly;2024\n",
        "sep=;\nPaper Title;Year\nMoss, Mostly;2024.0\n",
        'Reading group, spring\n,\n\n Year , Title \n,\n2024, "Moss, Mostly"\n,,\n',
        "Title\tYear\nTitle\tYear\nMoss, Mostly\t3/14/2024\n",
        "| Title | Year |\n| --- | --- |\n| Moss, Mostly | 2024 |\n",
    ],
)
def test_a_table_is_read_whatever_its_separator_and_decoration(read_one, text):
    record = read_one(text)
    assert (record.title, record.year) == ("Moss, Mostly", 2024)


@pytest.mark.parametrize(
    ("cell", "authors"),
    [
        ("Okafor, Ada; Wei, Li; ", ["Ada Okafor", "Li Wei"]),
        ("Ada Okafor, Li Wei, and Jan Meer", ["Ada Okafor", "Li Wei", "Jan Meer"]),
        ("Ada Okafor, Li Wei", ["Ada Okafor", "Li Wei"]),
        ("van der Meer, Jan Willem", ["Jan Willem van der Meer"]),
        ("Okafor, A., Wei, L., & Meer, J.", ["A. Okafor", "L. Wei", "J. Meer"]),
        ("Okafor A.B.; Wei L.", ["A.B. Okafor", "L. Wei"]),
        ("Tao, Ada Okafor, Lin LU, Li Wei", ["Tao", "Ada Okafor", "Lin LU", "Li Wei"]),
        ("Ada Okafor, Jr., Li Wei et al.", ["Ada Okafor Jr.", "Li Wei"]),
        ("Ada Okafor\nLi Wei", ["Ada Okafor", "Li Wei"]),
    ],
)
def test_a_cell_of_authors_is_split_into_people(read_one, cell, authors):
    assert read_one(f'Title,Authors\nT,"{cell}"').authors == authors


def test_a_zotero_row_brings_its_tags_notes_and_key_but_not_its_files(read_one):
    record = read_one(
        "Key,Title,Date Added,Extra,Notes,File Attachments,Manual Tags,Automatic Tags\n"
        'AB12,T,2021-03-18 02:37:32,"arXiv: 2501.11120\nCitation Key: moss21",'
        '"<div><p>One; two.</p></div>; Comment: 9 pages",/home/ada/T.pdf,Read; Lab,Botany\n'
    )
    assert (record.citation_key, record.links) == ("moss21", ["arxiv:2501.11120"])
    assert record.tags == ["Read", "Lab", "Botany"]
    assert [note.body for note in record.notes] == ["One; two.", "Comment: 9 pages"]
    assert record.notes[0].created_at == datetime(2021, 3, 18, 2, 37, 32, tzinfo=UTC)
    assert "/home/ada" not in repr(record)


@pytest.mark.parametrize(
    ("cell", "day"),
    [("18.03.2021 2:37", 18), ("3/18/2021", 18), ("2021/3/4", 4), ("3/4/2021", None)],
)
def test_a_date_in_local_form_is_read_unless_it_is_ambiguous(read_one, cell, day):
    [note] = read_one(f"Title,Date Added,Notes\nT,{cell},Hm").notes
    assert (note.created_at and note.created_at.date()) == (day and date(2021, 3, day))


def test_a_stray_quote_or_separator_costs_only_its_own_row(read):
    quote, second, commas, last = read(
        'Title,Year\n"Open,2020\nSecond,2021\nMoss, Mostly,2022\n"Last",2023\n'
    )
    assert (quote.where, quote.reason) == ("line 2", "a quotation mark is never closed")
    assert (commas.where, "more cells" in commas.reason) == ("line 4", True)
    assert (second.title, last.title) == ("Second", "Last")


def test_a_table_full_of_stray_quotes_is_given_up_on(read):
    with pytest.raises(FormatError, match="too many quotation marks"):
        read("Title,Year\n" + 'a","b\n' * 50_000)


def test_quotes_in_an_unquoted_tsv_belong_to_the_title(read_one):
    assert read_one('Title\tYear\n"Why Moss?" A Study\t2024\n').title == '"Why Moss?" A Study'


def test_a_single_column_of_titles_may_hold_commas(read):
    assert [record.title for record in read("Title\nMoss, Mostly\nPebbles\n")] == [
        "Moss, Mostly",
        "Pebbles",
    ]


def test_a_workbook_is_read_sheet_by_sheet_from_each_header(open_file):
    papers = [["Spring"], [], ["Title", "Date", "arXiv"], ["Moss", date(2024, 3, 1), 2501.1112]]
    reading = open_file(workbook(Budget=[["Tea", 3]], Papers=papers))
    paper, budget = reading.records

    assert reading.format == "xlsx"
    assert (paper.title, paper.year, paper.links) == ("Moss", 2024, ["arxiv:2501.11120"])
    assert (paper.where, budget.where) == ("sheet “Papers”, row 4", "sheet “Budget”")


def test_a_column_of_links_may_hold_bare_ids(read):
    records = read("Title,Link\nA,arXiv:2501.00001\nB,2501.00002\nC,10.5555/moss\nD,ask Ada\n")
    links = [["arXiv:2501.00001"], ["2501.00002"], ["doi:10.5555/moss"], []]
    assert [record.links for record in records] == links


def test_a_citation_key_is_found_anywhere_in_zoteros_extra(read_one):
    record = read_one("Title,Extra\nMoss,arXiv:2501.00001 [cs] Citation Key: okafor25\n")
    assert record.citation_key == "okafor25"


def test_first_and_last_pages_make_a_range(read_one):
    assert read_one("Title,Start Page,End Page\nMoss,3,9\n").csl == {"page": "3-9"}


@pytest.mark.parametrize(
    ("written", "authors"),
    [
        ("Okafor AB, van Wei L", ["A. B. Okafor", "L. van Wei"]),
        ("Okafor AB.", ["A. B. Okafor"]),
        ("Lin LU, Wei LI", ["Lin LU", "Wei LI"]),
    ],
)
def test_pubmeds_initials_are_told_from_a_family_name_in_capitals(read_one, written, authors):
    assert read_one(f'Title,Authors\nMoss,"{written}"\n').authors == authors


@pytest.mark.parametrize(
    ("volume", "arxiv"),
    [("2009.0", "2.5011112E+03"), ("2.009E+03", "2,501.1112"), ("2 009", "２５０１．１１１２０")],
)
def test_a_spreadsheets_format_for_numbers_is_undone(read_one, volume, arxiv):
    record = read_one(f"Title;Volume;arXiv;Date;Issue\nMoss;{volume};{arxiv};44273;#REF!\n")
    assert record.csl == {"volume": "2009", "issued": {"date-parts": [[2021, 3, 18]]}}
    assert (record.links, record.warnings) == (["arxiv:2501.11120"], [])


def test_a_row_of_totals_and_an_id_that_is_none_are_named(read):
    paper, total = read("Title,arXiv,Cited by\nMoss,soon,3\nTotal,,3\n")
    assert paper.warnings == ["its arXiv id is not valid: “soon”"]
    assert total.reason == "it is a row of totals"
