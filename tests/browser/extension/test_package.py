"""What the stores, and a careful user, look for in the packages."""

import io
import json
import os
import subprocess
from zipfile import ZipFile

import pytest
import requests
from playwright.sync_api import expect

from tests.support.data import ROOT
from tests.support.extension import built


def contents(archive):
    with ZipFile(archive) as package:
        return {name: package.read(name) for name in package.namelist()}


@pytest.fixture(scope="module")
def stores(tmp_path_factory):
    built("chromium")
    folder = tmp_path_factory.mktemp("stores")
    subprocess.run(["node", "extension/build/stores.mjs", folder], cwd=ROOT, check=True)
    return folder


@pytest.mark.parametrize("browser", ["chrome", "firefox"])
def test_a_stores_package_is_whole_and_asks_for_no_more_than_the_paper_sites(stores, browser):
    package = contents(*stores.glob(f"*-{browser}.zip"))
    manifest = json.loads(package["manifest.json"])
    assert set(manifest["icons"].values()) <= set(package)
    assert len(manifest["description"]) <= 132
    assert "key" not in manifest
    assert "unlimitedStorage" in manifest["permissions"]
    assert not {"tabs", "history", "webNavigation"} & set(manifest["permissions"])
    sites = manifest["host_permissions"] + manifest["content_scripts"][0]["matches"]
    assert not [site for site in sites if "." not in site]
    reasons = (stores / "permissions.md").read_text()
    assert [name for name in manifest["permissions"] if f"`{name}`" not in reasons] == []
    assert (stores / "privacy.md").is_file()
    for licence in (ROOT / "LICENSE", ROOT / "node_modules/preact/LICENSE"):
        assert licence.read_bytes().strip() in package["licences.txt"]


def test_the_source_archive_builds_the_package_that_is_submitted(stores, tmp_path):
    with ZipFile(*stores.glob("*-source.zip")) as source:
        source.extractall(tmp_path)
    (tmp_path / "node_modules").symlink_to(ROOT / "node_modules")
    subprocess.run(["node", "extension/build/extension.mjs"], cwd=tmp_path, check=True)
    folder = tmp_path / "extension/dist/firefox"
    files = [path for path in folder.rglob("*") if path.is_file()]
    rebuilt = {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}
    assert rebuilt == contents(*stores.glob("*-firefox.zip"))


def test_the_package_that_a_server_hands_out_offers_its_address(lab, new_profile, tmp_path):
    built("chromium")
    for browser in ("firefox", "chromium"):
        download = requests.get(f"{lab.url}/downloads/postil-{browser}.zip", timeout=30).content
        assert json.loads(contents(io.BytesIO(download))["server.json"]) == {"address": lab.url}
    ZipFile(io.BytesIO(download)).extractall(tmp_path)
    settings = new_profile(extension=tmp_path).settings
    expect(settings.get_by_label("Server address")).to_have_value(lab.url)


def test_web_ext_lint_finds_nothing_that_postil_could_avoid():
    lint = subprocess.run(
        [ROOT / "node_modules/.bin/web-ext", "lint", "-s", built("firefox"), "-o", "json"],
        env={**os.environ, "NO_UPDATE_NOTIFIER": "1"},
        capture_output=True,
        text=True,
        check=False,
    )
    found = json.loads(lint.stdout)
    assert found["errors"] == []
    # Preact holds one, for a property that Postil never passes.
    assert [one["message"] for one in found["warnings"]] == ["Unsafe assignment to innerHTML"]
    sources = (ROOT / "extension/src").rglob("*.ts*")
    assert [path for path in sources if "innerhtml" in path.read_text("utf-8").lower()] == []
