"""The job that keeps a linked list and its collection in step."""

from datetime import timedelta

from sqlalchemy import update

from postil.core.db import db, now, writing
from postil.core.errors import ForbiddenError, PostilError, TooLargeError
from postil.jobs import queue
from postil.jobs.runner import JobKind, Run
from postil.models.zotero import SYNC_JOB, TIME_TO_UNDO, ZoteroKey, ZoteroLink
from postil.sources.errors import RefusedError
from postil.zotero.context import NotLinkedError, SyncContext
from postil.zotero.keys import RefusedKeyError
from postil.zotero.pull import pull
from postil.zotero.push import push

BETWEEN_ROUNDS = timedelta(minutes=5)


def _run(run: Run) -> timedelta | None:
    """A failure that has a cause is for the list's members to read, and the next round retries."""
    try:
        return _step(SyncContext(run.key))
    except NotLinkedError:
        db.session.rollback()
        return BETWEEN_ROUNDS if db.session.get(ZoteroLink, run.key) else None
    except TooLargeError as error:
        _end_round(run.key, "The account that linked this list is full.", error.code)
    except PostilError as error:
        _end_round(run.key, error.message, error.code)
    except Exception:
        _end_round(run.key, "Syncing failed on the server. Its admin can see why.", "failed")
        raise
    return BETWEEN_ROUNDS


def _step(context: SyncContext) -> timedelta:
    """One batch, so that a large collection keeps no other list waiting. All is read before
    anything is sent, or a paper that both sides have would be sent too."""
    try:
        outcome = "more" if pull(context) else push(context)
    except RefusedError as error:
        raise _explained(context, error) from None
    if outcome == "stale":
        return TIME_TO_UNDO
    if outcome == "nothing":
        _end_round(context.link_id)
    else:
        with writing():
            link = context.link()
            link.error = link.error_code = None
            # Not returned as a delay: the entries that this step added have set one of their own.
            queue.add(SYNC_JOB, [link.id])
    return BETWEEN_ROUNDS


def _explained(context: SyncContext, error: RefusedError) -> PostilError:
    if error.http_status not in (403, 404):
        return error
    if context.client.key_owner():
        return ForbiddenError("The key no longer opens this Zotero library.", "zotero_key")
    same_key = update(ZoteroKey).filter_by(
        account_id=context.account.id, encrypted=context.encrypted_key
    )
    with writing():
        db.session.execute(same_key.values(refused=True))
    return RefusedKeyError()


def _end_round(link_id: str, error: str | None = None, code: str | None = None) -> None:
    ended = {"syncing": False, "error": error, "error_code": code}
    change = update(ZoteroLink).filter_by(id=link_id).values(ended)
    with writing():
        db.session.execute(change if error else change.values(synced_at=now()))


sync_zotero = JobKind(SYNC_JOB, _run, threads=2)
