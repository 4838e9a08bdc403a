"""One run of the model's process.

There a download that hangs or a model that crashes cannot hold up the server, the work can have
a priority of its own, and the memory comes back when it ends.
"""

import os
import subprocess
import sys
from contextlib import suppress

from postil_search.semantic.client import ENDED, ModelError
from postil_search.semantic.protocol import ModelAddress, from_line

_QUIET_AND_SMALL = {
    "HF_HUB_DISABLE_TELEMETRY": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "TOKENIZERS_PARALLELISM": "false",
    "MALLOC_ARENA_MAX": "2",  # Each connection's thread would keep the memory that it had freed.
}


class ModelProcess:
    def __init__(self, source: str, *, for_backlog: bool = False) -> None:
        """Returns at once. `source` is a name on Hugging Face, or a folder."""
        command = [sys.executable, "-P", "-m", "postil_search.semantic.service", source]
        self._process = subprocess.Popen(
            [*command, "--backlog"] if for_backlog else command,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            env=os.environ | _QUIET_AND_SMALL,
        )

    def wait_until_loaded(self) -> ModelAddress:
        """Call it once."""
        assert self._process.stdout
        try:
            said = from_line(self._process.stdout.readline())
        except (OSError, ValueError) as error:
            raise ModelError(ENDED) from error
        if "error" in said:
            raise ModelError(said["error"])
        return ModelAddress(**said)

    def close(self) -> None:
        self._process.kill()
        with suppress(OSError, ValueError):  # closed already
            self._process.communicate()
