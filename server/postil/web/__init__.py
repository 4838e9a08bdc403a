"""Serves the built web app and the extension's packages."""

from pathlib import Path

BUILT = Path(__file__).parent / "built"
