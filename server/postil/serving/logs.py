"""Logs that never hold note text, queries or tokens.

An exception is logged by its type and its frames: its message can quote the value at fault.
"""

import logging
import sys
import traceback
from datetime import UTC, datetime
from typing import Any

import orjson

from postil.core.settings import Settings


def _entry(record: logging.LogRecord) -> dict[str, Any]:
    entry = {
        "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
        "level": record.levelname.lower(),
        "logger": record.name,
        "message": record.getMessage(),
        **getattr(record, "fields", {}),
    }
    if record.exc_info and record.exc_info[0]:
        entry["exception"] = record.exc_info[0].__qualname__
        entry["frames"] = [
            f"{frame.filename}:{frame.lineno} in {frame.name}"
            for frame in traceback.extract_tb(record.exc_info[2])
        ]
    return entry


class _JsonLines(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        return orjson.dumps(_entry(record)).decode()


class _ForTerminal(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        entry = _entry(record)
        details = " ".join(str(value) for value in getattr(record, "fields", {}).values())
        line = f"{entry['message']} {details}{entry.get('exception', '')}"
        return "\n  ".join([line.rstrip(), *entry.get("frames", [])])


def configure_logging(settings: Settings) -> None:
    terminal = sys.stderr.isatty()
    level = settings.log_level or ("warning" if terminal else "info")
    handler = logging.StreamHandler()
    handler.setFormatter(_ForTerminal() if terminal else _JsonLines())
    logging.basicConfig(level=logging.ERROR, handlers=[handler], force=True)
    for name in ("postil", "postil_search"):
        logging.getLogger(name).setLevel(level.upper())
