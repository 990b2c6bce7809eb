"""A slower computer for the solver, and a solver that follows a script."""

import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from obolos.charon.process.client import Charon

PATIENCE = 240  # the solver has the lowest priority, so a busy machine starves it


def scripted(turn: str) -> list[str]:
    """The command for a solver whose report on each `worklist` is this expression."""
    program = f"""
import time
from obolos.charon.findings import Review, ReviewedRound
from obolos.charon.process.worklist import Advice, Report
from obolos.system.background import connection_to_parent

table = connection_to_parent()
while worklist := table.recv():
    game = worklist.review or worklist.old_game
    rounds = game and (ReviewedRound(1, game.rounds[0], 0.5, 0.5, {{}}, {{}}),)
    reviewed = Report(Review(game, rounds)) if game else Report(idle=True)
    table.send({turn})
"""
    return [sys.executable, "-c", program]


@contextmanager
def slowed(charon: Charon, times: int = 30) -> Iterator[None]:
    """Let Charon's worker, whenever he has one, run for only one part in so many of the time."""
    over = threading.Event()

    def send(number: int) -> None:
        with suppress(ProcessLookupError):
            if pid := charon.pid:
                os.kill(pid, number)

    def throttle() -> None:
        while not over.is_set():
            started = time.monotonic()
            send(signal.SIGCONT)
            time.sleep(0.004)
            send(signal.SIGSTOP)
            over.wait((times - 1) * (time.monotonic() - started))
        send(signal.SIGCONT)

    thread = threading.Thread(target=throttle)
    thread.start()
    try:
        yield
    finally:
        over.set()
        thread.join()
