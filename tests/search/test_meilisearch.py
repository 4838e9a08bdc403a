"""Finding Meilisearch, and keeping it running."""

import hashlib
import shutil
import stat

import psutil
import pytest

from postil_search.meili import binary, makers_release
from postil_search.meili.client import Address, Client, MeiliError
from postil_search.meili.supervisor import Supervisor
from tests.support.provision import require
from tests.support.services import Services
from tests.support.waiting import wait_until


@pytest.fixture
def supervise(tmp_path):
    started = []

    def start():
        started.append(Supervisor(tmp_path))
        started[-1].start(require("meilisearch"))
        return started[-1]

    yield start
    for supervisor in started:
        supervisor.stop()


def next_address(supervisor, after=None):
    def is_up():
        address = supervisor.address()
        return address != after and Client(lambda: address).is_up() and address

    return wait_until(is_up, "Meilisearch")


def programs_in(folder):
    children = psutil.Process().children(recursive=True)
    running = (child for child in children if child.as_dict(["name"])["name"] == "meilisearch")
    return [child for child in running if str(folder) in (child.as_dict(["cwd"])["cwd"] or "")]


def test_it_runs_on_loopback_with_a_private_key_and_no_analytics(supervise, tmp_path):
    supervisor = supervise()
    address = next_address(supervisor)
    (program,) = programs_in(tmp_path)
    assert {connection.laddr.ip for connection in program.net_connections()} == {"127.0.0.1"}
    assert program.environ()["MEILI_NO_ANALYTICS"] == "true"
    assert address.key not in " ".join(program.cmdline())
    assert stat.S_IMODE((tmp_path / "meilisearch.json").stat().st_mode) == 0o600
    with pytest.raises(MeiliError, match="refused the key"):
        Client(lambda: Address(address.url)).version()
    supervisor.stop()
    assert not program.is_running()


def test_it_comes_back_after_being_killed_or_losing_its_folder(supervise, tmp_path):
    supervisor = supervise()
    first = next_address(supervisor)
    programs_in(tmp_path)[0].kill()
    second = next_address(supervisor, after=first)
    shutil.rmtree(tmp_path / "search", ignore_errors=True)
    next_address(supervisor, after=second)
    assert len(programs_in(tmp_path)) == 1


def test_a_second_crash_clears_its_folder(supervise, tmp_path):
    supervisor = supervise()
    address = next_address(supervisor)
    witness = next((tmp_path / "search").iterdir()) / "witness"
    witness.touch()
    for is_kept in (True, False):
        programs_in(tmp_path)[0].kill()
        address = next_address(supervisor, after=address)
        assert witness.exists() == is_kept


def test_a_folder_that_it_cannot_open_or_of_another_version_is_cleared(supervise, tmp_path):
    for version in ("0.1.0", binary.version(require("meilisearch"))):
        (tmp_path / "search" / version / "data.ms").mkdir(parents=True)
        (tmp_path / "search" / version / "data.ms" / "VERSION").write_text("damaged")
    next_address(supervise())
    assert not (tmp_path / "search" / "0.1.0").exists()


def test_two_processes_share_one_and_the_second_takes_over(supervise, tmp_path):
    host = supervise()
    first = next_address(host)
    guest = supervise()
    assert next_address(guest) == first
    host.stop()
    next_address(guest, after=first)


def test_a_program_on_path_is_preferred_and_half_an_installation_is_ignored(monkeypatch, tmp_path):
    real, installed = require("meilisearch"), tmp_path / "meilisearch" / "bin" / "meilisearch"
    installed.parent.mkdir(parents=True)
    installed.touch()
    monkeypatch.setenv("PATH", "")
    assert binary.find(tmp_path) is None
    (tmp_path / "meilisearch" / "complete").touch()
    assert binary.find(tmp_path) == binary.install(tmp_path) == installed
    with pytest.raises(binary.NoMeilisearchError, match="does not run as Meilisearch"):
        binary.version(installed)
    monkeypatch.setenv("PATH", str(real.parent))
    assert binary.find(tmp_path) == real


def test_a_failed_installation_says_why_and_how_to_get_it(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(binary.NoMeilisearchError, match=r"Not a directory.*POSTIL_MEILI_URL"):
        binary.install(tmp_path / "file" / "cache")


@pytest.fixture
def makers(monkeypatch):
    """Their site, for an Apple Silicon Mac on which conda-forge has nothing."""
    monkeypatch.setattr(binary, "_INSTALL", "print('no candidates'); raise SystemExit(1)")
    monkeypatch.setattr(makers_release.platform, "system", lambda: "Darwin")
    monkeypatch.setattr(makers_release.platform, "machine", lambda: "arm64")
    with Services() as site:
        monkeypatch.setattr(makers_release, "RELEASE", f"{site.url}/release")
        site.answer("release/meilisearch-macos-apple-silicon", PROGRAM)
        yield site


PROGRAM = b"#!/bin/sh\necho meilisearch 1.41.0\n"


def test_the_makers_release_is_installed_once_where_conda_forge_has_none(
    makers, monkeypatch, tmp_path
):
    checksum = hashlib.sha256(PROGRAM).hexdigest()
    monkeypatch.setitem(makers_release.CHECKSUMS, "macos-apple-silicon", checksum)

    assert [binary.version(binary.install(tmp_path)) for _ in range(2)] == ["1.41.0"] * 2
    assert len(makers.requests) == 1


def test_a_download_with_another_checksum_is_not_kept(makers, tmp_path):
    with pytest.raises(binary.NoMeilisearchError, match=r"no candidates.*expected checksum"):
        binary.install(tmp_path)

    assert [file for file in (tmp_path / "meilisearch").rglob("*") if file.is_file()] == []
