from sqlalchemy import Double
from sqlalchemy.orm import Mapped, mapped_column

from postil.core.db import Model


class HostPace(Model):
    """When an outside host may next be asked. All processes and machines go by it."""

    __tablename__ = "host_paces"

    host: Mapped[str] = mapped_column(primary_key=True)
    not_before: Mapped[float] = mapped_column(Double)  # in seconds since 1970
    # How long the host was last left alone, or 0 if it has answered since.
    last_rest: Mapped[float] = mapped_column(Double)
