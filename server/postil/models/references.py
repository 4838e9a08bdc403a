from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from postil.core.db import Model


class FileReference(Model):
    """An entry of a file's reference list. Its paper is not stored: that depends on who asks."""

    __tablename__ = "file_references"

    file_id: Mapped[str] = mapped_column(
        ForeignKey("files.id", ondelete="CASCADE"), primary_key=True
    )
    number: Mapped[int] = mapped_column(primary_key=True)
    label: Mapped[str | None]
    page: Mapped[int]
    text: Mapped[str]
    # The text normalised and without spaces, in which a title can be sought.
    letters: Mapped[str]
