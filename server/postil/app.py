"""Builds the Flask app, for the server and for commands alike."""

import os
from importlib.metadata import version
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import orjson
from flask import Flask, request
from flask_smorest import Api
from sqlalchemy.exc import ArgumentError

from postil import migrations
from postil.api.failures import ErrorSchema, handle_failures
from postil.api.guards import add_guards
from postil.api.json import FastJson
from postil.api.signin import is_public, public, require_signin
from postil.db import db, prepare_engine
from postil.errors import SetupError
from postil.limits import REQUEST_BYTES
from postil.operations.backup import back_up
from postil.operations.metrics import observe_requests
from postil.operations.postgres import check_encoding
from postil.settings import Settings
from postil.subjects import load_parts
from postil.web.routes import serve_client

API_PREFIX = "/api/v1"
_MOST_CONNECTIONS = 30
_KEPT_ON_SQLITE = 12


def open_database(settings: Settings, *, migrate: bool = True) -> Flask:
    """An app without routes, which is all that a command needs."""
    _prepare_data_folder(settings.data)
    app = Flask("postil", static_folder=None)
    app.json = FastJson(app)
    app.extensions["postil.settings"] = settings
    app.config["SQLALCHEMY_DATABASE_URI"] = settings.database_url
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = _engine_options(settings)
    for part in ("models", "rows", "mutations"):
        load_parts(part)
    try:
        db.init_app(app)
    except ModuleNotFoundError as error:
        raise SetupError("PostgreSQL needs its driver: install postil[postgres].") from error
    except (ArgumentError, ValueError) as error:
        raise SetupError("POSTIL_DATABASE_URL is not a valid database address.") from error
    with app.app_context():
        prepare_engine(db.engine)
        if migrate:
            check_encoding()
            migrations.migrate(db.engine, before=lambda: back_up("before-migration"))
    return app


def create_app(settings: Settings) -> Flask:
    app = open_database(settings)
    app.config.update(
        MAX_CONTENT_LENGTH=REQUEST_BYTES,
        PREFERRED_URL_SCHEME=urlsplit(settings.public_url or "http://").scheme,
    )
    observe_requests(app, settings)
    add_guards(app, settings)
    _add_api(app)
    serve_client(app)
    handle_failures(app)
    return app


def _prepare_data_folder(folder: Path) -> None:
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(f"The data folder {folder} cannot be made: {error.strerror}.") from error
    if not os.access(folder, os.W_OK | os.X_OK):
        raise SetupError(f"The data folder {folder} cannot be written to.")


def _engine_options(settings: Settings) -> dict[str, Any]:
    dialect = settings.database_url.partition(":")[0].partition("+")[0]
    if dialect not in ("sqlite", "postgresql"):
        raise SetupError("POSTIL_DATABASE_URL must begin with postgresql:// or sqlite://.")
    # A new connection to PostgreSQL is a new process with no plans, which a burst can ill afford.
    kept = _MOST_CONNECTIONS if dialect == "postgresql" else _KEPT_ON_SQLITE
    return {
        "hide_parameters": True,  # They would put note text into logs.
        "json_serializer": lambda value: orjson.dumps(value).decode(),
        # SQLite hands a bare JSON number back as a number.
        "json_deserializer": lambda v: v if isinstance(v, int | float) else orjson.loads(v),
        "pool_size": kept,
        "max_overflow": _MOST_CONNECTIONS - kept,
        "pool_use_lifo": True,
        "pool_pre_ping": dialect == "postgresql",
    }


class _Api(Api):  # type: ignore[misc]
    ERROR_SCHEMA = ErrorSchema


def _add_api(app: Flask) -> None:
    app.config.update(API_TITLE="Postil", API_VERSION=version("postil"), OPENAPI_VERSION="3.0.3")
    api = _Api(app, spec_kwargs={"security": [{"token": []}]})
    api.spec.components.security_scheme("token", {"type": "http", "scheme": "bearer"})
    for routes in load_parts("routes"):
        for blueprint in routes.blueprints:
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
