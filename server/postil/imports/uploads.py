from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from sqlalchemy import delete, insert, select

from postil.core.db import db, writing
from postil.models.imports import UploadPart

UPLOAD_BYTES = 256 * 1024 * 1024
_PART_BYTES = 2 * 1024 * 1024


@contextmanager
def scratch_file() -> Iterator[Path]:
    with TemporaryDirectory(prefix="postil-import-") as folder:
        yield Path(folder) / "upload"


def keep(import_id: str, path: Path) -> None:
    with path.open("rb") as file:
        for number, content in enumerate(iter(lambda: file.read(_PART_BYTES), b"")):
            with writing(UploadPart):
                part = {"job_id": import_id, "number": number, "content": content}
                db.session.execute(insert(UploadPart), part)


def copy_out(import_id: str, path: Path) -> None:
    parts = select(UploadPart.content).where(UploadPart.job_id == import_id)
    with path.open("wb") as file:
        for number in count():
            content = db.session.scalar(parts.where(UploadPart.number == number))
            if content is None:
                break
            file.write(content)


def drop(import_id: str) -> None:
    with writing(UploadPart):
        db.session.execute(delete(UploadPart).where(UploadPart.job_id == import_id))
