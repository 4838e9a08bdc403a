"""Runs a command for as long as standard input stays open.

The system closes a pipe however its holder ends, kill -9 included, so this ties Meilisearch's
life to the server's on every platform. It is run as a script, and uses the standard library only.
"""

import ctypes
import os
import signal
import subprocess
import sys
import threading

_PR_SET_PDEATHSIG = 1


def _die_with_parent() -> None:
    """Cover the case in which this process is the one that gets killed."""
    ctypes.CDLL(None).prctl(_PR_SET_PDEATHSIG, signal.SIGKILL)


def main(command: list[str]) -> int:
    child = subprocess.Popen(
        command,
        stdin=subprocess.DEVNULL,
        preexec_fn=_die_with_parent if sys.platform == "linux" else None,
    )

    def kill_at_end_of_input() -> None:
        os.read(sys.stdin.fileno(), 1)
        child.kill()  # its storage is transactional, so there is nothing to flush

    signal.signal(signal.SIGTERM, lambda *_: child.kill())
    threading.Thread(target=kill_at_end_of_input, daemon=True).start()
    return child.wait()


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
