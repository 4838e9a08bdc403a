"""Rebuilding on request, whether or not a server is running."""

from functools import partial

from postil.core.errors import SetupError
from postil.core.locks import named_lock
from postil.models.search import INDEX_KINDS, IndexKind
from postil.search import indexer
from postil.search.engine import current_engine
from postil.search.progress import progress_bar
from postil_search.meili.binary import NoMeilisearchError
from postil_search.meili.client import MeiliError

_PATIENCE_TO_START = 60


def rebuild_all() -> dict[IndexKind, int]:
    """Returns how many rows of each kind were indexed."""
    engine = current_engine()
    counts = {}
    try:
        if not engine.client.is_up():
            engine.start()
            engine.wait_until_up(_PATIENCE_TO_START)
        with named_lock("indexer", wait=True), progress_bar() as bar:
            for kind in INDEX_KINDS:
                task = bar.add_task(f"Indexing {kind}s", total=None)
                counts[kind] = indexer.rebuild(kind, partial(bar.update, task))
    except (MeiliError, NoMeilisearchError) as error:
        raise SetupError(str(error)) from error
    finally:
        engine.stop()
    return counts
