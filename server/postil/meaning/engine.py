"""This server's model and its copy of the vectors, or the reason why it has neither."""

from dataclasses import dataclass
from typing import Literal

from flask import current_app
from sqlalchemy import func, select

from postil.db import db
from postil.meaning.models import EmbeddingTask, PaperVector
from postil.settings import Settings, current_settings
from postil_search.meaning.encoder import Encoder, EncoderError, Role
from postil_search.meaning.vectors import Vector, VectorTable

DEFAULT_MODEL = "Xenova/all-MiniLM-L6-v2"
_ROWS_AT_ONCE = 2000

State = Literal["off", "starting", "unavailable", "on"]


@dataclass
class Loaded:
    encoder: Encoder
    fingerprint: str
    table: VectorTable
    serial: int = 0  # of the last vector that the table has

    def encode(self, role: Role, text: str, patience: float) -> Vector | None:
        """None if the model is too slow, or has just ended."""
        try:
            return self.encoder.encode(role, text, patience)
        except (TimeoutError, EncoderError):
            return None

    def catch_up(self) -> None:
        """Reads the vectors that have been stored since, by this server or another."""
        columns = (PaperVector.paper_id, PaperVector.fingerprint, PaperVector.vector)
        stored = select(PaperVector.serial, *columns).order_by(PaperVector.serial)
        while rows := db.session.execute(
            stored.where(PaperVector.serial > self.serial).limit(_ROWS_AT_ONCE)
        ).all():
            self.table.put({paper: new for _, paper, by, new in rows if by == self.fingerprint})
            self.serial = rows[-1].serial

    def pending(self) -> int:
        """One statement, so that a paper is not missed on its way from queue to table."""
        queued = select(func.count()).select_from(EmbeddingTask)
        unread = select(func.count()).where(PaperVector.serial > self.serial)
        return db.session.scalar(select(queued.scalar_subquery() + unread.scalar_subquery())) or 0


class Engine:
    """The background worker sets `loaded` and `fault`. Requests only read them."""

    def __init__(self, settings: Settings) -> None:
        self.is_on = settings.switch("POSTIL_MEANING", default=True)
        self.model = settings.text("POSTIL_MEANING_MODEL") or DEFAULT_MODEL
        self.loaded: Loaded | None = None
        self.fault: str | None = None

    @property
    def state(self) -> State:
        if not self.is_on:
            return "off"
        return "on" if self.loaded else "unavailable" if self.fault else "starting"


def current_engine() -> Engine:
    if "postil.meaning" not in current_app.extensions:
        current_app.extensions["postil.meaning"] = Engine(current_settings())
    engine: Engine = current_app.extensions["postil.meaning"]
    return engine
