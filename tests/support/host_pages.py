"""One way to drive a web page that the extension runs in, whether in Chromium or in Firefox.

Addresses have no scheme: Chromium is served over https, and Firefox over http.
"""

import mimetypes
from urllib.parse import urlsplit

from playwright.sync_api import Error as PlaywrightError
from selenium.common import (
    DetachedShadowRootException,
    StaleElementReferenceException,
    WebDriverException,
)
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.common.by import By

from tests.support.data import ROOT
from tests.support.extension import ORIGIN
from tests.support.waiting import wait_until

REMOVED_MEANWHILE = DetachedShadowRootException, StaleElementReferenceException
HOSTS = "span[style*='initial']"
CONTROLS = """(root) => [...root.querySelectorAll("button, iframe, [role=status]")]
    .filter((control) => control.checkVisibility() && !control.closest("[inert]"))
    .map((control) => {
        const { x, y, width, height } = control.getBoundingClientRect();
        return { label: control.textContent || control.title, x: x + width / 2, y: y + height / 2 };
    })"""
PAINTED = """() => Object.fromEntries([...CSS.highlights]
    .filter(([, ranges]) => ranges.size)
    .map(([name, ranges]) => [name.replace("postil-", ""), [...ranges].join("…")]))"""
# Where the first and the last letter of some words stand, once they are in view.
ENDS = """async ([selector, words]) => {
    // A font that arrives moves the words, and is only asked for once they are laid out.
    document.body.getBoundingClientRect();
    await document.fonts.ready;
    const texts = document.createTreeWalker(document.querySelector(selector), NodeFilter.SHOW_TEXT);
    while (texts.nextNode() && !texts.currentNode.data.includes(words));
    const range = new Range();
    range.setStart(texts.currentNode, texts.currentNode.data.indexOf(words));
    range.setEnd(texts.currentNode, range.startOffset + words.length);
    const { top, bottom } = range.getBoundingClientRect();
    if (top < 0 || bottom > innerHeight) scrollBy(0, top - innerHeight / 2);
    const lines = [...range.getClientRects()].filter((line) => line.width > 1);
    const middle = (line) => line.top + line.height / 2;
    const [first, last] = [lines[0], lines.at(-1)];
    // The scroll's event comes with the next frame.
    for (const _ of [1, 2]) await new Promise(requestAnimationFrame);
    return [[first.left + 1, middle(first)], [last.right - 1, middle(last)]];
}"""
PAGE_TEXT = "() => document.body?.innerText ?? ''"
BUTTON = """(label) => [...document.querySelectorAll("button")].find((one) =>
    [one.ariaLabel, one.textContent.trim()].includes(label))"""
TO_TAB = """async ([url, type, args]) => {
    const tab = (await chrome.tabs.query({})).find((tab) => tab.url === url);
    return chrome.tabs.sendMessage(tab.id, { type, args });
}"""


def fixture_page(name):
    return (ROOT / "tests/fixtures/pages" / f"{name}.html").read_text("utf-8")


class Tab:
    """`extension` is a Profile or a Firefox."""

    def controls(self):
        """What Postil shows in its closed roots, and would take a click on."""
        try:
            return [control for root in self._in_each_root(CONTROLS) for control in root]
        except REMOVED_MEANWHILE:
            return self.controls()

    def labels(self):
        return [control["label"] for control in self.controls()]

    def control(self, label):
        found = wait_until(lambda: [c for c in self.controls() if label in c["label"]], label)
        return found[0]["x"], found[0]["y"]

    def press(self, label):
        self.click(self.control(label))

    def ends(self, selector, words):
        return self.run(ENDS, [selector, words])

    def select(self, selector, words, until=None):
        """Drags across the words, or from them to the end of `until`."""
        self.drag(self.ends(selector, words)[0], self.ends(selector, until or words)[1])

    def highlight(self, selector, words, until=None, colour="yellow"):
        self.select(selector, words, until)
        self.press(f"Highlight in {colour}")
        wait_until(lambda: words in self.painted().get(f"own-{colour}", ""), "the highlight")

    def painted(self):
        """The painted text by layer, with "…" wherever a formula or an element cuts it."""
        return self.run(PAINTED)

    def tinted_formulas(self):
        return self.run("() => document.getAnimations().map((one) => one.effect.target.localName)")

    def card_text(self):
        """Empty while there is no card, or one is taking another's place."""
        try:
            return self.in_card(PAGE_TEXT) if self.has_card() else ""
        except (PlaywrightError, WebDriverException):
            return ""

    def has_card(self):
        return "Postil" in self.labels()

    def wait_for_card(self, *texts):
        wait_until(lambda: all(text in self.card_text() for text in texts), f"a card with {texts}")

    def command(self, kind, args=None):
        """Sends the content script a message, as the background worker does."""
        return self.extension.evaluate(TO_TAB, [self.run("() => location.href"), kind, args])

    def notes(self):
        return self.extension.call("query", "notes", {})

    def saved(self):
        return [held["paper"] for held in self.extension.call("query", "saved") if held["reading"]]


class ChromiumTab(Tab):
    def __init__(self, profile):
        self.extension = profile
        self.page = profile.context.new_page()
        self.session = profile.context.new_cdp_session(self.page)
        self.served = {}
        self.page.route(lambda url: url.startswith("https://"), self._serve)

    def _serve(self, route):
        file = ROOT / urlsplit(route.request.url).path[1:]
        if route.request.url in self.served:
            route.fulfill(**self.served[route.request.url])
        elif "/node_modules/" in route.request.url and file.is_file():
            route.fulfill(path=file)
        else:
            route.fulfill(status=404)

    def visit(self, address, page):
        """`page` is HTML, or a file's Path."""
        is_html = isinstance(page, str)
        kind = "text/html" if is_html else mimetypes.guess_type(page)[0]
        self.served[f"https://{address}"] = {
            "body": page if is_html else page.read_bytes(),
            "content_type": f"{kind}; charset=utf-8",
        }
        self.page.bring_to_front()
        self.page.goto(f"https://{address}")

    def run(self, script, argument=None):
        return self.page.evaluate(script, argument)

    def _in_each_root(self, script):
        """By handles, which stay valid if a mark is removed meanwhile."""
        send = self.session.send
        query = {"expression": f'[...document.querySelectorAll("{HOSTS}")]'}
        hosts = send("Runtime.evaluate", query)["result"]["objectId"]
        for item in send("Runtime.getProperties", {"objectId": hosts, "ownProperties": True})[
            "result"
        ]:
            if not item["name"].isdigit():
                continue
            host = send("DOM.describeNode", {"objectId": item["value"]["objectId"]})["node"]
            root = {"backendNodeId": host["shadowRoots"][0]["backendNodeId"]}
            call = {
                "functionDeclaration": f"function () {{ return ({script})(this) }}",
                "objectId": send("DOM.resolveNode", root)["object"]["objectId"],
                "returnByValue": True,
            }
            yield send("Runtime.callFunctionOn", call)["result"]["value"]

    def hover(self, point):
        self.page.mouse.move(*point)

    def click(self, point):
        self.page.mouse.click(*point)

    def drag(self, start, end):
        self.hover(start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=3)
        self.page.mouse.up()

    def key(self, name):
        self.page.keyboard.press(name)

    def screenshot(self, path):
        self.page.screenshot(path=path)

    def _card(self):
        return self.extension.card_in(self.page)

    def in_card(self, script, argument=None):
        return self._card().evaluate(script, argument)

    def press_in_card(self, label):
        """A real click can hang: the frame may be gone before it has acknowledged it."""
        wait_until(lambda: self.in_card(f"(label) => !!({BUTTON})(label)", label), label)
        self.in_card(f"(label) => void setTimeout(() => ({BUTTON})(label).click())", label)

    def opened_notes(self):
        """The text of the side panel, which a click in the page opens."""
        return self.extension.side_panel().inner_text("body")

    def allow(self, host):
        """Runs Postil on a site of the user's choice. Headless Chromium cannot show its prompt."""
        settings = self.extension.context.new_page()
        settings.goto("chrome://extensions", wait_until="commit")
        origin = f"*://{host}/*"
        grant = "([id, origin]) => chrome.developerPrivate.addHostPermission(id, origin)"
        settings.evaluate(grant, [urlsplit(ORIGIN).netloc, origin])
        settings.close()
        self.extension.evaluate("(one) => chrome.permissions.request({ origins: [one] })", origin)


class FirefoxTab(Tab):
    def __init__(self, firefox):
        self.extension = firefox
        self.driver = firefox.driver
        self.driver.switch_to.new_window("tab")
        firefox.web.pages = _WithNodeModules(firefox.web.pages)

    def visit(self, address, page):
        self.extension.web.pages[f"http://{address}"] = page
        self.driver.get(f"http://{address}")

    def run(self, script, argument=None):
        return self.driver.execute_script(f"return ({script})(arguments[0])", argument)

    def _in_each_root(self, script):
        hosts = self.driver.find_elements(By.CSS_SELECTOR, HOSTS)
        return [self.run(script, host.shadow_root) for host in hosts]

    def _mouse(self, *steps):
        """Each step is a point to move to, or the name of what the button does."""
        actions = ActionChains(self.driver, duration=0).w3c_actions
        for step in steps:
            if isinstance(step, str):
                getattr(actions.pointer_action, step)()
            else:
                actions.pointer_action.move_to_location(*map(round, step))
        actions.perform()

    def hover(self, point):
        self._mouse(point)

    def click(self, point):
        self._mouse(point, "click")

    def drag(self, start, end):
        self._mouse(start, "pointer_down", [start[0] + 6, start[1]], end, "pointer_up")

    def key(self, name):
        ActionChains(self.driver).send_keys(getattr(Keys, name.upper())).perform()

    def screenshot(self, path):
        self.driver.save_screenshot(path)

    def in_card(self, script, argument=None):
        with self.extension.in_card():
            return self.run(script, argument)

    def press_in_card(self, label):
        with self.extension.in_card():
            wait_until(lambda: self.run(BUTTON, label), label).click()

    def opened_notes(self):
        """The text of the frame, as a click in the page cannot open Firefox's sidebar."""
        return self.card_text()


class _WithNodeModules(dict):
    def get(self, url):
        file = ROOT / urlsplit(url).path[1:]
        return file if "/node_modules/" in url and file.is_file() else super().get(url)
