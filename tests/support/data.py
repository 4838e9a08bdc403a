"""The real data, which lives beside the checkout and is never copied into it."""

import os
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
DATA = Path(os.environ.get("POSTIL_TEST_DATA") or ROOT.parent / "shared" / "data")


def real_data(name):
    path = DATA / name
    if not path.exists():
        pytest.skip(f"needs the real data file {name}; set POSTIL_TEST_DATA to its folder")
    return path
