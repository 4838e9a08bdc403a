import io
import json

import pypdfium2 as pdfium
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pypdf import PdfReader

from postil.files.pdf.find_quote import QuoteFinder
from tests.support.data import real_data
from tests.support.factories import AccountFactory, PaperFactory
from tests.support.lab import Lab
from tests.support.pdfs import paragraph, pdf_of, upload

LINES = paragraph("Small pebbles are car-\nried furthest by wind.\nLarge pebbles stay.")
NEXT_PAGE = [(72, 760, 8, "Journal of Shingle 12"), *paragraph("Where the tide has left them.")]
# "pebbles are carried", over two lines.
QUADS = "/QuadPoints [108 709 204 709 108 698 204 698  72 697 96 697 72 686 96 686]"


def marked_pdf(comment="Why?", more=""):
    highlight = f"/Subtype /Highlight /Rect [72 686 204 709] {QUADS} /C [0 1 0]"
    return pdf_of(LINES, page_entries=f"/Annots [<< {highlight} /Contents ({comment}) >> {more}]")


def annotations_in(content):
    pages = enumerate(PdfReader(io.BytesIO(content)).pages, 1)
    listed = [
        (number, one.get_object()) for number, page in pages for one in page.annotations or ()
    ]
    return [(number, one) for number, one in listed if one["/Subtype"] not in ("/Link", "/Popup")]


def download(api, file):
    reply = api.get(f"/files/{file['id']}/content", notes="true")
    assert reply.status_code == 200, reply.text
    return reply.data


def live_notes(api):
    return [note for note in api.rows("note") if not note["deleted_at"]]


def test_another_readers_marks_become_private_notes(api_for):
    lab = Lab(api_for)
    more = """<< /Subtype /Square /Rect [300 400 100 200] >>
        << /Subtype /Text /Rect [9 9 29 29] /RC (<p>Fish &amp; chips</p>) >>
        << /Subtype /Ink /Rect [1 1 5 5] >> << /Subtype /Link /Rect [1 1 5 5] /Contents (x) >>"""

    file = upload(lab.editor, marked_pdf(more=more), team_id=lab.id)

    notes = {note["body"]: note for note in lab.editor.rows("note")}
    assert notes.keys() == {"Why?", "", "Fish & chips"}
    assert notes["Why?"]["quote"]["exact"] == "pebbles are carried"
    assert (notes["Why?"]["colour"], notes["Why?"]["source"]["sha256"]) == ("green", file["sha256"])
    assert notes[""]["source"]["rects"] == [{"page": 1, "box": [100, 200, 300, 400]}]
    assert notes[""]["source"]["area"]
    assert lab.viewer.rows("note") == []


def test_a_later_copy_brings_only_what_is_new_in_it(api):
    paper_id, sticky = PaperFactory().id, "<< /Subtype /Text /Rect [9 9 29 29] /Contents (Hm) >>"
    upload(api, marked_pdf(more=sticky), paper_id=paper_id)
    api.mutate("note.delete", id=next(n["id"] for n in api.rows("note") if n["body"] == "Hm"))

    new = "<< /Subtype /FreeText /Rect [90 9 190 29] /Contents (New) >>"
    upload(api, marked_pdf("Why? Ask Ben.", sticky + new), paper_id=paper_id)

    assert sorted(note["body"] for note in live_notes(api)) == ["New", "Why? Ask Ben."]


def test_a_download_has_every_highlight_that_the_caller_sees_and_comes_back_as_nothing_new(api_for):
    lab, content = Lab(api_for), pdf_of(LINES, NEXT_PAGE)
    file = upload(lab.editor, content, paper_id=PaperFactory().id, team_id=lab.id)

    def note(person, body, exact=None, **more):
        quote = {"quote": {"exact": exact}} if exact else {}
        return person.post(
            "/notes", {"paper_id": file["paper_id"], "body": body} | quote | more
        ).json

    first = note(lab.owner, "Schön (∑) \\", "Small pebbles are carried", team_id=lab.id)
    note(lab.editor, "Agreed", parent_id=first["id"], team_id=lab.id)
    note(lab.editor, "Across", "Large pebbles stay where the tide has left them")
    note(lab.editor, "Absent", "Boulders are never moved by any wind at all")
    rects = [{"page": 2, "box": [72, 500, 300, 600]}]
    area = {"type": "pdf", "sha256": file["sha256"], "page": 2, "rects": rects, "area": True}
    note(lab.editor, "Figure", source=area)
    note(lab.owner, "The owner's secret", "furthest by wind")

    written = download(lab.editor, file)

    found = annotations_in(written)
    absent = "Not found in this version: “Boulders are never moved by any wind at all”\n\nAbsent"
    assert [(page, one["/Subtype"], one["/Contents"]) for page, one in found] == [
        (1, "/Highlight", "Schön (∑) \\"),
        (1, "/Highlight", "Across"),
        (1, "/Text", absent),
        (1, "/Text", "Agreed"),
        (2, "/Highlight", ""),
        (2, "/Square", "Figure"),
    ]
    assert all(one["/AP"]["/N"].get_data() for _, one in found)
    assert found[3][1]["/IRT"] == found[0][1]
    picture = pdfium.PdfDocument(written)[0].render(rev_byteorder=True).to_numpy()
    assert tuple(picture[792 - 703, 105][:3]) == (255, 222, 77)  # the space after "Small"
    assert tuple(picture[792 - 691, 180][:3]) != (255, 222, 77)
    assert lab.editor.get(f"/files/{file['id']}/content").data == content
    path, part = f"/files/{file['id']}/content?notes=true", {"Range": "bytes=-300"}
    assert lab.editor.call("GET", path, headers=part).data == written[-300:]

    before = {row["id"]: row for row in lab.editor.rows("note")}
    upload(lab.editor, written, paper_id=file["paper_id"])
    assert {row["id"]: row for row in lab.editor.rows("note")} == before

    stranger = api_for(AccountFactory())
    upload(stranger, written)
    theirs = {note["body"]: note for note in stranger.rows("note")}
    assert theirs["Schön (∑) \\"]["quote"]["exact"] == "Small pebbles are carried"
    assert theirs["Agreed"]["parent_id"] == theirs["Schön (∑) \\"]["id"]


def test_a_download_follows_what_became_of_the_files_own_marks(api):
    more = """<< /Subtype /Text /Rect [9 9 29 29] /Contents (Kept) /T (Ben) >>
        << /Subtype /Text /Rect [49 9 69 29] /Contents (Regretted) >>"""
    file = upload(api, marked_pdf(more=more))
    ids = {note["body"]: note["id"] for note in api.rows("note")}
    api.mutate("note.edit", id=ids["Why?"], body="Because.")
    api.mutate("note.delete", id=ids["Regretted"])

    written = download(api, file)

    (_, kept), (_, edited) = annotations_in(written)
    assert (kept["/Contents"], kept["/T"], edited["/Contents"]) == ("Kept", "Ben", "Because.")
    assert b"Regretted" not in written


WORDS = [
    f"{first}{second}" for first in ("sand", "rock", "kelp", "surf") for second in "abcdefghij"
]


@settings(max_examples=40)
@given(st.permutations(WORDS), st.integers(0, 30), st.integers(1, 9), st.integers(12, 70))
def test_a_quote_is_found_on_its_own_words_wherever_lines_break(words, start, count, width):
    document = pdfium.PdfDocument(pdf_of(paragraph(" ".join(words), width=width)))
    parts = (words[:start], words[start : start + count], words[start + count :])
    quote = dict(zip(("prefix", "exact", "suffix"), map(" ".join, parts), strict=True))

    boxes = QuoteFinder(document).find(quote)

    text = document[0].get_textpage()
    under = [text.get_text_bounded(a + 1, b + 4, c - 1, d - 4) for _, (a, b, c, d) in boxes]
    assert " ".join(under).split() == parts[1]


def test_a_short_quote_is_not_placed_in_other_surroundings():
    finder = QuoteFinder(pdfium.PdfDocument(pdf_of(LINES)))

    assert finder.find({"prefix": "we threw ", "exact": "pebbles", "suffix": " at gulls"}) == []
    assert finder.find({"prefix": "", "exact": "pebbles", "suffix": ""}) == []


@pytest.mark.parametrize("name", ["two-columns.pdf", "proofreading.pdf", "with-a-box.pdf"])
def test_real_marks_come_in_whole_and_go_out_once(api, name):
    content = real_data(f"pdfs/annotated/{name}").read_bytes()
    listed = json.loads(real_data("pdfs/annotated/expected.json").read_text())
    expected = [(one["text"], one["comment"]) for one in listed.get(name, [])] or {
        "proofreading.pdf": [
            ("Adobe Acrobat Reader", "Google Chrome"),
            ("read this", "Test Comment"),
            ("document.", None),
            ("on", "testing"),
        ],
        "with-a-box.pdf": [
            ("C – Curate", None),
            ("[Area on page 1]", None),
            ("This was a novel idea at the time", None),
        ],
    }[name]

    file = upload(api, content)

    straight = str.maketrans("“”", '""')
    found = [
        (note["quote"] and note["quote"]["exact"].translate(straight), note["body"] or None)
        for note in api.rows("note")
    ]
    assert sorted(found, key=str) == sorted(expected, key=str)
    assert len(annotations_in(download(api, file))) == len(annotations_in(content))
