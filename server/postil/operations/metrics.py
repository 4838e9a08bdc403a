"""Times each request, for the log and for Prometheus. Both know it by its route's pattern
alone, so that no query, id or token reaches them."""

import logging
import os
import secrets
import time
from collections.abc import Iterator

from flask import Flask, Response, g, request
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.multiprocess import MultiProcessCollector
from prometheus_client.registry import Collector

from postil.changes.index_queue import queue_length
from postil.core.db import lock_taken
from postil.core.errors import NotFoundError
from postil.core.settings import Settings
from postil.jobs.failures import failures
from postil.operations.backup import last_backup_time

log = logging.getLogger("postil.requests")
# Where it is set at a process's start, the library keeps the counts in files in that folder.
SHARED_FOLDER_VARIABLE = "PROMETHEUS_MULTIPROC_DIR"
_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)

_DURATIONS = Histogram(
    "postil_request_seconds",
    "Time to answer a request",
    ["method", "route", "status"],
    buckets=_BUCKETS,
    registry=None,
)
_LOCK_WAITS = Histogram(
    "postil_lock_wait_seconds",
    "Time that a write waited for other writers",
    buckets=(0.001, *_BUCKETS),
    registry=None,
)
OPEN_STREAMS = Gauge(
    "postil_streams", "Devices listening for pokes", multiprocess_mode="livesum", registry=None
)


@lock_taken.connect
def _record_lock_wait(_: object, seconds: float) -> None:
    _LOCK_WAITS.observe(seconds)


def observe_requests(app: Flask, settings: Settings) -> None:
    registry = _registry()

    @app.before_request
    def start_clock() -> None:
        g.started = time.perf_counter()

    @app.after_request
    def record(response: Response) -> Response:
        seconds = time.perf_counter() - g.started
        rule = request.url_rule
        fields = {
            "method": request.method if rule else "-",
            "route": rule.rule if rule else "-",
            "status": response.status_code,
        }
        _DURATIONS.labels(**fields).observe(seconds)
        log.info("request", extra={"fields": fields | {"ms": round(seconds * 1000, 1)}})
        return response

    @app.get("/metrics")
    def metrics() -> Response:
        token = settings.metrics_token
        given = request.headers.get("Authorization", "").encode()
        if not token or not secrets.compare_digest(given, f"Bearer {token}".encode()):
            raise NotFoundError("Nothing is here.")
        return Response(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)


def _registry() -> CollectorRegistry:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    if SHARED_FOLDER_VARIABLE in os.environ:
        MultiProcessCollector(registry)  # type: ignore[no-untyped-call]
    else:
        for metric in (_DURATIONS, _LOCK_WAITS, OPEN_STREAMS):
            registry.register(metric)
    registry.register(_StoredState())
    return registry


class _StoredState(Collector):
    def collect(self) -> Iterator[GaugeMetricFamily]:
        failing = sum(failure.jobs for failure in failures())
        backed_up_at = last.timestamp() if (last := last_backup_time()) else 0
        for name, description, value in (
            ("index_pending", "Changes not yet searchable", queue_length()),
            ("jobs_failing", "Jobs that keep failing", failing),
            ("last_backup_timestamp_seconds", "When the last backup was made", backed_up_at),
        ):
            yield GaugeMetricFamily(f"postil_{name}", description, value)
