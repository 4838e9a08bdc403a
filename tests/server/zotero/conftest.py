import pytest

from tests.server.sources.conftest import clock, services  # noqa: F401
from tests.support.jobs import passing, run_jobs
from tests.support.zotero_api import KEY, Zotero


class Linked:
    """A list and the collection that it is linked to, as one caller sees them."""

    def __init__(self, api, library, collection, list_id=None):
        self.api, self.library, self.collection = api, library, collection
        self.list_id = list_id or api.post("/lists", {"name": "Reading"}).json["id"]
        self.path = f"/lists/{self.list_id}/zotero"
        self._minutes = 0

    def link(self):
        assert self.api.put("/me/zotero", {"key": KEY}).status_code == 200
        reply = self.api.put(
            self.path, {"library": self.library.path, "collection": self.collection}
        )
        assert reply.status_code == 200, reply.text
        return self

    def run_round(self):
        self._minutes += 6
        with passing(minutes=self._minutes):
            run_jobs()

    def sync(self):
        self.run_round()
        return self.status

    @property
    def status(self):
        return self.api.get(self.path).json["link"]

    @property
    def papers(self):
        entries = self.api.get(f"/lists/{self.list_id}/entries").json["entries"]
        return {entry["paper"]["title"]: entry["paper"]["id"] for entry in entries}

    @property
    def in_zotero(self):
        return self.library.titles_in(self.collection)

    def add(self, *paper_ids):
        papers = [{"paper_id": one} for one in paper_ids]
        self.api.mutate("entry.add", list_id=self.list_id, papers=papers)

    def remove(self, *paper_ids):
        self.api.mutate("entry.remove", list_id=self.list_id, paper_ids=paper_ids)

    def notes(self):
        """Each note's text, or else its quote."""
        rows = [row for row in self.api.rows("note") if not row["deleted_at"]]
        return sorted(row["body"] or row["quote"]["exact"] for row in rows)


@pytest.fixture
def zotero(services):  # noqa: F811
    return Zotero(services)


@pytest.fixture
def linked(api, zotero):
    """Nothing has synced yet."""
    return Linked(api, zotero.own, zotero.own.collection("Thesis")).link()
