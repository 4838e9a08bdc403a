"""Steps that the tests of the extension's views have in common."""

from html import escape

from playwright.sync_api import expect

from tests.support.waiting import wait_until


def press(view, name):
    view.get_by_role("button", name=name, exact=True).click()


def editor(view):
    return view.get_by_role("textbox", name="Note")


def write(view, text):
    press(view, "Write a note")
    editor(view).fill(text)
    press(view, "Save note")
    expect(editor(view)).to_have_count(0)


def open_paper(browser, words="moss growth"):
    """The popup, showing the first paper that the words find."""
    popup = browser.open("popup.html")
    popup.get_by_role("combobox").fill(words)
    popup.keyboard.press("Enter")
    expect(popup.locator(".abstract-text")).to_be_visible()
    return popup


def notes_on_server(caller, condition=bool):
    """Waits until the caller's live notes meet the condition, and returns them."""

    def current():
        notes = [note for note in caller.rows("note") if not note["deleted_at"]]
        return [notes] if condition(notes) else None

    return wait_until(current, "the server's notes")[0]


def bodies(*expected):
    return lambda notes: sorted(note["body"] for note in notes) == sorted(expected)


def quote(exact):
    return {"exact": exact, "prefix": "", "suffix": ""}


def paper_page(paper, more=""):
    """A publisher's page for the paper."""
    facts = [("title", paper["title"]), ("abstract", paper["abstract"])]
    facts += [("author", name) for name in paper["authors"]]
    tags = "".join(f'<meta name="citation_{key}" content="{escape(text)}">' for key, text in facts)
    return f"""<!doctype html><title>{escape(paper["title"])}</title>{tags}
        <h1>{escape(paper["title"])}</h1>
        <blockquote class="abstract">{escape(paper["abstract"])}</blockquote>{more}"""


def pdf(words):
    """A PDF of one line. Viewers rebuild the cross-reference table that it lacks."""
    text = f"BT /F 24 Tf 40 700 Td ({words}) Tj ET"
    return f"""%PDF-1.4
1 0 obj <</Type /Catalog /Pages 2 0 R>> endobj
2 0 obj <</Type /Pages /Kids [3 0 R] /Count 1>> endobj
3 0 obj <</Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R
/Resources <</Font <</F <</Type /Font /Subtype /Type1 /BaseFont /Helvetica>> >> >> >> endobj
4 0 obj <</Length {len(text)}>> stream
{text}
endstream endobj
trailer <</Root 1 0 R>>
%%EOF""".encode()
