"""Builds the Flask app that answers requests."""

from importlib.metadata import version
from typing import Any
from urllib.parse import urlsplit

from flask import Flask, request
from flask_smorest import Api

from postil import wiring
from postil.api import API_PREFIX
from postil.api.failures import ErrorSchema, handle_failures
from postil.api.guards import add_guards
from postil.api.idempotency import honour_idempotency_keys
from postil.api.json import FastJson
from postil.api.lanes import refuse_excess
from postil.api.signin import is_public, public, require_signin
from postil.api.web_app import serve_client
from postil.core.limits import REQUEST_BYTES
from postil.core.settings import Settings
from postil.operations.database import open_database
from postil.operations.metrics import observe_requests


def create_app(settings: Settings) -> Flask:
    app = open_database(settings)
    app.json = FastJson(app)
    app.extensions["postil.mutations"] = {one.name: one for one in wiring.MUTATIONS}
    app.extensions["postil.row_kinds"] = wiring.ROW_KINDS
    app.config.update(
        MAX_CONTENT_LENGTH=REQUEST_BYTES,
        PREFERRED_URL_SCHEME=urlsplit(settings.public_url or "http://").scheme,
    )
    observe_requests(app, settings)
    add_guards(app, settings)
    app.before_request(refuse_excess)
    _add_api(app)
    serve_client(app)
    handle_failures(app)
    return app


class _Api(Api):  # type: ignore[misc]
    ERROR_SCHEMA = ErrorSchema


def _add_api(app: Flask) -> None:
    app.config.update(API_TITLE="Postil", API_VERSION=version("postil"), OPENAPI_VERSION="3.0.3")
    api = _Api(app, spec_kwargs={"security": [{"token": []}]})
    api.spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    for blueprint in wiring.BLUEPRINTS:
        api.register_blueprint(blueprint, url_prefix=API_PREFIX)

    @app.get(f"{API_PREFIX}/openapi.json")
    @public
    def openapi() -> dict[str, Any]:
        document: dict[str, Any] = api.spec.to_dict()
        for rule in app.url_map.iter_rules():
            operations = document["paths"].get(rule.rule.replace("<", "{").replace(">", "}"), {})
            if is_public(app.view_functions[rule.endpoint]):
                for method in {method.lower() for method in rule.methods or ()} & set(operations):
                    operations[method]["security"] = []
        return document

    @app.before_request
    def guard_api() -> None:
        if request.path.startswith(API_PREFIX):
            require_signin()

    honour_idempotency_keys(app)
