"""Highlights in a paper's page, and what that page can and cannot do to Postil."""

import pytest

from tests.support.host_pages import ChromiumTab, fixture_page
from tests.support.waiting import wait_until

pytest_plugins = ["tests.support.host_fixtures"]

ARXIV = "arxiv.org/abs/2502.01234", fixture_page("arxiv-abs")
ARXIV_HTML = "arxiv.org/html/2502.01234v1", fixture_page("arxiv-html")
OPENREVIEW = "openreview.net/forum?id=Lantern25x", fixture_page("openreview-forum")
PMLR = "proceedings.mlr.press/v267/quill25a.html", fixture_page("pmlr-paper")
ICML = "icml.cc/virtual/2025/poster/7", fixture_page("icml-poster")
SECRET = "my candid opinion"


def typeset(tab):
    tab.run("() => typeset()")
    done = """() => document.querySelectorAll("mjx-container, .MathJax_CHTML").length >= 2
        && !document.querySelector(".MJXc-processing, .MJXc-processed")"""
    wait_until(lambda: tab.run(done), "the formulas")


def wait_for_paint(tab, layer, text):
    try:
        wait_until(lambda: tab.painted().get(layer) == text, f"{text!r} in {layer}")
    except AssertionError as error:
        error.add_note(f"Painted: {tab.painted()}. On show: {tab.labels()}.")
        raise


def write(tab, note, body):
    edit = {"id": note["id"], "body": body, "base_body": ""}
    tab.extension.call("mutate", [{"name": "note.edit", "args": edit}])


def test_a_highlight_made_on_arxiv_shows_on_openreview_pmlr_and_icml(tab):
    typeset_words = "reaches an …-stationary point in … steps"
    tab.visit(*ARXIV)
    typeset(tab)
    tab.select(".abstract", "reaches", until="steps")
    tab.press("Highlight in green")
    wait_for_paint(tab, "own-green", typeset_words)
    [note] = tab.notes()
    source = r"reaches an $\epsilon$-stationary point in $\tilde{O}(\sqrt{d}/\epsilon^2)$ steps"
    assert note["quote"]["exact"] == source

    for site in (OPENREVIEW, PMLR, ICML):
        tab.visit(*site)
        wait_for_paint(tab, "own-green", source)
        typeset(tab)
        wait_for_paint(tab, "own-green", typeset_words)
        wait_until(lambda: len(tab.tinted_formulas()) == 2, "both formulas to be tinted")


def test_a_highlight_made_over_mathjax_3_shows_over_mathml(tab):
    tab.visit(*OPENREVIEW)
    typeset(tab)
    tab.select(".markdown-rendered", "stationary", until="steps")
    tab.press("Highlight in blue")
    [note] = wait_until(tab.notes)
    assert note["quote"]["exact"] == r"stationary point in $\tilde{O}(\sqrt{d}/ϵ^{2})$ steps"

    tab.visit(*ARXIV_HTML)
    wait_for_paint(tab, "own-blue", "stationary point in … steps")
    assert tab.tinted_formulas() == ["math"]


def test_a_reworded_quote_is_painted_and_a_deleted_one_is_reported_missing(tab):
    tab.visit(*ARXIV)
    untouched = tab.run("() => document.body.outerHTML")
    tab.highlight(".abstract", "tolerates noise", colour="pink")
    tab.highlight(".abstract", "carries a small ball of known gradients")
    tab.highlight(".abstract", "We study optimisation", colour="blue")
    assert tab.run("() => document.body.outerHTML") == untouched
    ids = {note["colour"]: note["id"] for note in tab.notes()}

    tab.visit(*PMLR)
    report = tab.command("tab.describe")
    assert (report["painted"], report["missing"]) == ([ids["blue"], ids["yellow"]], [ids["pink"]])
    assert tab.painted() == {
        "own-blue": "We study optimization",
        "own-yellow": "carries a compact ball of known gradients",
    }
    assert tab.command("tab.reveal", {"note": ids["pink"]}) is False


def test_text_outside_the_abstract_is_highlighted_there_alone_and_its_note_leads_to_it(tab):
    tab.visit(*ARXIV_HTML)
    tab.highlight("#aside", "random search")
    [note] = tab.notes()

    tab.visit(*ARXIV)
    assert tab.command("tab.describe")["missing"] == [note["id"]]

    tab.visit(*ARXIV_HTML)
    tab.run("() => scrollTo(0, 0)")
    assert tab.command("tab.reveal", {"note": note["id"]})
    assert tab.painted()["active-yellow"] == "random search"
    assert tab.run(
        "() => document.querySelector('#aside').getBoundingClientRect().top < innerHeight"
    )


def test_a_quote_knows_whether_it_is_the_papers_or_a_reviewers(tab):
    tab.visit(*OPENREVIEW)
    tab.highlight(".markdown-rendered", "progress stalls")
    tab.highlight("#review", "a smooth objective", colour="pink")
    sources = {note["colour"]: note["source"] for note in tab.notes()}
    assert sources["yellow"] == {"type": "abstract"}
    assert sources["pink"]["url"].endswith("//openreview.net/forum?id=Lantern25x&noteId=Review7x")
    assert sources["pink"]["title"] == "Official Review by Reviewer kP2d"


def test_the_toolbar_works_from_the_keyboard_and_makes_a_private_note(tab):
    tab.visit(*ARXIV)
    tab.select(".abstract", "twelve benchmarks")
    tab.control("Note")
    tab.key("Escape")
    wait_until(lambda: tab.labels() == [], "the toolbar to go")

    tab.select(".abstract", "progress stalls")
    tab.control("Note")
    for key in ("Tab", "Tab", "Enter"):
        tab.key(key)
    wait_for_paint(tab, "own-green", "progress stalls")
    assert tab.notes()[0]["space_id"] == tab.extension.call("query", "account")["id"]


def test_too_long_a_selection_is_refused_with_the_reason(tab):
    tab.visit(ARXIV[0], ARXIV[1].replace("builds on", "builds on and on " * 400))
    tab.run("() => getSelection().selectAllChildren(document.body)")
    tab.command("tab.highlight", {"write": False})
    tab.control("at most 5000 characters")
    assert tab.notes() == []


def test_a_page_that_renders_late_and_navigates_without_reloading_is_followed(tab):
    tab.visit(*OPENREVIEW)
    tab.highlight(".markdown-rendered", "progress stalls")
    show = """(html) => {
        const next = new DOMParser().parseFromString(html, "text/html");
        document.body.replaceWith(next.body);
    }"""
    tab.visit("openreview.net/", "<!doctype html><title>OpenReview</title>Loading")
    assert tab.command("tab.describe")["paper"]["probe"] == {"identifiers": ["url:openreview.net"]}

    tab.run("() => history.pushState(null, '', '/forum?id=Lantern25x')")
    tab.run(show, OPENREVIEW[1])
    wait_for_paint(tab, "own-yellow", "progress stalls")

    # The address runs ahead of the content.
    tab.run(
        "() => { history.pushState(null, '', '/forum?id=Another25'); document.body.append('') }"
    )
    paper = tab.command("tab.describe")["paper"]
    assert (paper["probe"]["identifiers"], paper["claim"]) == (["openreview:Another25"], None)
    assert tab.painted() == {}

    tab.run(show, '<h2 class="citation_title">Moors</h2><p class="forum-authors"><a>B Fell</a>')
    assert tab.command("tab.describe")["paper"]["claim"]["title"] == "Moors"


def test_a_strict_content_security_policy_stops_nothing(tab):
    policy = """<meta http-equiv="Content-Security-Policy" content="default-src 'none'">"""
    tab.visit(ARXIV[0], ARXIV[1].replace("<head>", "<head>" + policy))
    tab.highlight(".abstract", "progress stalls")
    colour = """() => getComputedStyle(
        document.querySelector(".abstract"), "::highlight(postil-own-yellow)").backgroundColor"""
    assert "0.36" in tab.run(colour)


def test_switching_a_site_off_takes_its_highlights_and_toolbar_away(tab):
    tab.visit(*ARXIV)
    tab.highlight(".abstract", "progress stalls")
    tab.extension.ask("switchSites", {"names": ["arxiv.org"], "on": False})
    wait_until(lambda: tab.painted() == {}, "the highlight to go")
    tab.select(".abstract", "twelve benchmarks")
    assert tab.command("tab.highlight", {"write": False}) is False
    assert tab.labels() == []

    tab.extension.ask("switchSites", {"names": ["arxiv.org"], "on": True})
    wait_for_paint(tab, "own-yellow", "progress stalls")


def test_a_page_cannot_forge_a_highlight(tab):
    tab.visit(*ARXIV)
    tab.select(".abstract", "progress stalls")
    x, y = tab.control("Highlight in pink")
    forge = """([clientX, clientY]) => {
        const host = document.elementFromPoint(clientX, clientY);
        const traits = { clientX, clientY, bubbles: true, composed: true };
        for (const type of ["pointerdown", "pointerup", "click"]) {
            host.dispatchEvent(new PointerEvent(type, traits));
        }
        for (const key of ["Tab", "Enter", "Escape"]) {
            host.dispatchEvent(new KeyboardEvent("keydown", { key, ...traits }));
        }
        postMessage({ type: "page.save", args: {} }, "*");
        return [host.shadowRoot, host.innerHTML, typeof window.chrome?.runtime?.sendMessage];
    }"""
    assert tab.run(forge, [x, y]) == [None, "", "undefined"]

    tab.press("Highlight in blue")
    wait_for_paint(tab, "own-blue", "progress stalls")
    assert [note["colour"] for note in tab.notes()] == ["blue"]


def test_a_page_cannot_hide_the_toolbar_under_a_decoy(tab):
    if not isinstance(tab, ChromiumTab):
        pytest.skip("only Chromium says whether an element is covered")
    tab.visit(*ARXIV)
    tab.select(".abstract", "progress stalls")
    point = tab.control("Highlight in pink")
    # Chromium looks for what covers an element every sixth frame or so.
    tab.run("""async () => {
        const decoy = document.body.appendChild(document.createElement("p"));
        decoy.popover = "manual";
        decoy.style.cssText = "width: 100vw; height: 100vh; pointer-events: none";
        decoy.showPopover();
        for (let frame = 0; frame < 30; frame++) await new Promise(requestAnimationFrame);
    }""")
    tab.click(point)
    tab.control("This page covers")
    assert tab.notes() == []


def test_clicking_a_highlight_opens_its_note_where_the_page_cannot_read_it(tab):
    tab.visit(*ARXIV)
    tab.run("() => { window.heard = []; onmessage = (event) => heard.push(event.data) }")
    tab.highlight(".abstract", "progress stalls")
    write(tab, tab.notes()[0], SECRET)
    tab.click(tab.ends(".abstract", "gress")[0])

    wait_for_paint(tab, "active-yellow", "progress stalls")
    wait_until(lambda: SECRET in tab.opened_notes(), "the note to be shown")
    pry = """(secret) => [
        document.documentElement.outerHTML.includes(secret), window.find(secret), frames.length,
        heard, localStorage.length + sessionStorage.length, document.cookie,
    ]"""
    assert tab.run(pry, SECRET) == [False, False, 0, [], 0, ""]
