"""Finds, names, reads and writes the files of a notes folder."""

import os
import shutil
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from itertools import chain, count
from pathlib import Path

from postil.exports.file_names import safe_file_name
from postil.exports.folder.page_text import PageError, paper_id_in


class PageFiles:
    """A page is known by its marker, so the person may rename it or move it to a subfolder."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._seen: dict[Path, tuple[tuple[int, int], str | None]] = {}
        self._names: set[str] = set()

    def scan(self) -> dict[str, list[Path]]:
        """By paper id. Only files that changed since the last scan are read."""
        before, self._seen = self._seen, {}
        pages = defaultdict(list)
        for path in self._markdown_files():
            try:
                status = path.stat()
                stamp, known = (status.st_mtime_ns, status.st_size), before.get(path)
                paper_id = known[1] if known and known[0] == stamp else paper_id_in(read(path))
            except FileNotFoundError:
                continue
            self._seen[path] = stamp, paper_id
            if paper_id:
                pages[paper_id].append(path)
        self._names = {_folded(path.name) for path in chain(self._seen, self._root.iterdir())}
        return dict(pages)

    def free_path(self, title: str, key: str) -> Path:
        """Unlike any other name, also in a subfolder, since Obsidian links by name alone."""
        name, key = safe_file_name(title), safe_file_name(key)
        stems = chain([name, f"{name} ({key})"], (f"{name} ({key}) {n}" for n in count(2)))
        path = next(
            path
            for path in (self._root / f"{stem}.md" for stem in stems)
            if _folded(path.name) not in self._names and not path.exists()
        )
        self._names.add(_folded(path.name))
        return path

    def _markdown_files(self) -> Iterator[Path]:
        for parent, folders, names in os.walk(self._root):
            # Such as .git, and Obsidian's .trash.
            folders[:] = [name for name in folders if not name.startswith(".")]
            for name in sorted(names):
                if name.endswith(".md") and not name.startswith("."):
                    yield Path(parent, name)


def read(path: Path) -> str:
    """Bytes that are not UTF-8 are written back as they were."""
    return path.read_bytes().decode(errors="surrogateescape")


def write(path: Path, text: str, *, replacing: str | None = None) -> None:
    """Whole or not at all, and only if the file still holds the text that is to be replaced."""
    target = path.resolve()
    partial = target.with_name(".postil-partial")
    try:
        with partial.open("wb") as file:
            file.write(text.encode(errors="surrogateescape"))
            if target.exists():  # It may hold the only copy of the person's text.
                file.flush()
                os.fsync(file.fileno())
                shutil.copymode(target, partial)
        if replacing is not None and read(target) != replacing:
            raise PageError("It was saved while Postil was updating it.")
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)


def _folded(name: str) -> str:
    """As macOS and Windows compare names."""
    return unicodedata.normalize("NFC", name).casefold()
