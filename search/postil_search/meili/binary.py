"""Finding the Meilisearch program, and installing one where there is none."""

import re
import shutil
import subprocess
import sys
from pathlib import Path

from filelock import FileLock

from postil_search.meili import makers_release

HOW_TO_GET = (
    "Put a meilisearch program on PATH (https://www.meilisearch.com/docs), or name a running one "
    "with POSTIL_MEILI_URL and POSTIL_MEILI_KEY."
)

# In a process of its own, since the installer holds on to far more memory than the server needs.
_INSTALL = """
import asyncio, os, sys
from pathlib import Path
from rattler import VirtualPackage, install, solve

async def main(prefix):
    records = await solve(
        ["conda-forge"], ["meilisearch >=1.5,<2"], virtual_packages=VirtualPackage.detect()
    )
    await install(records, target_prefix=prefix, show_progress=True)

try:
    asyncio.run(main(Path(sys.argv[1])))
except Exception as error:
    print(error, flush=True)
    os._exit(1)
os._exit(0)  # its threads can crash an interpreter that is shutting down
"""
_INSTALL_SECONDS = 900


class NoMeilisearchError(Exception):
    """There is no working program to be had. The message says why, and how to get one."""


def find(cache: Path) -> Path | None:
    """The program on PATH, else the one that `install` put in the cache folder."""
    if on_path := shutil.which("meilisearch"):
        return Path(on_path).absolute()
    return _installed(cache)


def install(cache: Path) -> Path:
    """Install it, with a progress bar on the terminal. Several processes may try at once."""
    prefix = cache / "meilisearch"
    try:
        cache.mkdir(parents=True, exist_ok=True)
        with FileLock(cache / "meilisearch.lock"):
            if not _installed(cache):
                _download(prefix)
                (prefix / "complete").touch()
    except (OSError, subprocess.TimeoutExpired) as error:
        reason = getattr(error, "strerror", None) or "the download took too long"
        raise _not_installed(f"{reason} in {cache}") from error
    if program := _installed(cache):
        return program
    raise _not_installed("the package holds no program")


def version(program: Path) -> str:
    try:
        said = subprocess.run([program, "--version"], capture_output=True, timeout=30).stdout
    except (OSError, subprocess.TimeoutExpired):
        said = b""
    if found := re.match(rb"meilisearch\S* (\d[\w.-]*)", said):
        return found[1].decode()
    raise NoMeilisearchError(f"{program} does not run as Meilisearch. {HOW_TO_GET}")


def _installed(cache: Path) -> Path | None:
    prefix = cache / "meilisearch"
    if not (prefix / "complete").exists():
        return None
    return program if (program := _place_in(prefix)).exists() else None


def _place_in(prefix: Path) -> Path:
    is_windows = sys.platform == "win32"
    return prefix / ("Library/bin/meilisearch.exe" if is_windows else "bin/meilisearch")


def _download(prefix: Path) -> None:
    """conda-forge's build is the one that Postil is tested with, but not every system has it."""
    shutil.rmtree(prefix, ignore_errors=True)
    if fault := _from_conda_forge(prefix):
        try:
            makers_release.download(_place_in(prefix))
        except makers_release.DownloadError as error:
            raise _not_installed(f"conda-forge: {fault}; its makers: {error}") from error


def _from_conda_forge(prefix: Path) -> str | None:
    """What went wrong, if anything did."""
    result = subprocess.run(
        [sys.executable, "-P", "-c", _INSTALL, prefix],
        stdout=subprocess.PIPE,
        text=True,
        timeout=_INSTALL_SECONDS,
    )
    said = result.stdout.strip().partition("\n")[0] or "the installer failed"
    return said if result.returncode else None


def _not_installed(reason: str) -> NoMeilisearchError:
    return NoMeilisearchError(f"Meilisearch could not be installed ({reason}). {HOW_TO_GET}")
