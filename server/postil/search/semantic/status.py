"""How far semantic search is, for people and for monitoring."""

from dataclasses import dataclass

from postil.changes.embedding_queue import queue_length
from postil.models.accounts import Account
from postil.search.semantic.engine import State, current_engine
from postil.search.semantic.loading import count_pending

_NOTICES = {
    "off": "Finding papers by meaning is switched off on this server.",
    "starting": "The server is still getting the model that finds papers by meaning.",
    "unavailable": "The server could not load the model that finds papers by meaning.",
}


@dataclass(frozen=True)
class Status:
    state: State
    # Not a count, which would tell of other people's private papers.
    progress: float
    pending: int
    # A sentence on why results by meaning are missing or incomplete.
    notice: str | None
    # What an admin can do about it. It is for the admin pages, not for views where people read.
    advice: str | None = None


def semantic_status(account: Account) -> Status:
    engine = current_engine()
    if (client := engine.client) is not None:
        pending = count_pending(client)
        progress = round(len(client) / (len(client) + pending), 2) if pending else 1
        waiting = "1 paper" if pending == 1 else f"{pending:,} papers"
        notice = f"The server has {waiting} still to read before it can find them all by meaning."
        return Status("on", progress, pending, notice if pending else None)
    state = "starting" if engine.state == "on" else engine.state
    # The fault may name the server's folders.
    advice = engine.why_off or engine.fault
    return Status(state, 0, 0, _NOTICES[state], advice if account.admin else None)


def embedding_health() -> dict[str, int]:
    """It is 0 once every paper can be found by meaning, and absent when none will be."""
    engine = current_engine()
    if (client := engine.client) is not None:
        return {"embedding_pending": count_pending(client)}
    return {"embedding_pending": max(queue_length(), 1)} if engine.state == "starting" else {}
