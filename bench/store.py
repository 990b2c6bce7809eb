"""A long journal's weight, and the watchdog in a repair: `python -m bench.store`.

It exits with 1 if a target is missed. Linux only: it reads /proc.
"""

from __future__ import annotations

import shutil
import subprocess
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from tempfile import TemporaryDirectory

from bench.table import STORED_GAMES, Row, fill, ratio
from obolos.store.folder import Folder
from obolos.store.history import stored_game

WATCHDOG_SECONDS = 20

# A child's own peak: what `wait4` gives may be its parent's.
WEIGHED = """
import atexit, runpy, sys
atexit.register(lambda: print(open("/proc/self/status").read(), file=sys.stderr))
runpy.run_module("obolos", run_name="__main__")
"""


def history(data: Path, *flags: str) -> tuple[bytes, float]:
    """What it prints, and its peak memory in MB."""
    command = [sys.executable, "-c", WEIGHED, "history", "--data", str(data), *flags]
    done = subprocess.run(command, capture_output=True, check=True)
    return done.stdout, int(done.stderr.partition(b"VmHWM:")[2].split()[0]) * 1024 / 1e6


def finding(data: Path, games: int) -> float:
    """The mean CPU time to read one game, over games from the first to the last."""
    began, numbers = time.process_time(), range(1, games, games // 50)
    for number in numbers:
        stored_game(data, number)
    return (time.process_time() - began) / len(numbers)


def measure(base: Path) -> Iterator[Row]:
    sound, damaged, backup = (Folder(base / name) for name in ("sound", "damaged", "backup"))
    fill(sound.path, STORED_GAMES)
    shutil.copytree(sound.path, damaged.path)
    with damaged.main.open("r+b") as file:
        file.seek(damaged.main.stat().st_size // 2)
        file.write(bytes(65_536))
    backup.path.mkdir()
    shutil.copy(sound.copy, backup.copy)

    for flags in ((), ("--json",)):
        printed = set()
        for folder in (sound, damaged, backup):
            output, peak = history(folder.path, *flags)
            printed.add(output)
            name = " ".join(("history", *flags))
            yield Row(f"{name}, {folder.path.name}", peak, 100, " MB", f"{STORED_GAMES:,} games")
        if len(printed) != 1:
            sys.exit("the three stores did not give one history")

    fill(short := base / "short", 100)
    times = (finding(sound.path, STORED_GAMES), finding(short, 100))
    yield ratio("one game of 10,000, over one of 100", *times, 1.5)

    command = [sys.executable, "-m", "tests.support.children", "longest_silence", str(damaged.path)]
    silence = float(subprocess.run(command, capture_output=True, check=True).stdout)
    detail = f"CPU time, and 3 s for each sync; the watchdog allows {WATCHDOG_SECONDS}"
    yield Row(
        "longest gap between pings, with repairs", silence, WATCHDOG_SECONDS / 2, " s", detail
    )


def main() -> int:
    missed = 0
    with TemporaryDirectory() as folder:
        for row in measure(Path(folder)):
            print(row, flush=True)
            missed += not row.met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main())
