"""The child process. It reads one request on its input, and writes one reply on its output."""

import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import orjson

from postil.files.pdf.document import DAMAGED, PdfProblemError
from postil.files.pdf.parse import parse


def _write_annotations(path: Path, **arguments: Any) -> None:
    from postil.files.pdf.write_annotations import write_annotations  # slow to load, for `parse`

    write_annotations(path, **arguments)


TASKS: dict[str, Callable[..., Any]] = {"parse": parse, "write_annotations": _write_annotations}


def _cap(seconds: int, megabytes: int) -> None:
    """The parent also keeps time, but may be killed first. Only Linux enforces a memory cap."""
    if sys.platform == "linux":
        import resource

        resource.setrlimit(resource.RLIMIT_CPU, (seconds + 1,) * 2)
        resource.setrlimit(resource.RLIMIT_AS, (megabytes * 2**20,) * 2)
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))


def main(seconds: int, megabytes: int) -> None:
    request = orjson.loads(sys.stdin.buffer.read())
    task = TASKS[request["task"]]
    _cap(seconds, megabytes)
    try:
        reply = {"result": task(Path(request["path"]), **request["arguments"])}
    except PdfProblemError as problem:
        reply = {"error": str(problem)}
    except MemoryError:
        reply = {"error": f"This PDF needs over {megabytes:,} MB of memory to read."}
    except Exception:  # A malformed file can fail the PDF libraries in any way.
        reply = {"error": DAMAGED}
    sys.stdout.buffer.write(orjson.dumps(reply))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
