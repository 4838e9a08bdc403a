"""Postil as people install it: away from the checkout, with nothing built beforehand."""

import io
import json
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import flask
import pytest

from tests.support.api import HttpCaller
from tests.support.data import ROOT
from tests.support.server import PASSWORD, Server


def run(*command, cwd=None):
    done = subprocess.run(command, cwd=cwd, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    return done.stdout


@pytest.fixture
def source(tmp_path):
    """A repository of the files that a commit made now would hold."""
    folder = tmp_path / "source"
    listed = run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard", cwd=ROOT)
    for name in filter(lambda name: (ROOT / name).is_file(), listed.split("\0")):
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy(ROOT / name, folder / name)
    author = ("-c", "user.name=Tests", "-c", "user.email=tests@example.org")
    for step in (("init",), ("add", "."), (*author, "commit", "--no-gpg-sign", "-m", "All")):
        run("git", *step, cwd=folder)
    return folder


def from_git(source):
    return f"git+{source.as_uri()}"


def from_wheel(source):
    run(sys.executable, "-m", "build", source)  # by way of the source archive
    return next((source / "dist").glob("*.whl"))


def install(requirement, folder):
    """Into a new environment, which borrows only Postil's dependencies from this one."""
    run(sys.executable, "-m", "venv", "--without-pip", folder)
    python = folder / "bin" / "python"
    run(sys.executable, "-m", "pip", "--python", python, "install", "--no-deps", requirement)
    packages = next(folder.glob("lib/python*/site-packages"))
    (packages / "borrowed.pth").write_text(str(Path(flask.__file__).parents[1]))
    found = run(
        python, "-c", "import postil, postil_search as s; print(postil.__file__, s.__file__)"
    )
    assert all(Path(file).is_relative_to(packages) for file in found.split())
    return folder / "bin" / "postil"


@pytest.mark.parametrize("package", [from_wheel, from_git])
def test_an_installed_postil_serves_the_app_the_extension_and_search(package, source, tmp_path):
    command = install(package(source), tmp_path / "environment")
    shutil.rmtree(source)
    with Server(tmp_path, command=[command], own_meilisearch=True) as server:
        browser = HttpCaller(server.url)
        browser.session.headers["X-Postil-Client"] = "web"
        token = server.setup_link.partition("#")[2]
        browser.post("/links/redeem", {"token": token, "name": "Ada", "password": PASSWORD})
        assert browser.post("/samples").ok
        server.wait_for_index()
        found = browser.get("/search", q="").json()
        assert (found["total"], found["degraded"]) == (12, False)

        assert "/assets/" in browser.session.get(f"{server.url}/lists").text
        for name in ("chromium", "firefox"):
            download = browser.session.get(f"{server.url}/downloads/postil-{name}.zip")
            manifest = json.loads(
                zipfile.ZipFile(io.BytesIO(download.content)).read("manifest.json")
            )
            assert manifest["manifest_version"] == 3
