"""Runs TypeScript that drives the real client code outside a browser."""

import subprocess
from pathlib import Path

from tests.support.data import ROOT


def bundle(entry, folder, platform="node"):
    """Builds one script from the entry point, and gives its path."""
    script = Path(folder) / f"{entry.stem}.mjs"
    options = ["--bundle", "--format=esm", "--sourcemap", "--log-level=error"]
    command = [ROOT / "node_modules/.bin/esbuild", entry, *options, f"--platform={platform}"]
    subprocess.run([*command, f"--outfile={script}"], check=True)
    return script
