from typing import Any

from marshmallow import Schema, fields

from postil import access
from postil.api import Blueprint, caller
from postil.jobs import failures

blueprint = Blueprint("jobs", __name__)


class JobFailureSchema(Schema):
    kind = fields.String()
    error = fields.String()
    jobs = fields.Integer()
    attempts = fields.Integer()
    next_attempt_at = fields.DateTime()


class JobFailuresSchema(Schema):
    failures = fields.List(fields.Nested(JobFailureSchema))


@blueprint.get("/admin/jobs")
@blueprint.response(200, JobFailuresSchema)
def list_failures() -> dict[str, Any]:
    """Background jobs that keep failing, grouped by kind and cause."""
    access.require_admin(caller())
    return {"failures": [failure._asdict() for failure in failures.failures()]}


@blueprint.post("/admin/jobs/retry")
@blueprint.response(204)
def retry_failures() -> None:
    """Try the failing jobs again without waiting."""
    access.require_admin(caller())
    failures.retry_now()
