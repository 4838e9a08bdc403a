"""The keyword in Chromium's address bar. The tests fire its events: Chromium gives no sign when
the bar has taken the focus or drawn its rows, so real keys get lost on a busy machine."""

from xml.etree import ElementTree

from playwright.sync_api import expect

from tests.support.web import write_note

TYPE = """(text) => new Promise((done) => {
    const { omnibox } = chrome;
    const setHint = omnibox.setDefaultSuggestion;
    let hint = { description: "" };
    omnibox.setDefaultSuggestion = async (next) => {
        await setHint(next);
        hint = next;
    };
    omnibox.onInputChanged.dispatch(text, (papers) => {
        omnibox.setDefaultSuggestion = setHint;
        done([{ content: text, ...hint }, ...papers]);
    });
})"""


def rows_for(browser, text):
    """Maps each row's words to what it enters. Like Chromium, it reads descriptions as XML, and
    takes the hint that stands when the suggestions arrive."""
    return {
        "".join(ElementTree.fromstring(f"<p>{row['description']}</p>").itertext()): row["content"]
        for row in browser.worker.evaluate(TYPE, text)
    }


def enter(browser, text):
    script = "(text) => chrome.omnibox.onInputEntered.dispatch(text, 'newForegroundTab')"
    with browser.context.expect_page() as opened:
        browser.worker.evaluate(script, text)
    return opened.value


def test_a_misspelt_word_suggests_the_paper_and_enter_opens_it(browser, lab, me):
    [teacups] = me.get("/search", q="teacups").json()["hits"]
    address = f"{lab.url}/papers/{teacups['id']}"
    assert rows_for(browser, "teacpus") == {
        "Showing results for teacups Enter offers what you typed": "teacpus",
        "Tides & <Ripples> in Very Small Teacups Dara Nouri, FIELD 2024": address,
    }
    expect(enter(browser, address)).to_have_url(address)


def test_the_first_row_says_that_the_server_is_away_only_while_it_is(browser, me, moss):
    write_note(me, moss["id"], "Kept on this device")
    browser.call("sync")
    browser.context.set_offline(True)
    assert list(rows_for(browser, "moss")) == [
        "Your Postil server is not answering Showing the papers on this device",
        "Moss Growth on Quiet Stones Ada Okafor et al., FIELD 2024",
    ]
    browser.context.set_offline(False)
    assert "Search Postil Enter shows every result" in rows_for(browser, "moss")
