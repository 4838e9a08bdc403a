"""The built extension in real Chromium. A pytest plugin."""

import functools
import shutil
import subprocess
import tempfile

import pytest
from filelock import FileLock

from tests.support.browser import PATIENCE_MS, launch_options, watch_for_faults
from tests.support.data import ROOT
from tests.support.waiting import free_port, wait_until

EXTENSION_ID = "mnocfkcljalocpgedppahgkfngfifnnn"
ORIGIN = f"chrome-extension://{EXTENSION_ID}"
DIST = ROOT / "extension" / "dist"


@functools.cache
def built(browser):
    """The unpacked extension's folder, built again if a source is newer."""
    manifest = DIST / browser / "manifest.json"
    with FileLock(ROOT / "node_modules" / ".postil-build.lock"):
        sources = [path for part in ("src", "build") for path in (DIST.parent / part).rglob("*")]
        newest = max(path.stat().st_mtime for path in sources)
        if not manifest.exists() or manifest.stat().st_mtime < newest:
            subprocess.run(["node", "extension/build/extension.mjs"], cwd=ROOT, check=True)
    return manifest.parent


class Profile:
    """One Chromium profile with the extension. Use it in a `with`, or call `close`.

    `faults` collects what the extension's pages throw, and their breaches of its policy.
    In a new profile, `settings` is the tab that the extension opened when it was installed.
    """

    def __init__(self, playwright, folder=None, extension=None, **options):
        self.playwright = playwright
        is_new = folder is None or not folder.exists()
        self.temporary = None if folder else tempfile.mkdtemp(prefix="postil-profile-")
        self.debugging_port = free_port()
        self.faults = []
        self._control = None
        extension = extension or built("chromium")
        self.context = playwright.chromium.launch_persistent_context(
            folder or self.temporary,
            **launch_options(
                f"--disable-extensions-except={extension}",
                f"--load-extension={extension}",
                f"--remote-debugging-port={self.debugging_port}",
                headless=options.pop("headless", True),
            ),
            **{"locale": "en-GB", **options},
        )
        self.context.set_default_timeout(PATIENCE_MS)
        if not self.context.service_workers:
            self.context.wait_for_event("serviceworker")
        # Chromium opens the settings in the active tab if that is blank, as every new tab is at
        # first. So no tab may be opened until they are there.
        self.settings = wait_until(self._settings_tab, "the settings to open") if is_new else None

    def _settings_tab(self):
        self.context.cookies()  # Playwright hears of tabs only during a call.
        return next((p for p in self.context.pages if p.url == f"{ORIGIN}/options.html"), None)

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.close()

    def close(self):
        self.context.close()
        if self.temporary:
            shutil.rmtree(self.temporary, ignore_errors=True)

    @property
    def worker(self):
        return [one for one in self.context.service_workers if one.url.startswith(ORIGIN)][-1]

    def open(self, name, over=None):
        """Opens popup.html, panel.html or options.html as a tab. Given `over`, that page stays
        the active tab, as it would under the real popup or beside the real panel."""
        page = self.context.new_page()
        watch_for_faults(page, self.faults)
        size = {"popup.html": (440, 600), "panel.html": (360, 720)}.get(name)
        # Without a viewport this would resize the real window, for every later tab too.
        if size and page.viewport_size:
            page.set_viewport_size({"width": size[0], "height": size[1]})
        if over:
            over.bring_to_front()
        page.goto(f"{ORIGIN}/{name}")
        return page

    def visit(self, url, html=None):
        """Opens a web page. Given `html`, that is served at the address."""
        page = self.context.new_page()
        if html is not None:
            page.route(
                lambda asked: asked == url,
                lambda route: route.fulfill(body=html, content_type="text/html; charset=utf-8"),
            )
        page.goto(url)
        return page

    def evaluate(self, script, argument=None):
        """Runs a function with the extension's rights, in a page that holds no view open."""
        if self._control is None:
            active = self.context.pages[-1]
            self._control = self.context.new_page()
            self._control.goto(f"{ORIGIN}/card.html")
            active.bring_to_front()
        return self._control.evaluate(script, argument)

    def ask(self, kind, args=None):
        """Sends the background worker a message, as the extension's pages do."""
        reply = self.evaluate("(m) => chrome.runtime.sendMessage(m)", {"type": kind, "args": args})
        assert "result" in reply, reply
        return reply["result"]

    def call(self, method, *args):
        """Calls the store: call("query", "notes", {}), call("mutate", [...]), call("sync")."""
        account = self.ask("setup")["connection"]["account"]
        return self.ask("client", {"accountId": account["id"], "method": method, "args": args})

    def pair(self, caller, address=None):
        """Connects to the server as the caller's account, and waits for the first sync."""
        self.ask("setup")
        before = set(self.context.pages)
        self.ask("beginPairing", address or caller.url)
        approval = caller.post("/pairings/approve", {"code": self.ask("setup")["pairing"]["code"]})
        assert approval.ok, approval.text
        wait_until(lambda: self.ask("setup")["pairing"] is None, "the approval to arrive")
        self.call("sync")
        for page in self.context.pages:
            if page not in before or page.url == f"{ORIGIN}/options.html":
                page.close()
        return self

    def _for_active_tab(self, page, body, argument=None):
        page.bring_to_front()
        script = f"""async (argument) => {{
            const [tab] = await chrome.tabs.query({{ active: true, lastFocusedWindow: true }});
            return {body};
        }}"""
        return self.worker.evaluate(script, argument)

    def press_shortcut(self, page, name):
        """Fires a command's handler. Headless Chromium has no browser-level keys."""
        self._for_active_tab(page, "chrome.commands.onCommand.dispatch(argument, tab)", name)

    def choose_menu(self, page, item, **info):
        event = {"menuItemId": item, **info}
        self._for_active_tab(page, "chrome.contextMenus.onClicked.dispatch(argument, tab)", event)

    def badge(self, page):
        return self._for_active_tab(page, "chrome.action.getBadgeText({ tabId: tab.id })")

    def real_view(self, kind):
        """The real POPUP or SIDE_PANEL, once open. Playwright sees it only on a new connection."""
        find = """async (kind) => (await chrome.runtime.getContexts({ contextTypes: [kind] }))
            .find((view) => view.documentUrl)?.documentUrl"""
        url = wait_until(lambda: self.evaluate(find, kind), f"the {kind} to open")
        second = self.playwright.chromium.connect_over_cdp(
            f"http://127.0.0.1:{self.debugging_port}"
        )
        second.contexts[0].set_default_timeout(PATIENCE_MS)
        [view] = [page for page in second.contexts[0].pages if page.url == url]
        watch_for_faults(view, self.faults)
        return view

    def side_panel(self):
        return self.real_view("SIDE_PANEL")

    def card_in(self, page):
        """The frame of the lookup card."""

        def cards():
            page.title()  # Playwright hears of new frames only during a call.
            return [frame for frame in page.frames if frame.url.startswith(f"{ORIGIN}/card.html#")]

        return wait_until(cards, "the card")[0]

    def grant_site(self, host):
        """Answers in advance the prompt for a site, which headless Chromium cannot show."""
        page = self.visit("chrome://extensions")
        grant = "([id, origin]) => chrome.developerPrivate.addHostPermission(id, origin)"
        page.evaluate(grant, [EXTENSION_ID, f"*://{host}/*"])
        page.close()

    def close_tabs(self):
        self.evaluate("() => null")
        for page in self.context.pages:
            if page is not self._control:
                page.close()

    def stop_worker(self):
        """Kills the background worker. The next message or alarm starts a new one."""
        self.evaluate("() => null")
        session = self.context.new_cdp_session(self._control)
        session.send("ServiceWorker.enable")
        session.send("ServiceWorker.stopAllWorkers")
        session.detach()


@pytest.fixture
def new_profile(playwright):
    """Starts profiles, paired if given a caller. The test fails if an extension page throws."""
    profiles = []

    def start(caller=None, **options):
        profiles.append(Profile(playwright, **options))
        return profiles[-1].pair(caller) if caller else profiles[-1]

    yield start
    for profile in profiles:
        profile.close()
    assert [fault for profile in profiles for fault in profile.faults] == []


def _ends(page, selector, words):
    """Where words that lie in one text node of an element start and end."""
    page.locator(selector).first.scroll_into_view_if_needed()
    return page.locator(selector).first.evaluate(
        """(root, words) => {
            const texts = document.createTreeWalker(root, NodeFilter.SHOW_TEXT);
            while (texts.nextNode() && !texts.currentNode.data.includes(words));
            const range = new Range();
            range.setStart(texts.currentNode, texts.currentNode.data.indexOf(words));
            range.setEnd(texts.currentNode, range.startOffset + words.length);
            const lines = [...range.getClientRects()].filter((line) => line.width > 1);
            const middle = (line) => line.top + line.height / 2;
            const last = lines.at(-1);
            return [[lines[0].left + 1, middle(lines[0])], [last.right - 1, middle(last)]];
        }""",
        words,
    )


def long_press(page, selector, word):
    """Holds a finger on a word, which selects it."""
    (left, y), (right, _) = _ends(page, selector, word)
    point = {"x": round((left + right) / 2), "y": round(y), "button": "left"}
    # Of the ways to touch a page from outside, only this one is taken for a long press.
    session = page.context.new_cdp_session(page)
    session.send("Emulation.setEmitTouchEventsForMouse", {"enabled": True})
    session.send("Input.emulateTouchFromMouseEvent", {"type": "mousePressed", **point})
    wait_until(lambda: page.evaluate("String(getSelection())") == word, "the selection")
    session.send("Input.emulateTouchFromMouseEvent", {"type": "mouseReleased", **point})
    session.send("Emulation.setEmitTouchEventsForMouse", {"enabled": False})


def select_words(page, selector, words):
    start, end = _ends(page, selector, words)
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=3)
    page.mouse.up()
