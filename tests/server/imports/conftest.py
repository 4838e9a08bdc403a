import pytest
from click.testing import CliRunner

from postil.cli import postil
from postil.core.db import db


@pytest.fixture
def command(app):
    """Runs `postil import` in this process, on the database of `app`."""

    def run(*arguments):
        settings = app.extensions["postil.settings"]
        line = ["import", "--data", str(settings.data), *map(str, arguments)]
        result = CliRunner().invoke(postil, line, env=settings.variables, catch_exceptions=False)
        db.session.rollback()
        db.session.expire_all()
        return result

    return run
