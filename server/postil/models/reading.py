from datetime import datetime
from typing import Any, Literal

from sqlalchemy import JSON, Dialect, ForeignKey, String, TypeDecorator
from sqlalchemy.orm import Mapped, mapped_column

from postil.core.db import Model, now

ReadingStatus = Literal["to_read", "reading", "read"]


class AnyJson(TypeDecorator[Any]):
    """Stored inside an array, since SQLite would turn a bare JSON number into an SQL one."""

    impl = JSON
    cache_ok = True

    def process_bind_param(self, value: Any, dialect: Dialect) -> list[Any]:
        return [value]

    def process_result_value(self, value: Any, dialect: Dialect) -> Any:
        return None if value is None else value[0]


class Reading(Model):
    """A paper that an account has saved."""

    __tablename__ = "readings"

    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"), primary_key=True)
    paper_id: Mapped[str] = mapped_column(ForeignKey("papers.id"), primary_key=True, index=True)
    status: Mapped[ReadingStatus] = mapped_column(String, default="to_read")
    tags: Mapped[list[str]] = mapped_column(default=list)
    nickname: Mapped[str | None]
    created_at: Mapped[datetime] = mapped_column(default=now)


class Preference(Model):
    __tablename__ = "preferences"

    account_id: Mapped[str] = mapped_column(ForeignKey("accounts.id"), primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[Any] = mapped_column(AnyJson)
