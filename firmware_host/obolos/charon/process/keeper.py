"""The thread that runs the solver's process while there is work, and replaces one that fails."""

from __future__ import annotations

import logging
import os
import sys
from collections.abc import Callable, Sequence
from math import inf
from subprocess import Popen
from time import monotonic

from obolos.charon.process.worklist import Answer, Worklist
from obolos.system.background import Connection, start_in_background
from obolos.system.workers import Worker

log = logging.getLogger(__name__)

SOLVER = (sys.executable, "-B", "-P", "-m", "obolos.charon.process.worker")

# All of these are in seconds. The solver reports several times a second even on the slowest Pi,
# however long its solve, so a silence is a hang. On a busy computer it may be starved instead, so
# its replacement is given twice as long.
PATIENCE = 20.0
FIRST_PAUSE = 0.25  # before a failed solver is replaced; it doubles too
LINGER = 5.0  # with nothing to do, in case more reviews are asked for
_LINGER_IN_A_GAME = 3600.0  # with the deal solved, for its review
_MOST_DOUBLINGS = 8

_ONE_THREAD = dict.fromkeys(
    ("OPENBLAS_NUM_THREADS", "OMP_NUM_THREADS", "VECLIB_MAXIMUM_THREADS"), "1"
)


class Keeper:
    """`hear` is given each answer, and `mourn` what became of a solver that failed."""

    def __init__(
        self, command: Sequence[str], hear: Callable[[Answer], None], mourn: Callable[[str], None]
    ) -> None:
        self._command, self._hear, self._mourn = command, hear, mourn
        self._worklist = Worklist()
        self._finished: Worklist | None = None  # the last one sent, if it is all done
        self._needed_until = 0.0
        self._failures = 0  # since the last answer
        self._solver: tuple[Popen[bytes], Connection] | None = None
        self._worker = Worker("charon", self._step, finish=self._end_solver)
        self._worker.start()

    @property
    def pid(self) -> int | None:
        solver = self._solver
        return solver[0].pid if solver else None

    def work_on(self, worklist: Worklist) -> None:
        self._worklist = worklist
        self._worker.rouse()

    def close(self) -> None:
        self._worker.ask_to_stop()
        if solver := self._solver:
            solver[0].kill()  # it has nothing to save
        self._worker.stop()

    def _step(self) -> float:
        worklist = self._worklist
        if worklist == self._finished or (worklist == Worklist() and not self._solver):
            if (rest := self._needed_until - monotonic()) > 0:
                return rest
            self._end_solver()
            return inf
        try:
            self._take_turns(worklist)
        except (EOFError, ConnectionError):
            self._recover(f"ended with status {self._end_solver()}")
        except Exception as error:
            self._end_solver()
            self._recover(f"failed ({error})")
        return 0

    def _take_turns(self, worklist: Worklist) -> None:
        self._finished = None
        if not self._solver:
            environment = os.environ | _ONE_THREAD | {"PYTHONPATH": os.pathsep.join(sys.path)}
            self._solver = start_in_background(self._command, environment)
            return  # in case of a stop, or a newer worklist
        _, connection = self._solver
        connection.send(worklist)
        if not connection.poll(patience := PATIENCE * 2**self._failures):
            raise TimeoutError(f"it was silent for {patience:g} s")
        answer, idle = connection.recv()
        if answer:
            self._failures = 0
            self._hear(answer)
        if idle:
            self._finished = worklist
            self._needed_until = monotonic() + (_LINGER_IN_A_GAME if worklist.deal else LINGER)

    def _recover(self, fate: str) -> None:
        if self._worker.stopping.is_set():
            return
        log.warning("The solver %s. It will be started again", fate)
        self._mourn(fate)
        self._worker.stopping.wait(FIRST_PAUSE * 2**self._failures)
        self._failures = min(self._failures + 1, _MOST_DOUBLINGS)

    def _end_solver(self) -> int | None:
        """Its exit status."""
        if not self._solver:
            return None
        (process, connection), self._solver = self._solver, None
        process.kill()
        connection.close()
        return process.wait()
