"""Names the cause when the disk or the database fails."""

import errno

from sqlalchemy.exc import DBAPIError, InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeoutError

from postil.core.errors import PostilError, UnavailableError


class StorageFullError(PostilError):
    status = 507
    code = "storage_full"


_FULL = "The server's disk is full, so nothing was saved."
_DAMAGED = "The database file is damaged, or is not a database. Restore a backup."
_SQLITE_FAULTS = {
    "SQLITE_BUSY": "The database is busy. Try again.",
    "SQLITE_CANTOPEN": "The database file cannot be opened. Check the data folder's permissions.",
    "SQLITE_READONLY": "The database file cannot be written. Check its permissions.",
    "SQLITE_IOERR": "The database could not be read or written. The disk may be full.",
    "SQLITE_CORRUPT": _DAMAGED,
    "SQLITE_NOTADB": _DAMAGED,
}
_POSTGRES_DISK_FULL = "53100"


def explain_storage_fault(error: BaseException) -> PostilError | None:
    if isinstance(error, OSError) and error.errno in (errno.ENOSPC, errno.EDQUOT):
        return StorageFullError(_FULL)
    if isinstance(error, PoolTimeoutError):
        return UnavailableError(_SQLITE_FAULTS["SQLITE_BUSY"])
    cause = error.orig if isinstance(error, DBAPIError) else error
    sqlite_code = "_".join(getattr(cause, "sqlite_errorname", "").split("_")[:2])
    if sqlite_code == "SQLITE_FULL" or getattr(cause, "sqlstate", None) == _POSTGRES_DISK_FULL:
        return StorageFullError(_FULL)
    if sqlite_code in _SQLITE_FAULTS:
        return UnavailableError(_SQLITE_FAULTS[sqlite_code])
    if not sqlite_code and isinstance(error, OperationalError | InterfaceError):
        return UnavailableError("The database cannot be reached.")
    return None
