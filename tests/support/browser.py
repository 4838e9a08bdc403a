"""Real Chromium through Playwright, kept off the network. A pytest plugin."""

import json
from contextlib import ExitStack
from functools import cache
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.support.provision import require

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"
PATIENCE_MS = 30_000
# Reaches loopback, yet browsers treat it as any plain http host: not a secure context.
LAB_HOST = "labhost"
# Chromium heeds only the last such list, so this one replaces Playwright's.
UNWANTED_FEATURES = (
    # Each window would render its address bar's popups, which doubles a profile's cost.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,AimEnabled,LensOverlay",
    # These go to the network by themselves.
    "HttpsUpgrades,HttpsFirstBalancedModeAutoEnable,MediaRouter,OptimizationHints",
    "NetworkTimeServiceQuerying,PreconnectToSearch",
    # These upset automation.
    "PaintHolding,DestroyProfileOnBrowserClose,AvoidUnnecessaryBeforeUnloadCheckSync",
    "AvoidCorsURLLoaderRestartOnRedirect",
)


def launch_options(*arguments, headless=True):
    """For `launch` and `launch_persistent_context`."""
    rules = f"MAP {LAB_HOST} 127.0.0.1, MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost"
    return {
        "executable_path": require("chromium"),
        "headless": headless,
        "args": [
            f"--host-resolver-rules={rules}",
            "--no-proxy-server",
            "--disable-quic",
            f"--disable-features={','.join(UNWANTED_FEATURES)}",
            *arguments,
        ],
    }


_running = ExitStack()


@cache
def _shared_playwright():
    expect.set_options(timeout=PATIENCE_MS)
    _running.callback(_shared_playwright.cache_clear)
    return _running.enter_context(sync_playwright())


@cache
def _shared_chromium():
    _running.callback(_shared_chromium.cache_clear)
    return _running.enter_context(_shared_playwright().chromium.launch(**launch_options()))


@pytest.hookimpl(wrapper=True)
def pytest_runtest_teardown(item, nextitem):
    """One Chromium serves file after file, until a file needs none. It cannot last the session:
    while Playwright runs, asyncio.run() fails in this thread."""
    try:
        return (yield)
    finally:
        if not nextitem or (
            nextitem.path != item.path and "playwright" not in nextitem.fixturenames
        ):
            _running.close()


@pytest.fixture(scope="module")
def playwright():
    return _shared_playwright()


@pytest.fixture(scope="module")
def chromium(playwright):
    browser = _shared_chromium()
    yield browser
    for context in browser.contexts:
        context.close()


@pytest.fixture
def new_page(chromium):
    """Opens a page in a profile of its own, with Playwright's context options.

    The test fails if any such page throws or breaks its content security policy.
    """
    contexts, faults = [], []

    def open_page(**options):
        context = chromium.new_context(**{"locale": "en-GB", **options})
        context.set_default_timeout(PATIENCE_MS)
        contexts.append(context)
        page = context.new_page()
        watch_for_faults(page, faults)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


def watch_for_faults(page, faults):
    def note_policy_violation(message):
        if "Content Security Policy" in message.text:
            faults.append(message.text)

    page.on("pageerror", lambda error: faults.append(error.stack or error.message))
    page.on("console", note_policy_violation)


def serious_violations(page):
    """What axe-core rates serious or critical on the page as it stands, one line each."""
    if not page.evaluate("'axe' in window"):
        page.evaluate(AXE.read_text() + ";0")
    options = json.dumps({"resultTypes": ["violations"], "preload": False})
    return [
        f"{violation['id']} at {node['target']}: {node.get('failureSummary')}"
        for violation in page.evaluate(f"axe.run({options}).then((found) => found.violations)")
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
