"""What `postil doctor` says of the stored PDFs."""

import io
from collections.abc import Iterator
from typing import Literal

from postil.core.db import is_sqlite
from postil.core.errors import UnavailableError
from postil.core.settings import current_settings
from postil.files.cleanup import sizes_in_use
from postil.files.store import current_store, hash_of
from postil.operations.backup import backups
from postil.operations.backup_files import lacking, sizes_in, store_beside


def diagnose_files() -> Iterator[tuple[Literal["ok", "warning", "problem"], str]]:
    store, wanted = current_store(), sizes_in_use()
    try:
        # No file is empty, so nothing refers to this.
        store.put(empty := hash_of(io.BytesIO()), io.BytesIO())
        store.delete(empty)
        missing = lacking(store, wanted)
    except (UnavailableError, OSError) as error:
        yield "problem", f"PDFs cannot be stored in {store}. {error}"
        return
    if missing:
        advice = "Copy them back from a backup's postil-files folder, or upload them again."
        count = f"{len(missing):,} of {len(wanted):,} PDFs are missing from {store}, or cut short"
        yield "problem", f"{count}, such as {missing[0]}.pdf. {advice}"
    else:
        megabytes = sum(wanted.values()) / 2**20
        yield "ok", f"All {len(wanted):,} PDFs ({megabytes:,.0f} MB) are in {store}."
    if not is_sqlite() and not current_settings().bucket:
        yield "warning", "Several servers must share their PDFs: set POSTIL_FILES_URL."
    for last in backups("daily")[-1:]:
        if absent := lacking(store_beside(last), sizes_in(last)):
            yield (
                "warning",
                f"The last daily backup lacks {len(absent):,} PDFs. Run `postil backup`.",
            )
