"""Progress bars for indexing, on standard error."""

import time

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TextColumn, TimeRemainingColumn

from postil.search.health import index_health

_POLL_SECONDS = 0.5
# If nothing moves for this long, no server is indexing.
_PATIENCE_SECONDS = 600


def progress_bar() -> Progress:
    console = Console(stderr=True)
    columns = (TextColumn("{task.description}"), BarColumn(), MofNCompleteColumn())
    return Progress(
        *columns, TimeRemainingColumn(), console=console, disable=not console.is_terminal
    )


def follow_indexing() -> None:
    """On a terminal, shows the server's indexing until it is done. Ctrl-C leaves it running."""
    bar = progress_bar()
    if bar.disable or not (health := index_health()).pending or health.fault:
        return
    total, moved_at = health.pending, time.monotonic()
    with bar:
        task = bar.add_task("Indexing", total=total)
        while (
            health.pending and not health.fault and time.monotonic() < moved_at + _PATIENCE_SECONDS
        ):
            time.sleep(_POLL_SECONDS)
            before, health = health, index_health()
            if health.pending != before.pending:
                moved_at = time.monotonic()
            bar.update(task, completed=max(0, total - health.pending))
