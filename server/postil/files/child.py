"""Runs the code that opens a PDF in a child process, since any PDF may be hostile."""

import os
import signal
import subprocess
import sys
from pathlib import Path
from typing import Any

import orjson

from postil.core.errors import InvalidError

SECONDS = 120
MEGABYTES = 2048
# The child gets none of the server's secrets.
_INHERITED = ("PATH", "PYTHONPATH", "PYTHONDONTWRITEBYTECODE", "SYSTEMROOT", "LD_LIBRARY_PATH")


class UnreadablePdfError(InvalidError):
    code = "unreadable_pdf"


def run_child(task: str, path: Path, **arguments: Any) -> Any:
    """Calls one of the TASKS in `pdf/__main__.py`. What goes in and comes out is JSON."""
    request = {"task": task, "path": str(path), "arguments": arguments}
    try:
        done = subprocess.run(
            [sys.executable, "-P", "-m", "postil.files.pdf", str(SECONDS), str(MEGABYTES)],
            input=orjson.dumps(request),
            capture_output=True,
            timeout=SECONDS,
            env={name: os.environ[name] for name in _INHERITED if name in os.environ},
            start_new_session=True,  # Ctrl+C on the server must not look like a damaged file.
        )
    except subprocess.TimeoutExpired:
        raise UnreadablePdfError(f"This PDF took over {SECONDS} seconds to read.") from None
    # Python did not get as far as the file, or the whole service is being stopped.
    if done.returncode in (1, -signal.SIGTERM):
        raise RuntimeError(f"Reading a PDF was cut short. {done.stderr.decode(errors='replace')}")
    if done.returncode:
        raise UnreadablePdfError(
            f"This PDF is damaged, or needs over {MEGABYTES:,} MB of memory to read."
        )
    reply = orjson.loads(done.stdout)
    if "error" in reply:
        raise UnreadablePdfError(reply["error"])
    return reply["result"]
