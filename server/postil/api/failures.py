"""Turns every failure into {"error": {"code", "message"}}."""

import logging

from flask import Flask, Response, jsonify, request
from marshmallow import Schema, fields
from werkzeug.exceptions import HTTPException, RequestEntityTooLarge

from postil.core.errors import PostilError, RateLimitedError, RevokedError
from postil.core.storage_faults import explain_storage_fault

log = logging.getLogger(__name__)


class ProblemSchema(Schema):
    code = fields.String(required=True)
    message = fields.String(required=True)
    revoked_account_id = fields.String()


class ErrorSchema(Schema):
    error = fields.Nested(ProblemSchema, required=True)


def handle_failures(app: Flask) -> None:
    app.register_error_handler(PostilError, _refusal)
    app.register_error_handler(HTTPException, _http_failure)
    app.register_error_handler(Exception, _unexpected)


def _reply(status: int, code: str, message: str, **more: str) -> Response:
    response = jsonify(error={"code": code, "message": message, **more})
    response.status_code = status
    return response


def _refusal(error: PostilError) -> Response:
    more = {"revoked_account_id": error.account_id} if isinstance(error, RevokedError) else {}
    response = _reply(error.status, error.code, error.message, **more)
    if isinstance(error, RateLimitedError):
        response.headers["Retry-After"] = str(error.retry_after)
    if error.status == 401:
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _http_failure(error: HTTPException) -> Response:
    if isinstance(error, RequestEntityTooLarge):
        megabytes = (request.max_content_length or 0) // 2**20
        return _reply(413, "too_large", f"The request is over the limit of {megabytes} MB.")
    code = error.name.lower().replace(" ", "_")
    response = _reply(error.code or 500, code, error.description or error.name)
    response.headers.extend(item for item in error.get_headers() if item[0] != "Content-Type")
    return response


def _unexpected(error: Exception) -> Response:
    fault = explain_storage_fault(error)
    if fault is not None:
        log.error(fault.message)
        return _refusal(fault)
    log.error("A request failed.", exc_info=error)
    return _reply(500, "internal", "The server failed. Its log has the details.")
