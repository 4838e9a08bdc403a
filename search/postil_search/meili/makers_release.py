"""Downloads Meilisearch from its makers, and keeps it only if its checksum is the pinned one."""

import hashlib
import platform
from pathlib import Path

import requests

RELEASE = "https://github.com/meilisearch/meilisearch/releases/download/v1.41.0"
CHECKSUMS = {
    "linux-amd64": "7c94284f47dcbcb2950f5dcb154c396be7157e16d4f4dd600109f3587247dded",
    "linux-aarch64": "c51d58906b4da862dcd59b9352b93e3590f435caa3da09d2a6aa1d1c2c6405c2",
    "macos-amd64": "0ddd61465a6291351af3df679cc65a6798d590190fae9069290f4ed7d828c0fd",
    "macos-apple-silicon": "42b5178c6d30e13b2fd71dfd50383eaa5eefd385acf80f5bf67e2c100023b08d",
    "windows-amd64.exe": "66d16db8d114cd8992ddc71ff7778fff98ac8d8aba1229a5ac6f842995dd3553",
}
_BUILDS = {
    "Linux x86_64": "linux-amd64",
    "Linux aarch64": "linux-aarch64",
    "Darwin x86_64": "macos-amd64",
    "Darwin arm64": "macos-apple-silicon",
    "Windows AMD64": "windows-amd64.exe",
    "Windows ARM64": "windows-amd64.exe",  # which Windows emulates
}
_PATIENCE_SECONDS = 60


class DownloadError(Exception):
    pass


def download(program: Path) -> None:
    system = f"{platform.system()} {platform.machine()}"
    if system not in _BUILDS:
        raise DownloadError(f"there is no build for {system}")
    build, checksum = _BUILDS[system], hashlib.sha256()
    program.parent.mkdir(parents=True, exist_ok=True)
    try:
        address = f"{RELEASE}/meilisearch-{build}"
        with requests.get(address, stream=True, timeout=_PATIENCE_SECONDS) as reply:
            if not reply.ok:
                raise DownloadError(f"the download was refused with HTTP {reply.status_code}")
            with program.open("wb") as file:
                for chunk in reply.iter_content(2**20):
                    checksum.update(chunk)
                    file.write(chunk)
    except requests.RequestException as error:
        raise DownloadError("the download failed") from error
    if checksum.hexdigest() != CHECKSUMS[build]:
        program.unlink()
        raise DownloadError("the download does not have the expected checksum")
    program.chmod(0o755)
