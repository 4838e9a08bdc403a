"""The part that meaning plays in a search."""

from postil.search.semantic.engine import current_engine
from postil_search.query import Query
from postil_search.search import Search
from postil_search.semantic.blend import blend, question_in
from postil_search.semantic.client import ModelError

# The model takes a few milliseconds. If it is stuck, the words' results go out alone.
_PATIENCE_SECONDS = 2.0


def is_question(search: Search, query: Query) -> bool:
    return current_engine().client is not None and question_in(search, query) is not None


def add_semantic_hits(search: Search, query: Query) -> set[str]:
    """Returns the ids of the hits that only their meaning found."""
    client = current_engine().client
    if client is None or (question := question_in(search, query)) is None:
        return set()
    try:
        return blend(search, client.encode("query", question, _PATIENCE_SECONDS), client)
    except ModelError:
        return set()
