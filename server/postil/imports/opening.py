"""Tells an account's export from a file of papers, and runs the right import for it."""

from collections.abc import Iterator
from pathlib import Path

from postil.formats import Reading, read
from postil.imports.importer import Importer


def open_file(path: Path, name: str) -> Reading:
    return read(path, name)


def run_reading(importer: Importer, reading: Reading, place: str = "") -> Iterator[int]:
    return importer.run(reading.records, place)
