"""Read in Postil: from a site's PDF to the reader."""

import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from tests.support.browser import LAB_HOST, serious_violations
from tests.support.extension_views import paper_page, press
from tests.support.pdfs import TITLE, paper_pdf
from tests.support.waiting import wait_until
from tests.support.web import open_signed_in

GULLS = {"title": "Gulls Count to Four", "authors": ["Inge Holm"], "abstract": "No further."}


class Publisher(BaseHTTPRequestHandler):
    """Gives its PDFs only to a browser that has signed in."""

    def do_GET(self):
        kind, body = "text/html", b"<title>Sign in</title>"
        if self.path == "/article":
            link = f"http://{self.headers['Host']}/download/7"
            body = paper_page(GULLS, f'<meta name="citation_pdf_url" content="{link}">').encode()
        elif self.path.startswith("/download") and "paid=1" in self.headers.get("Cookie", ""):
            kind, body = "application/pdf", paper_pdf(footer=self.path)
        self.send_response(200)
        self.send_header("Content-Type", kind)
        if self.path == "/sign-in":
            self.send_header("Set-Cookie", "paid=1; HttpOnly; SameSite=Strict")
        self.end_headers()
        self.wfile.write(body)

    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def publisher(_profile):
    _profile.grant_site(LAB_HOST)
    _profile.evaluate("(origins) => chrome.permissions.request({ origins })", [f"*://{LAB_HOST}/*"])
    with ThreadingHTTPServer(("127.0.0.1", 0), Publisher) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        yield f"http://{LAB_HOST}:{server.server_port}"
        server.shutdown()


def title_read_in(tab, caller):
    """Of the paper whose file the tab opens."""
    expect(tab.locator(".textLayer")).to_contain_text("Beaches are wide")
    file = caller.get(f"/files/{tab.url.rpartition('/read/')[2]}").json()
    return caller.get(f"/papers/{file['paper_id']}").json()["title"]


def test_a_papers_page_sends_its_pdf_once_the_subscription_lets_it(browser, lab, me, publisher):
    browser.context.clear_cookies()
    open_signed_in(browser.context.new_page(), lab, "/", me.name)
    popup = browser.open("popup.html", over=browser.visit(f"{publisher}/article"))
    with browser.context.expect_page() as opened:
        press(popup, "Read in Postil")
    tab = opened.value
    expect(tab.get_by_role("alert")).to_contain_text("sent a page instead of the PDF")
    assert serious_violations(tab) == []
    assert me.get("/files").json()["files"] == []

    browser.visit(f"{publisher}/sign-in").close()
    press(tab, "Try again")
    assert title_read_in(tab, me) == GULLS["title"]


def test_the_side_panel_sends_the_pdf_of_the_tab_beside_it(browser, lab, me, publisher):
    open_signed_in(browser.context.new_page(), lab, "/", me.name)
    browser.visit(f"{publisher}/sign-in")
    for path, title in ("/article", GULLS["title"]), ("/download/6", TITLE):
        panel = browser.open("panel.html", over=browser.visit(publisher + path))
        with browser.context.expect_page() as opened:
            press(panel, "Read in Postil")
        assert title_read_in(opened.value, me) == title
        panel.close()


def test_a_pdfs_tab_is_read_by_a_key_or_always_and_back_returns_to_it(browser, lab, me, publisher):
    open_signed_in(browser.context.new_page(), lab, "/", me.name)
    browser.visit(f"{publisher}/sign-in")
    shown = browser.visit(f"{publisher}/download/8")
    with browser.context.expect_page() as opened:
        browser.press_shortcut(shown, "read")
    assert title_read_in(opened.value, me) == TITLE
    assert shown.url == f"{publisher}/download/8"

    browser.open("options.html").get_by_label("Always read PDFs in Postil").click()
    wait_until(lambda: browser.ask("setup")["alwaysRead"])
    tab = browser.context.new_page()
    tab.goto(f"{publisher}/download/9", wait_until="commit")
    assert title_read_in(tab, me) == TITLE
    tab.go_back()
    tab.wait_for_timeout(1000)
    assert tab.url == f"{publisher}/download/9"
    assert len(me.get("/files").json()["files"]) == 2
    browser.ask("setAlwaysRead", False)
