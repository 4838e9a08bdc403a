"""This server's way to the model and the vectors, or the reason why it has none."""

from collections.abc import Iterator
from contextlib import contextmanager
from importlib.util import find_spec
from typing import Literal

from flask import current_app

from postil.core.errors import UnavailableError
from postil.core.settings import Settings, current_settings
from postil_search.semantic.client import ModelClient, ModelError

State = Literal["off", "starting", "unavailable", "on"]


class SemanticEngine:
    """The background worker sets `client` and `fault`. Requests only read them."""

    def __init__(self, settings: Settings) -> None:
        self.why_off = _why_off(settings)
        self.is_on = self.why_off is None
        self.model = settings.semantic_model
        self.client: ModelClient | None = None
        self.fault: str | None = None

    @property
    def state(self) -> State:
        if not self.is_on:
            return "off"
        return "on" if self.client is not None else "unavailable" if self.fault else "starting"


def _why_off(settings: Settings) -> str | None:
    if find_spec("onnxruntime") is None:
        return "It needs onnxruntime, which is not installed, and has no build for Intel Macs."
    return None if settings.semantic_search else "POSTIL_MEANING=on switches it on."


def current_engine() -> SemanticEngine:
    if "postil.semantic" not in current_app.extensions:
        current_app.extensions["postil.semantic"] = SemanticEngine(current_settings())
    engine: SemanticEngine = current_app.extensions["postil.semantic"]
    return engine


@contextmanager
def needing_the_model() -> Iterator[None]:
    try:
        yield
    except ModelError as error:
        raise UnavailableError(
            "The model that finds papers by meaning is not answering. Try again.", "no_meaning"
        ) from error
