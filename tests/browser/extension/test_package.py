"""What the stores, and a careful user, look for in the packages."""

import json
import os
import subprocess
import zipfile

import pytest

from tests.support.data import ROOT
from tests.support.extension import DIST, built

DOWNLOADS = ROOT / "server" / "postil" / "web" / "built" / "downloads"
ZIPS = {
    "chromium": DOWNLOADS / "postil-chromium.zip",
    "firefox": DOWNLOADS / "postil-firefox.zip",
    "store": DIST / "postil-chrome-web-store.zip",
}


@pytest.mark.parametrize("name", ZIPS)
def test_a_package_is_whole_and_asks_for_no_more_than_the_paper_sites(name):
    built("chromium")
    with zipfile.ZipFile(ZIPS[name]) as package:
        manifest = json.loads(package.read("manifest.json"))
        assert set(manifest["icons"].values()) <= set(package.namelist())
    assert len(manifest["description"]) <= 132
    assert ("key" in manifest) == (name == "chromium")
    assert "unlimitedStorage" in manifest["permissions"]
    assert not {"tabs", "history", "webNavigation"} & set(manifest["permissions"])
    sites = manifest["host_permissions"] + manifest["content_scripts"][0]["matches"]
    assert not [site for site in sites if "." not in site]


def test_web_ext_lint_finds_no_errors():
    lint = subprocess.run(
        [ROOT / "node_modules/.bin/web-ext", "lint", "-s", built("firefox"), "-o", "json"],
        env={**os.environ, "NO_UPDATE_NOTIFIER": "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    assert json.loads(lint.stdout)["errors"] == []
