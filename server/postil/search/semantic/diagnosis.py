"""What `postil doctor` says about the model. It downloads nothing."""

from contextlib import closing

from sqlalchemy import func, select

from postil.changes.embedding_queue import queue_length
from postil.core.db import db
from postil.models.semantic import PaperVector
from postil.search.diagnosis import Finding
from postil.search.semantic.engine import current_engine
from postil_search.semantic.client import ModelError
from postil_search.semantic.process import ModelProcess


def diagnose_semantic() -> list[Finding]:
    # Hugging Face's client is slow to import, and every command imports this module.
    from postil_search.semantic.files import needs_download

    engine = current_engine()
    if not engine.is_on:
        return [("ok", f"Semantic search is off. {engine.why_off}")]
    if needs_download(engine.model):
        text = (
            f"The model {engine.model} has not been downloaded. `postil serve` tries to. "
            "Without a connection, set POSTIL_MEANING_MODEL to a folder that holds it."
        )
        return [("warning", text)]
    try:
        with closing(ModelProcess(engine.model)) as process:
            fingerprint = process.wait_until_loaded().fingerprint
    except ModelError as error:
        return [("problem", f"{error} Check POSTIL_MEANING_MODEL, or set POSTIL_MEANING=off.")]
    return [("ok", f"The model {engine.model} loads."), _check_vectors(fingerprint)]


def _check_vectors(fingerprint: str) -> Finding:
    stored = select(func.count(PaperVector.serial))
    if others := db.session.scalar(stored.where(PaperVector.fingerprint != fingerprint)):
        return "warning", (
            f"{others:,} papers were read by another model. A running server reads them again. "
            "If that number does not fall, give every server the same POSTIL_MEANING_MODEL."
        )
    if waiting := queue_length():
        return "warning", (
            f"Of the papers, the model has {waiting:,} still to read. "
            "If that number does not fall, see that Postil is running, and read its log."
        )
    return "ok", f"The model has read all {db.session.scalar(stored):,} papers."
