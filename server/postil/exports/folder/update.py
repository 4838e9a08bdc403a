"""Brings a notes folder up to date."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Protocol

import orjson
from filelock import FileLock, Timeout

from postil.core.errors import ConflictError, InvalidError
from postil.exports.folder import files
from postil.exports.folder.page_text import PageError, PageText, new_page
from postil.exports.folder.pages import PAGES_AT_ONCE, Changes, Cursor, Page, Pages

STATE_FILE = ".postil.json"
_STATE_VERSION = 1
_GONE = "This paper is no longer in your Postil library."


class Source(Protocol):
    def changes(self, cursor: Cursor | None) -> Changes: ...

    def pages(self, paper_ids: Sequence[str]) -> Pages: ...


@dataclass
class Report:
    added: int = 0
    updated: int = 0
    removed: int = 0
    unchanged: int = 0
    skipped: dict[Path, str] = field(default_factory=dict)


@contextmanager
def open_folder(root: Path) -> Iterator["NotesFolder"]:
    root.mkdir(parents=True, exist_ok=True)
    lock = FileLock(root / ".postil.lock")
    try:
        lock.acquire(blocking=False)
    except Timeout:
        raise ConflictError(f"Another `postil export` is writing to {root}.") from None
    try:
        yield NotesFolder(root)
    finally:
        lock.release()


class NotesFolder:
    """The first update compares every page. Later ones ask only for what has changed."""

    def __init__(self, root: Path) -> None:
        self._state_file = root / STATE_FILE
        self._files = files.PageFiles(root)
        self._cursor: Cursor | None = None
        self._paths: dict[str, list[Path]] = {}
        self._to_retry: set[str] = set()
        self._report = Report()
        # By paper id, the properties that Postil last wrote, to tell the person's changes by.
        self._written: dict[str, dict[str, Any]]
        self._account_id, self._written = self._load_state()

    def update(self, source: Source) -> Report:
        changes = source.changes(self._cursor)
        if self._account_id not in (None, changes["account_id"]):
            raise ConflictError(
                f"{self._state_file.parent} holds the pages of another account or server. "
                f"Choose another folder, or delete its {STATE_FILE} to write beside them."
            )
        self._account_id, self._report = changes["account_id"], Report()
        wanted = {*changes["paper_ids"], *self._to_retry}
        if wanted or changes["complete"]:
            self._paths = self._files.scan()
            if changes["complete"]:
                wanted |= {*self._paths, *self._written}
            self._update_papers(source, wanted)
        self._cursor = changes["cursor"]
        return self._report

    def _update_papers(self, source: Source, wanted: set[str]) -> None:
        # Those with a file come first, so that a merged paper takes over its old page.
        ids = sorted(wanted, key=lambda paper_id: (paper_id not in self._paths, paper_id))
        before = dict(self._written)
        try:
            for start in range(0, len(ids), PAGES_AT_ONCE):
                batch = ids[start : start + PAGES_AT_ONCE]
                self._apply(batch, source.pages(batch))
        finally:
            if self._written != before:
                self._save_state()

    def _apply(self, asked: Sequence[str], reply: Pages) -> None:
        pages = {page["paper_id"]: page for page in reply["pages"]}
        self._to_retry -= {*asked, *pages}
        for paper_id in [one for one in asked if one not in pages]:
            kept_id = reply["merged"].get(paper_id)
            if kept_id and kept_id not in self._paths and paper_id in self._paths:
                self._paths[kept_id] = self._paths.pop(paper_id)
                self._written[kept_id] = self._written.pop(paper_id, {})
            elif paper_id in self._written:  # Any other page may be another account's.
                self._retire(paper_id, kept_id)
        for page in pages.values():
            self._write(page)

    def _write(self, page: Page) -> None:
        paper_id, properties = page["paper_id"], page["properties"]
        if paper_id in self._paths:
            before = self._written.get(paper_id, {})
            for path in self._paths[paper_id]:
                with self._editing(paper_id, path):
                    text = files.read(path)
                    updated = PageText.parse(text).updated(
                        paper_id, before, properties, page["body"]
                    )
                    self._replace(path, text, updated)
        else:
            path = self._files.free_path(page["title"], page["key"])
            files.write(path, new_page(paper_id, properties, page["body"]))
            self._paths[paper_id] = [path]
            self._report.added += 1
        if paper_id not in self._to_retry:
            self._written[paper_id] = properties

    def _retire(self, paper_id: str, kept_id: str | None) -> None:
        """A page stays if the person has written on it, without Postil's text."""
        kept = self._paths.get(kept_id or "")
        notice = f"This paper was merged into [[{kept[0].stem}]]." if kept else _GONE
        written = self._written[paper_id]
        paths = self._paths.get(paper_id, [])
        for path in paths:
            with self._editing(paper_id, path):
                text = files.read(path)
                page = PageText.parse(text)
                if page.is_all_postils(written):
                    path.unlink()
                    self._report.removed += 1
                else:
                    self._replace(path, text, page.updated(paper_id, {}, {}, notice))
        if paper_id not in self._to_retry and not any(map(Path.exists, paths)):
            del self._written[paper_id]

    def _replace(self, path: Path, text: str, updated: str) -> None:
        if updated == text:
            self._report.unchanged += 1
        else:
            files.write(path, updated, replacing=text)
            self._report.updated += 1

    @contextmanager
    def _editing(self, paper_id: str, path: Path) -> Iterator[None]:
        """One page's trouble does not stop the others, and that page is tried again."""
        try:
            yield
        except (PageError, OSError) as error:
            reason = f"{error.strerror}." if isinstance(error, OSError) else str(error)
            self._report.skipped[path] = reason
            self._to_retry.add(paper_id)

    def _load_state(self) -> tuple[str | None, dict[str, dict[str, Any]]]:
        try:
            state = orjson.loads(files.read(self._state_file).removeprefix("\ufeff"))
            if state["version"] != _STATE_VERSION:
                raise InvalidError(f"{self._state_file} is from a later Postil. Upgrade this one.")
            return state["account_id"], {id_: dict(one) for id_, one in state["pages"].items()}
        except FileNotFoundError:
            return None, {}
        except (ValueError, KeyError, TypeError, AttributeError):
            raise InvalidError(
                f"{self._state_file} is damaged. Delete it: no page is lost by that."
            ) from None

    def _save_state(self) -> None:
        state = {"version": _STATE_VERSION, "account_id": self._account_id, "pages": self._written}
        files.write(self._state_file, orjson.dumps(state).decode())
