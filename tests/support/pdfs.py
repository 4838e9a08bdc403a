"""Writes small PDFs, and uploads them."""

import textwrap

from tests.support.jobs import run_jobs

TITLE = "Counting Pebbles on Windy Beaches"
AUTHORS = ["Ada Author", "Ben Builder"]
ABSTRACT = (
    "We count the pebbles on eleven beaches during a storm, and find that wind moves the small "
    "ones further than the tide does. A simple model of rolling explains most of what we saw."
)


def pdf_of(*pages, page_entries=""):
    """A page is a list of (x, y, size, text), in points from its lower left corner.

    It is set in Courier, where every letter is 0.6 of the size wide.
    """
    kids = " ".join(f"{4 + 2 * index} 0 R" for index in range(len(pages)))
    objects = [
        "<< /Type /Catalog /Pages 2 0 R >>",
        f"<< /Type /Pages /Count {len(pages)} /Kids [{kids}] >>",
        "<< /Type /Font /Subtype /Type1 /BaseFont /Courier /Encoding /WinAnsiEncoding >>",
    ]
    for page in pages:
        content = "\n".join(_drawn(*line) for line in page)
        objects += [
            "<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] "
            f"/Resources << /Font << /F1 3 0 R >> >> /Contents {len(objects) + 2} 0 R "
            f"{page_entries} >>",
            f"<< /Length {len(content)} >>\nstream\n{content}\nendstream",
        ]
    text, table = "%PDF-1.4\n", f"xref\n0 {len(objects) + 1}\n0000000000 65535 f \n"
    for number, content in enumerate(objects, 1):
        table += f"{len(text):010} 00000 n \n"
        text += f"{number} 0 obj\n{content}\nendobj\n"
    end = f"trailer\n<< /Size {len(objects) + 1} /Root 1 0 R >>\nstartxref\n{len(text)}\n%%EOF\n"
    return (text + table + end).encode("cp1252")


def _drawn(x, y, size, text, sideways=False):
    turn = "0 1 -1 0" if sideways else "1 0 0 1"
    return f"BT /F1 {size} Tf {turn} {x} {y} Tm ({_escaped(text)}) Tj ET"


def _escaped(text):
    return text.replace("\\", "\\\\").replace("(", "\\(").replace(")", "\\)")


def paragraph(text, y=700, x=72, size=10, width=75):
    """A line break in the text is kept."""
    lines = [line for part in text.split("\n") for line in textwrap.wrap(part, width)]
    return [(x, y - 1.2 * size * row, size, line) for row, line in enumerate(lines)]


def paper_pdf(title=TITLE, authors=AUTHORS, abstract=ABSTRACT, *, footer="", pages=()):
    """`pages` are the texts of the pages after the first."""
    first = [
        *paragraph(title, 720, size=17, width=45),
        *paragraph(", ".join(authors), 650, size=11),
        *paragraph("University of Shingle", 620, size=9),
        *paragraph("Abstract", 580, size=12),
        *paragraph(abstract, 560),
        *paragraph("1 Introduction", 300, size=12),
        *paragraph("Beaches are wide, and nobody has the time to look at all of them.", 280),
        *paragraph(footer, 40, size=8),
    ]
    return pdf_of(first, *map(paragraph, pages))


def upload(caller, content, **query):
    """For a caller in this process. Returns the file once it has been read."""
    reply = caller.call("POST", "/files", query=query, data=content)
    assert reply.status_code == 201, reply.text
    run_jobs()
    return caller.get(f"/files/{reply.json['id']}").json
