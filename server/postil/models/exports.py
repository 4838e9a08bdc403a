from sqlalchemy import ForeignKey
from sqlalchemy.orm import Mapped, mapped_column

from postil.core.db import Model


class CitationKey(Model):
    """A key that a person or a team was given for a paper, and which their manuscripts cite."""

    __tablename__ = "citation_keys"

    space_id: Mapped[str] = mapped_column(ForeignKey("spaces.id"), primary_key=True)
    key: Mapped[str] = mapped_column(primary_key=True)
    # No foreign key: the id lives on as an alias after a merge, and the key stays taken for ever.
    paper_id: Mapped[str]
    # The key in the space's files or edits at that time. A different one replaces `key`.
    own_key: Mapped[str | None]
    # It still cites the paper, but is not the one that is handed out.
    former: Mapped[bool] = mapped_column(default=False)
