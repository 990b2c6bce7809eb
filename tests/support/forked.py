"""`obolos` in a process of its own, forked from one that has made its imports already.

A fresh Python spends most of a second on those, and the tests start the emulator some fifty times.
"""

import atexit
import multiprocessing
import multiprocessing.forkserver
import os
from functools import cache
from subprocess import TimeoutExpired

from obolos.cli import main

# Each fork imports the main script again, which is pytest's.
_IMPORTED = ["obolos.browser.launch", "obolos.emulator.emulation", "obolos.cli.emulate", "pytest"]


@cache
def _context():
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload(_IMPORTED)
    # Unless it is waited for, `time make test` leaves out what its forks have used.
    atexit.register(multiprocessing.forkserver._forkserver._stop)
    return context


def _run(arguments, env, stdout, stderr):
    os.environ.clear()
    os.environ.update(env)
    for number, pipe in enumerate((stdout, stderr), 1):
        os.dup2(pipe.fileno(), number)
        pipe.close()
    main(arguments, prog_name="obolos")


class Forked:
    """As much of `subprocess.Popen`, with two pipes of text, as the tests use."""

    def __init__(self, arguments, env=None):
        ours, theirs = zip(*(multiprocessing.Pipe(duplex=False) for _ in range(2)), strict=True)
        given = [*map(str, arguments)], dict(env or os.environ), *theirs
        self._process = _context().Process(target=_run, args=given, daemon=True)
        self._process.start()
        self.pid, self.terminate = self._process.pid, self._process.terminate
        self.kill = self._process.kill
        self.stdout, self.stderr = (os.fdopen(os.dup(end.fileno())) for end in ours)
        for end in (*ours, *theirs):
            end.close()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.stdout.close()
        self.stderr.close()
        self.returncode = self.wait()
        self._process.close()

    def send_signal(self, number):
        os.kill(self.pid, number)

    def wait(self, timeout=None):
        self._process.join(timeout)
        if self._process.exitcode is None:
            raise TimeoutExpired("obolos", timeout)
        return self._process.exitcode

    def communicate(self, timeout):
        self.wait(timeout)
        return self.stdout.read(), self.stderr.read()
