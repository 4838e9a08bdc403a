"""The release's client, built from git's history, syncs with today's server."""

import re
from pathlib import Path

from tests.support.node import converse
from tests.support.pdfs import paper_pdf
from tests.support.released import LAB, ReleasedLab, check_out


class Host:
    """Each public method is a command that client.ts can give."""

    def __init__(self, lab):
        self.lab, self.server = lab, lab.server

    def begin(self):
        return {"server": self.server.url, **LAB}

    def write_with_todays_api(self):
        """Add a row of each new kind here: the release's client has to pull past it."""
        note = {"paper_id": LAB["papers"]["bees"], "body": "Written today."}
        self.lab.caller("ada").post("/notes", note).raise_for_status()
        query = {"paper_id": note["paper_id"]}
        file = self.lab.caller("ada").call("POST", "/files", query=query, data=paper_pdf()).json()
        rects = [{"page": 1, "box": [72, 500, 300, 600]}]
        area = {"type": "pdf", "sha256": file["sha256"], "page": 1, "rects": rects, "area": True}
        self.lab.caller("ada").post("/notes", note | {"source": area}).raise_for_status()

    def back_up(self):
        self.backup = self.server.data.parent / "backup.db"
        self.server.run("backup", self.backup)

    def restore(self):
        self.server.run("restore", self.backup)
        return self.server.run("token", "create", "ada").stdout.strip()


def test_it_pushes_every_mutation_merges_resends_and_recovers(tmp_path, new_database):
    source = check_out("extension/src", tmp_path)
    lab = ReleasedLab(tmp_path, **new_database())
    with lab.server:
        aliases = {"released-store": source / "store" / "index.ts"}
        outcome = converse(Path(__file__).with_name("client.ts"), Host(lab), aliases=aliases)

    released = re.findall(r'^  "(\w+\.\w+)":', (source / "store/mutations.ts").read_text(), re.M)
    assert set(outcome["accepted"]) == {*released, "sync.recover"}
