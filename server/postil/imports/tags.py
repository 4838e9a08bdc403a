"""Adds an import's tags to those of a saved paper or a note."""

from collections.abc import Sequence

from postil.core.limits import NAME_CHARACTERS
from postil.core.validation import one_line
from postil.imports.history import Given, ImportHistory, history_key
from postil.notes.tags import MAX_TAGS
from postil.papers.version import storable


def with_imported_tags(
    history: ImportHistory,
    given: Given,
    present: Sequence[str],
    offered: Sequence[str],
    where: str,
    note_id: str = "",
) -> list[str]:
    """A tag that was removed in Postil stays out, and so do those past the limit."""
    tags = {tag.casefold(): tag for tag in _cleaned(offered, history, where)}
    known, after, left_out = {tag.casefold() for tag in present}, list(present), []
    for folded, tag in tags.items():
        name = history_key(note_id, folded)
        if folded not in known and len(after) >= MAX_TAGS:
            left_out.append(tag)
        elif history.offer(given, "tags", name, present=folded in known) == "added":
            after.append(tag)
    if left_out:
        history.report.count_kind("tags", "left_out", len(left_out))
        reason = f"its tags past the limit of {MAX_TAGS} were left out, from “{left_out[0]}” on"
        history.report.warn(where, reason)
    return after


def _cleaned(tags: Sequence[str], history: ImportHistory, where: str) -> list[str]:
    lines = [line for tag in tags if (line := one_line(storable(tag)).strip())]
    if any(len(line) > NAME_CHARACTERS for line in lines):
        history.report.warn(where, f"a tag was cut to {NAME_CHARACTERS} characters")
    return [line[:NAME_CHARACTERS].strip() for line in lines]
