"""The first release, run from git's history, and a library that it and today's code serve."""

import json
import os
import shutil
import subprocess
import sys

from tests.benchmarks.load.population import Reader
from tests.support.provision import TOOLS_FOLDER
from tests.support.released import check_out
from tests.support.server import Server

# With the release's own code, since only that writes the release's database.
_BUILD = """
import json, sys
from pathlib import Path
from tests.benchmarks.load.population import populate, sample_papers
from tests.support.server import Server

folder, accounts, notes, *corpus = sys.argv[1:]
with Server(folder, own_meilisearch=True, POSTIL_DAILY_BACKUPS="0") as server:
    server.run("import", *corpus)
    with server.database():
        readers = populate(int(accounts), int(notes), sample_papers())
    server.wait_for_index(3600)
Path(folder, "readers.json").write_text(json.dumps([vars(reader) for reader in readers]))
"""
_SETTINGS = {"own_meilisearch": True, "POSTIL_DAILY_BACKUPS": "0"}


class Library:
    """What is already in the folder is used again."""

    def __init__(self, folder, corpus, accounts, notes):
        self.folder, code = folder, folder / "code"
        for part in ("server", "search", "tests"):
            check_out(part, code)
        (code / ".tools").unlink(missing_ok=True)
        (code / ".tools").symlink_to(TOOLS_FOLDER)
        self._path = {"PYTHONPATH": os.pathsep.join(str(code / it) for it in ("server", "search"))}
        record = folder / "release" / "readers.json"
        if not record.exists():
            arguments = map(str, (record.parent, accounts, notes, *corpus))
            command = [sys.executable, "-c", _BUILD, *arguments]
            subprocess.run(command, cwd=code, env=os.environ | self._path, check=True)
        self.readers = [Reader(**fields) for fields in json.loads(record.read_text())]
        if not (folder / "today").exists():
            (folder / "today" / "data").mkdir(parents=True, mode=0o700)
            shutil.copy(folder / "release" / "data" / "postil.db", folder / "today" / "data")

    def release(self, number=0):
        """It has no --workers, so each process is a server with a port of its own."""
        data = {"POSTIL_DATA": str(self.folder / "release" / "data")}
        folder = self.folder / "release" / str(number or "")
        return Server(folder, **_SETTINGS, **self._path, **data)

    def today(self, **variables):
        return Server(self.folder / "today", **_SETTINGS, **variables)
