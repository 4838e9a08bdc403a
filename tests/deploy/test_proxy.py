"""The shipped Caddyfile, in the real Caddy, with TLS on loopback."""

import subprocess
from types import SimpleNamespace

import pytest
import requests

from tests.support.api import HttpCaller
from tests.support.data import ROOT
from tests.support.provision import require
from tests.support.server import PASSWORD, Server
from tests.support.waiting import free_port, wait_until

# Leave this machine's port 80, other interfaces and trust store alone.
ON_LOOPBACK = "admin off\nauto_https disable_redirects\ndefault_bind 127.0.0.1\nskip_install_trust"


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    caddy = require("caddy")
    folder = tmp_path_factory.mktemp("proxy")
    domain = f"localhost:{free_port()}"
    url = f"https://{domain}"
    config, log = folder / "Caddyfile", folder / "caddy.log"
    config.write_text((ROOT / "deploy" / "Caddyfile").read_text().replace("admin off", ON_LOOPBACK))
    authority = folder / "caddy" / "pki" / "authorities" / "local" / "root.crt"

    def caller(token=None):
        through = HttpCaller(url)
        through.session.verify = str(authority)
        through.session.headers.update({"Authorization": f"Bearer {token}"} if token else {})
        return through

    def answers():
        try:
            return caller().get("/server").ok
        except OSError:
            return False

    with Server(folder, POSTIL_PUBLIC_URL=url, POSTIL_METRICS_TOKEN="scraper") as server:
        environment = dict.fromkeys(("HOME", "XDG_DATA_HOME", "XDG_CONFIG_HOME"), str(folder))
        environment |= {"POSTIL_DOMAIN": domain, "POSTIL_UPSTREAMS": f"127.0.0.1:{server.port}"}
        with log.open("w") as output:
            proxy = subprocess.Popen([caddy, "run", "-c", config], env=environment, stderr=output)
        try:
            wait_until(answers, "Caddy")
            ada = server.add_account("Ada")
            yield SimpleNamespace(url=url, server=server, log=log, caller=caller, ada=ada)
        finally:
            proxy.kill()
            proxy.wait()


def test_a_poke_streams_through_at_once(site):
    with site.caller(site.ada.token).call("GET", "/sync/pokes", stream=True) as stream:
        events = (line for line in stream.iter_lines(1) if line)
        assert next(events) == b"data: pull"
        site.ada.mutate("preference.set", id="theme", value="dark")
        assert next(events) == b"data: pull"


def test_the_session_cookie_is_secure_and_bound_to_the_host(site):
    body = {"name": "Ada", "password": PASSWORD}
    reply = site.caller().post("/session", body, headers={"Origin": site.url})
    cookie = reply.headers["Set-Cookie"]
    assert cookie.startswith("__Host-")
    assert {"Secure", "HttpOnly", "SameSite=Lax"} <= set(cookie.split("; "))
    assert "max-age" in reply.headers["Strict-Transport-Security"]


def test_metrics_do_not_pass_the_proxy(site):
    scraper = site.caller("scraper").session
    assert scraper.get(f"{site.server.url}/metrics").status_code == 200
    assert scraper.get(f"{site.url}/metrics").status_code == 404


def test_a_failed_request_leaves_no_query_or_token_in_the_proxys_log(site):
    site.server.stop()
    try:
        reply = site.caller(site.ada.token).call(
            "GET", "/search", query={"q": "zeppelins"}, headers={"Referer": "/?q=zeppelins"}
        )
    finally:
        site.server.start()
    assert reply.status_code in (requests.codes.bad_gateway, requests.codes.unavailable)
    wait_until(lambda: "http.log.error" in site.log.read_text(), "the failure in the log")
    assert "zeppelins" not in site.log.read_text()
    assert site.ada.token not in site.log.read_text()
