"""Logs that never hold note text, queries or tokens.

A request is logged by its route's pattern, and an exception by its type and its frames: a
message can quote the value that caused it.
"""

import logging
import sys
import time
import traceback
from datetime import UTC, datetime
from typing import Any

import orjson
from flask import Flask, Response, g, request

from postil.errors import SetupError
from postil.settings import Settings

_requests = logging.getLogger("postil.requests")
_LEVELS = ("debug", "info", "warning", "error")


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


def configure_logging(app: Flask, settings: Settings) -> None:
    terminal = sys.stderr.isatty()
    level = (settings.text("POSTIL_LOG_LEVEL") or ("warning" if terminal else "info")).lower()
    if level not in _LEVELS:
        raise SetupError(f"POSTIL_LOG_LEVEL must be one of {', '.join(_LEVELS)}.")
    handler = logging.StreamHandler()
    handler.setFormatter(_ForTerminal() if terminal else _JsonLines())
    logging.basicConfig(level=logging.ERROR, handlers=[handler], force=True)
    for name in ("postil", "postil_search"):
        logging.getLogger(name).setLevel(level.upper())
    app.before_request_funcs.setdefault(None, []).insert(0, _start_clock)
    app.after_request(_log_request)


def _start_clock() -> None:
    g.started = time.perf_counter()


def _log_request(response: Response) -> Response:
    fields = {
        "method": request.method,
        "route": request.url_rule.rule if request.url_rule else "-",
        "status": response.status_code,
        "ms": round((time.perf_counter() - g.started) * 1000, 1),
    }
    _requests.info("request", extra={"fields": fields})
    return response
