from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from postil.core.db import Model


class ExportedKey(Model):
    """The key under which an account was first given a paper, and which its manuscripts cite."""

    __tablename__ = "exported_keys"

    account_id: Mapped[str] = mapped_column(
        ForeignKey("accounts.id", ondelete="CASCADE"), primary_key=True
    )
    # No foreign key: the id lives on as an alias after a merge, and the key stays taken for ever.
    paper_id: Mapped[str] = mapped_column(primary_key=True)
    key: Mapped[str]
    # The key in the account's own files at that time. Importing another one replaces `key`.
    own_key: Mapped[str | None]
