"""The built extension in real Firefox, through Selenium, kept off the network."""

import json
import mimetypes
import os
import threading
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

from selenium import webdriver
from selenium.webdriver.common.by import By
from selenium.webdriver.firefox.service import Service

from tests.support.extension import built
from tests.support.provision import require
from tests.support.waiting import wait_until

UUID = "5c0f1e0a-7678-4a11-9d0e-0123456789ab"
ORIGIN = f"moz-extension://{UUID}"


class Web(ThreadingHTTPServer):
    """Stands in for every http:// site. `pages` maps an address to HTML, or to a file's Path."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Answer)
        self.pages = {}
        threading.Thread(target=self.serve_forever, daemon=True).start()


class _Answer(BaseHTTPRequestHandler):
    def do_GET(self):
        url = f"http://{self.headers['Host']}{self.path}"
        page = self.server.pages.get(url) or self.server.pages.get(url.partition("?")[0])
        if page is None:
            return self.send_error(404)
        is_file = isinstance(page, Path)
        kind = mimetypes.guess_type(page)[0] if is_file else "text/html"
        self.send_response(200)
        self.send_header("Content-Type", f"{kind}; charset=utf-8")
        self.send_header("Access-Control-Allow-Origin", "*")
        self.end_headers()
        return self.wfile.write(page.read_bytes() if is_file else page.encode())

    def log_message(self, *_):
        pass


class Firefox:
    """Use it in a `with`. `driver` is Selenium's, and `web.pages` is what the sites answer."""

    def __init__(self, **preferences):
        os.environ.update(SE_OFFLINE="true", SE_AVOID_STATS="true")
        manifest = json.loads((built("firefox") / "manifest.json").read_text())
        self.addon_id = manifest["browser_specific_settings"]["gecko"]["id"]
        options = webdriver.FirefoxOptions()
        options.binary_location = str(require("firefox"))
        service = Service(str(require("geckodriver")), service_args=["--allow-system-access"])
        self.web = Web()
        options.add_argument("--headless")
        for name, value in {**self._preferences(), **preferences}.items():
            options.set_preference(name, value)
        self.driver = webdriver.Firefox(options, service)
        self.driver.set_script_timeout(90)
        self._control = self.driver.current_window_handle
        try:
            self._install()
        except BaseException:
            self.__exit__()
            raise

    def _install(self):
        self.driver.install_addon(str(built("firefox")), temporary=True)
        # A first install opens the settings, which would otherwise take the focus later.
        self._close_tab_at("/options.html")
        self.driver.get(f"{ORIGIN}/card.html")

    def _preferences(self):
        port = self.web.server_port
        return {
            "extensions.webextensions.uuids": json.dumps({self.addon_id: UUID}),
            "network.dns.forceResolve": "127.0.0.1",
            "network.socket.forcePort": f"80={port};443={port}",
            "network.proxy.type": 0,
            "network.stricttransportsecurity.preloadlist": False,
            "network.disable-localhost-when-offline": True,
            "dom.security.https_first": False,
            # These save CPU: without a graphics card, each process and each frame is costly.
            "dom.ipc.processPrelaunch.enabled": False,
            "browser.newtab.preload": False,
            "ui.prefersReducedMotion": 1,
            "layout.frame_rate": 20,
        }

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.driver.quit()
        self.web.shutdown()
        self.web.server_close()

    @contextmanager
    def chrome(self):
        """Inside, the driver works on the browser's own window."""
        with self.driver.context(self.driver.CONTEXT_CHROME):
            yield self.driver

    def _close_tab_at(self, part):
        script = """const tab = gBrowser.tabs.find(
            (tab) => tab.linkedBrowser.currentURI.spec.includes(arguments[0]));
            if (tab && gBrowser.tabs.length > 1) gBrowser.removeTab(tab);
            return Boolean(tab);"""
        with self.chrome() as window:
            wait_until(lambda: window.execute_script(script, part), f"a tab at {part}")

    def open(self, name):
        """Opens one of the extension's pages in a new tab."""
        self.driver.switch_to.new_window("tab")
        self.driver.get(f"{ORIGIN}/{name}")

    def visit(self, url, html=None):
        """Opens an http:// address in a new tab. Given `html`, that is served there."""
        if html is not None:
            self.web.pages[url] = html
        self.driver.switch_to.new_window("tab")
        self.driver.get(url)

    def find(self, selector, text=""):
        """Waits for an element that holds the text."""
        script = """return [...document.querySelectorAll(arguments[0])]
            .find((element) => element.textContent.includes(arguments[1]));"""
        return wait_until(
            lambda: self.driver.execute_script(script, selector, text), f"{selector} {text}"
        )

    def focused(self, tag):
        """Waits for the page to put its focus on such an element. In a window that the system has
        not focused, as in a headless one, `:focus` matches nothing."""
        script = (
            "return document.activeElement?.localName === arguments[0] && document.activeElement"
        )
        return wait_until(lambda: self.driver.execute_script(script, tag), f"focus on a {tag}")

    def evaluate(self, script, argument=None):
        """Runs a function with the extension's rights, in a tab that is in front meanwhile."""
        present = self.driver.current_window_handle
        self.driver.switch_to.window(self._control)
        try:
            return self.driver.execute_script(f"return ({script})(arguments[0])", argument)
        finally:
            self.driver.switch_to.window(present)

    def ask(self, kind, args=None):
        reply = self.evaluate("(m) => browser.runtime.sendMessage(m)", {"type": kind, "args": args})
        assert "result" in reply, reply
        return reply["result"]

    def call(self, method, *args):
        """Calls the store: call("query", "notes", {}), call("mutate", [...]), call("sync")."""
        account = self.ask("setup")["connection"]["account"]
        return self.ask("client", {"accountId": account["id"], "method": method, "args": args})

    def pair(self, caller, address=None):
        self.ask("beginPairing", address or caller.url)
        approval = caller.post("/pairings/approve", {"code": self.ask("setup")["pairing"]["code"]})
        assert approval.ok, approval.text
        wait_until(lambda: self.ask("setup")["pairing"] is None, "the approval to arrive")
        self._close_tab_at(address or caller.url)
        self.call("sync")
        return self

    def press_shortcut(self, letter):
        """Presses Alt+Shift and the letter in the browser's window, as a person would."""
        keys = webdriver.Keys
        with self.chrome() as window:
            window.find_element(By.ID, "main-window").send_keys(keys.ALT, keys.SHIFT, letter)

    def choose_menu(self, element, label):
        """Right-clicks the element, and chooses one of Postil's items."""
        webdriver.ActionChains(self.driver).context_click(element).perform()
        script = """const menu = document.getElementById("contentAreaContextMenu");
            const item = menu.querySelector(`menuitem[label="${arguments[0]}"]`);
            if (!item || menu.state !== "open") return false;
            if (item.parentNode.state !== "open") return item.closest("menu").openMenu(true);
            item.parentNode.activateItem(item);
            return true;"""
        with self.chrome() as window:
            wait_until(lambda: window.execute_script(script, label), f"the menu item {label}")

    @contextmanager
    def in_card(self):
        """Inside, the driver works on the card's frame, which stands in a closed shadow root."""

        def frames():
            hosts = self.driver.find_elements(By.CSS_SELECTOR, "html > span")
            roots = [host.shadow_root for host in hosts]
            return [one for root in roots for one in root.find_elements(By.CSS_SELECTOR, "iframe")]

        self.driver.switch_to.frame(wait_until(frames, "the card")[0])
        try:
            yield
        finally:
            self.driver.switch_to.default_content()

    @contextmanager
    def in_sidebar(self):
        """Gives a function that runs a script on the sidebar's document. It works from another
        window, since the sidebar follows whichever tab is in front."""
        # A sidebar opens in whichever window is on top by then, so the new one has to wait.
        with self.chrome() as window:
            wait_until(
                lambda: window.execute_script("return SidebarController.isOpen"), "a sidebar"
            )
        present = self.driver.current_window_handle
        self.driver.switch_to.new_window("window")
        self.driver.get(f"{ORIGIN}/card.html")
        # The new window may get a sidebar of its own, and sooner.
        own = self.driver.execute_script("return browser.windows.getCurrent().then((it) => it.id)")

        def run(script, argument=None):
            first = f"""const views = (more) => browser.extension.getViews(
                    {{ type: "sidebar", ...more }});
                const view = views().find((one) => !views({{ windowId: {own} }}).includes(one));"""
            call = f"return view && ({script})(view.document, arguments[0])"
            return self.driver.execute_script(first + call, argument)

        try:
            yield run
        finally:
            self.driver.close()
            self.driver.switch_to.window(present)
