"""Runs the code that opens a PDF in a child process, since any PDF may be hostile."""

import os
import signal
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Any

import orjson

from postil.core.errors import InvalidError

SECONDS = 120
MEGABYTES = 2048
# Searches come first, but a busy server must still leave it time to finish.
_NICENESS = 8
# The child gets none of the server's secrets.
_INHERITED = ("PATH", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE", "SYSTEMROOT", "LD_LIBRARY_PATH")


class UnreadablePdfError(InvalidError):
    code = "unreadable_pdf"


def run_child(task: str, path: Path, **arguments: Any) -> Any:
    """Calls one of the TASKS in `pdf/__main__.py`. What goes in and comes out is JSON."""
    request = {"task": task, "path": str(path), "arguments": arguments}
    with subprocess.Popen(
        [sys.executable, "-P", "-m", "postil.files.pdf", str(SECONDS), str(MEGABYTES)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        env={name: os.environ[name] for name in _INHERITED if name in os.environ},
        # Ctrl+C on the server must not look like a damaged file.
        process_group=0 if os.name == "posix" else None,
    ) as child:
        if sys.platform != "win32":
            with suppress(OSError):  # It may have ended, or the server may be lower already.
                os.setpriority(os.PRIO_PROCESS, child.pid, _NICENESS)
        try:
            output, errors = child.communicate(orjson.dumps(request), timeout=SECONDS)
        except subprocess.TimeoutExpired:
            child.kill()
            raise UnreadablePdfError(f"This PDF took over {SECONDS} seconds to read.") from None
    # Python did not get as far as the file, or the whole service is being stopped.
    if child.returncode in (1, -signal.SIGTERM):
        raise RuntimeError(f"Reading a PDF was cut short. {errors.decode(errors='replace')}")
    if child.returncode:
        raise UnreadablePdfError(
            f"This PDF is damaged, or needs over {MEGABYTES:,} MB of memory to read."
        )
    reply = orjson.loads(output)
    if "error" in reply:
        raise UnreadablePdfError(reply["error"])
    return reply["result"]
