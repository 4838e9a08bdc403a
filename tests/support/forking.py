"""Starts `postil` as a fork of a process that has already imported it.

The imports take over a second, and the tests start Postil well over a hundred times.
"""

import multiprocessing
import os
import subprocess
import sys

_context = multiprocessing.get_context("forkserver")
_context.set_forkserver_preload(["pytest", "tests.support.preloaded"])


class ForkedPostil:
    """Has the parts of Popen that the tests use. `stdout` and `stderr` are paths to append to."""

    def __init__(self, arguments, env, stdout, stderr):
        self.args = ["postil", *arguments]
        self._process = _context.Process(
            target=_run_postil, args=(self.args, env, stdout, stderr), daemon=True
        )
        self._process.start()
        self.pid = self._process.pid
        self.terminate, self.kill = self._process.terminate, self._process.kill

    def poll(self):
        return self._process.exitcode

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self.poll() is None:
            raise subprocess.TimeoutExpired(self.args, timeout)
        return self.poll()


def _run_postil(argv, env, stdout, stderr):
    from postil.__main__ import main

    multiprocessing.current_process().daemon = False  # A daemon may not start processes.
    for stream, path in ((1, stdout), (2, stderr)):
        os.dup2(os.open(path, os.O_WRONLY | os.O_APPEND | os.O_CREAT), stream)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = argv
    main()
