"""Finds the programs that the tests drive, and installs the missing ones where it can.

`python -m tests.support.provision [NAME...]` installs with apt-get when run as root, else from
conda-forge into .tools/. Tests only look: see `require`.

`--apt` installs only what apt-get has. It needs no Python package, so it can run beside pip.
"""

import argparse
import asyncio
import os
import shutil
import subprocess
import sys
from contextlib import suppress
from dataclasses import dataclass
from functools import cache
from pathlib import Path

TOOLS_FOLDER = Path(__file__).parents[2] / ".tools"
PLAYWRIGHT_FOLDER = TOOLS_FOLDER / "playwright"
INSTALL_SECONDS = 900


@dataclass(frozen=True)
class Tool:
    commands: tuple[str, ...]
    needed_for: str
    apt: tuple[str, ...] = ()
    conda: str | None = None
    # Patterns for places that are not on PATH.
    elsewhere: tuple[str, ...] = ()


TOOLS = {
    "chromium": Tool(
        ("chromium", "chromium-browser"),
        "the web app and the extension",
        apt=("chromium",),
        elsewhere=(
            "/Applications/Chromium.app/Contents/MacOS/Chromium",
            f"{PLAYWRIGHT_FOLDER}/chromium-*/chrome-*/chrome",
            f"{PLAYWRIGHT_FOLDER}/chromium-*/chrome-*/*.app/Contents/MacOS/*",
        ),
    ),
    "firefox": Tool(
        ("firefox-esr", "firefox"),
        "the extension in Firefox",
        apt=("firefox-esr",),
        conda="firefox",
        elsewhere=("/Applications/Firefox.app/Contents/MacOS/firefox",),
    ),
    "geckodriver": Tool(("geckodriver",), "the extension in Firefox", conda="geckodriver"),
    "meilisearch": Tool(("meilisearch",), "search", conda="meilisearch"),
    "Xvfb": Tool(("Xvfb",), "the extension's real shortcuts", apt=("xvfb",)),
    "xdotool": Tool(("xdotool",), "the extension's real shortcuts", apt=("xdotool",)),
    "bibtex": Tool(
        ("bibtex", "bibtex.original"),
        "compiling exported BibTeX",
        apt=("texlive-binaries", "texlive-base"),
    ),
    "pandoc": Tool(("pandoc",), "an independent BibTeX reader and CSL processor", conda="pandoc"),
    "postgres": Tool(
        ("postgres",),
        "PostgreSQL as the database",
        apt=("postgresql",),
        conda="postgresql",
        elsewhere=("/usr/lib/postgresql/*/bin/postgres",),
    ),
    "minio": Tool(("minio",), "PDFs in S3", conda="minio-server"),
    "caddy": Tool(("caddy",), "running behind a reverse proxy", conda="caddy"),
    "docker-compose": Tool(
        ("docker-compose",),
        "the Compose file",
        conda="docker-compose",
        elsewhere=(f"{TOOLS_FOLDER}/docker-compose/lib/docker/cli-plugins/docker-compose",),
    ),
    "systemd-analyze": Tool(("systemd-analyze",), "the systemd unit", apt=("systemd",)),
}


def find(name):
    tool = TOOLS[name]
    folders = os.pathsep.join([os.environ.get("PATH", ""), str(TOOLS_FOLDER / name / "bin")])
    for command in tool.commands:
        if found := shutil.which(command, path=folders):
            return Path(found)
    for pattern in tool.elsewhere:
        if matches := sorted(Path("/").glob(pattern.lstrip("/"))):
            return matches[-1]
    return None


def require(name):
    """The program's path. Without the program the test is skipped, or fails under CI=true."""
    path = find(name)
    if not path:
        advice = f"Install it, or run: python -m tests.support.provision {name}"
        skip_or_fail(f"{name} is missing. {advice}")
    return path


def skip_or_fail(reason):
    """For a test that lacks something which CI must have."""
    import pytest

    (pytest.fail if _in_ci() else pytest.skip)(reason)


def _in_ci():
    return os.environ.get("CI", "").lower() == "true"


def _run(*command, **environment):
    subprocess.run(
        command,
        env=os.environ | environment,
        check=True,
        capture_output=True,
        timeout=INSTALL_SECONDS,
    )


@cache
def _update_apt():
    _run("apt-get", "update")


def _from_apt(*names):
    packages = [package for name in names for package in TOOLS[name].apt]
    if packages and shutil.which("apt-get") and os.geteuid() == 0:
        _update_apt()
        install = ("apt-get", "install", "--yes", "--no-install-recommends")
        _run(*install, *packages, DEBIAN_FRONTEND="noninteractive")


def _from_conda_forge(name):
    if not TOOLS[name].conda:
        return
    import rattler

    async def install():
        system = rattler.VirtualPackage.detect()
        records = await rattler.solve(["conda-forge"], [TOOLS[name].conda], virtual_packages=system)
        await rattler.install(records, TOOLS_FOLDER / name, show_progress=False)

    asyncio.run(install())


def _from_playwright(name):
    if name == "chromium":
        command = (sys.executable, "-m", "playwright", "install", "--no-shell", "chromium")
        _run(*command, PLAYWRIGHT_BROWSERS_PATH=str(PLAYWRIGHT_FOLDER))


def provide(name):
    if path := find(name):
        return path
    print(f"Installing {name}...", flush=True)
    for source in (_from_apt, _from_conda_forge, _from_playwright):
        try:
            source(name)
        # rattler's errors share no base class, and any failure means trying the next source.
        except Exception as error:
            print(f"  {error}", flush=True)
        if path := find(name):
            return path
    return None


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("--apt", action="store_true")
    parser.add_argument("names", nargs="*", default=list(TOOLS))
    options = parser.parse_args()
    names = options.names
    if unknown := set(names) - set(TOOLS):
        sys.exit(f"No such tool: {', '.join(sorted(unknown))}. Choose from {', '.join(TOOLS)}.")
    # One call for all is the quickest. If it fails, `provide` tries each tool and says why.
    with suppress(subprocess.SubprocessError):
        _from_apt(*(name for name in names if not find(name)))
    if options.apt:
        return 0
    missing = [name for name in names if not provide(name)]
    outcome = "cannot run" if _in_ci() else "will be skipped"
    for name in missing:
        print(f"{name} is missing, so the tests of {TOOLS[name].needed_for} {outcome}.")
    return 1 if missing and _in_ci() else 0


if __name__ == "__main__":
    status = main()
    sys.stdout.flush()
    os._exit(status)  # rattler's threads can crash an interpreter that is shutting down.
