"""Times each request, for the log and for Prometheus. Both know it by its route's pattern
alone, so that no query, id or token reaches them."""

import logging
import secrets
import time

from flask import Flask, Response, g, request
from prometheus_client import (
    CONTENT_TYPE_LATEST,
    CollectorRegistry,
    Gauge,
    Histogram,
    ProcessCollector,
    generate_latest,
)

from postil.changes.index_queue import queue_length
from postil.core.errors import NotFoundError
from postil.core.settings import Settings
from postil.jobs.failures import failures
from postil.operations.backup import last_backup_time

log = logging.getLogger("postil.requests")
_BUCKETS = (0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 1, 5)


def observe_requests(app: Flask, settings: Settings) -> None:
    registry = _process_metrics(app)
    durations = Histogram(
        "postil_request_seconds",
        "Time to answer a request",
        ["method", "route", "status"],
        buckets=_BUCKETS,
        registry=registry,
    )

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
        durations.labels(**fields).observe(seconds)
        log.info("request", extra={"fields": fields | {"ms": round(seconds * 1000, 1)}})
        return response

    @app.get("/metrics")
    def metrics() -> Response:
        token = settings.metrics_token
        given = request.headers.get("Authorization", "").encode()
        if not token or not secrets.compare_digest(given, f"Bearer {token}".encode()):
            raise NotFoundError("Nothing is here.")
        return Response(generate_latest(registry), content_type=CONTENT_TYPE_LATEST)


def _process_metrics(app: Flask) -> CollectorRegistry:
    registry = CollectorRegistry()
    ProcessCollector(registry=registry)
    Gauge("postil_streams", "Devices listening for pokes", registry=registry).set_function(
        lambda: getattr(app.extensions.get("postil.streams"), "open_streams", 0)
    )
    Gauge("postil_index_pending", "Changes not yet searchable", registry=registry).set_function(
        queue_length
    )
    Gauge("postil_jobs_failing", "Jobs that keep failing", registry=registry).set_function(
        lambda: sum(failure.jobs for failure in failures())
    )
    Gauge(
        "postil_last_backup_timestamp_seconds", "When the last backup was made", registry=registry
    ).set_function(lambda: last.timestamp() if (last := last_backup_time()) else 0)
    return registry
