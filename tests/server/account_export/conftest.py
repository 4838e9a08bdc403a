import pytest

from postil.core.db import Model, db, writing
from tests.support.factories import AccountFactory


@pytest.fixture
def newcomer(api_for):
    """Empties the server, and gives a caller for its only account."""

    def start_afresh():
        with writing():
            for table in reversed(Model.metadata.sorted_tables):
                db.session.execute(table.delete())
        return api_for(AccountFactory())

    return start_afresh
