"""Builds the web app and the extension, so that one wheel holds all of Postil."""

import shutil
import subprocess
from pathlib import Path
from typing import Any

from hatchling.builders.hooks.plugin.interface import BuildHookInterface


class ClientBuildHook(BuildHookInterface):
    def initialize(self, version: str, build_data: dict[str, Any]) -> None:
        if version == "editable":
            return  # In a checkout, make rebuilds the client whenever it changes.
        npm = shutil.which("npm")
        if npm is None:
            raise RuntimeError("Building Postil needs Node.js 20 or later, with npm, on PATH.")
        root = Path(self.root)
        if not _packages_are_current(root):
            subprocess.run([npm, "ci", "--omit=dev"], cwd=root, check=True)
        subprocess.run([npm, "run", "build"], cwd=root, check=True)


def _packages_are_current(root: Path) -> bool:
    installed = root / "node_modules" / ".package-lock.json"
    lock = root / "package-lock.json"
    return installed.exists() and installed.stat().st_mtime >= lock.stat().st_mtime
