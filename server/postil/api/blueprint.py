from typing import Any, NoReturn

import flask_smorest
from flask import Request
from marshmallow import ValidationError, missing
from webargs.flaskparser import FlaskParser

from postil.core.errors import InvalidError
from postil.core.json_input import parse_json
from postil.core.validation import describe


class _Parser(FlaskParser):
    def _raw_load_json(self, req: Request) -> Any:
        # Whatever the content type: `curl -d` labels JSON as a form.
        body = req.get_data()
        return parse_json(body) if body else missing

    def handle_error(self, error: ValidationError, *_: Any, **__: Any) -> NoReturn:
        by_location = error.normalized_messages()
        raise InvalidError(describe(next(iter(by_location.values())))) from error


class Blueprint(flask_smorest.Blueprint):  # type: ignore[misc]
    ARGUMENTS_PARSER = _Parser()
