"""The solver's own process. It ends when the table's does."""

from __future__ import annotations

from contextlib import suppress
from time import monotonic

from obolos.charon.process.thinker import Thinker
from obolos.charon.process.worklist import Report
from obolos.system.background import connection_to_parent

_TURN = 0.01  # seconds of work between reports, which is how long a new request may wait


def main() -> None:
    thinker = Thinker()
    with connection_to_parent() as table, suppress(EOFError, ConnectionError):
        while True:
            worklist, until = table.recv(), monotonic() + _TURN
            while (report := thinker.step(worklist)) == Report() and monotonic() < until:
                pass
            table.send(report)


if __name__ == "__main__":
    main()
