"""Opens the database, and migrates it, for the server and for commands alike."""

import os
from pathlib import Path
from typing import Any

import orjson
from flask import Flask
from sqlalchemy.exc import ArgumentError

from postil.core import migrations
from postil.core.db import db, prepare_engine
from postil.core.errors import SetupError
from postil.core.settings import Settings
from postil.operations.backup import back_up_database
from postil.operations.postgres import check_encoding

_MOST_CONNECTIONS = 40
_KEPT_ON_SQLITE = 12


def open_database(settings: Settings, *, migrate: bool = True) -> Flask:
    """An app without routes, which is all that a command needs."""
    _prepare_data_folder(settings.data)
    app = Flask("postil", static_folder=None)
    app.extensions["postil.settings"] = settings
    app.config["SQLALCHEMY_DATABASE_URI"] = settings.database_url
    app.config["SQLALCHEMY_ENGINE_OPTIONS"] = _engine_options(settings)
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
            migrations.migrate(db.engine, before=lambda: back_up_database("before-migration"))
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
