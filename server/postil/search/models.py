from typing import Literal

from sqlalchemy import String
from sqlalchemy.orm import Mapped, mapped_column

from postil.db import Model

IndexKind = Literal["paper", "note"]


class IndexTask(Model):
    """A stored change that the index has yet to learn of."""

    __tablename__ = "index_tasks"
    __table_args__ = ({"sqlite_autoincrement": True},)

    number: Mapped[int] = mapped_column(primary_key=True)
    kind: Mapped[IndexKind] = mapped_column(String, index=True)
    row_id: Mapped[str]
