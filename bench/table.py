"""The service's speed and weight, each beside its target: `python -m bench.table [PART]...`.

It runs `obolos run` in a process of its own, on wires paced at 115200 baud and 400 kHz and with
the radio's time, and exits with 1 if a target is missed. Linux only: it reads /proc.
"""

from __future__ import annotations

import os
import subprocess
import sys
import time
from collections.abc import Collection, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from typing import NamedTuple

import click

from bench.sighting import sightings
from obolos.emulator.pieces import PRINTED
from obolos.model.effects import Save
from obolos.model.facts import Why
from obolos.model.seats import SEATS
from obolos.model.sitting import Sitting
from obolos.rules import ROUNDS
from obolos.store.journal import Store
from tests.support.players import Players, after, bid_screen, first_game, hand
from tests.support.stand import ENVIRONMENT, Stand
from tests.support.waiting import until

PARTS = ("sighting", "start", "reveal", "idle")
FLOOR = 0.074  # a read (22 ms), the field off (7), a read (22) and a whole frame (23)
STORED_GAMES = 10_000
STARTS = 25
GAMES = 3
SETTLING_SECONDS = 5
IDLE_SECONDS = 30
DARK_AFTER = 600
DRIVERS = "import nfc, gpiozero, luma.oled.device; print(flush=True)"


class Row(NamedTuple):
    measure: str
    value: float
    target: float
    unit: str
    detail: str
    at_least: bool = False

    @property
    def met(self) -> bool:
        return self.value >= self.target if self.at_least else self.value <= self.target

    def __str__(self) -> str:
        target = f"{'≥' if self.at_least else '≤'} {self.target:g}{self.unit}"
        value, verdict = f"{self.value:.2f}{self.unit}", "ok" if self.met else "MISSED"
        return f"{self.measure:<42}{value:>9}  {target:<9}{verdict:<8}{self.detail}"


def ratio(measure: str, top: float, bottom: float, target: float, at_least: bool = False) -> Row:
    detail = f"{top * 1000:.1f} ms / {bottom * 1000:.1f} ms"
    return Row(measure, top / bottom, target, "×", detail, at_least)


def fill(data: Path, games: int) -> Sitting:
    """Store the deal and every round of so many games, as play would, and then a fresh deal."""
    luck, evenings = Random(0), []
    for seed in range(20):
        sittings = [first_game(seed)]
        for _ in range(ROUNDS):
            bids = {seat: luck.choice(hand(sittings[-1], seat)) for seat in SEATS}
            sittings.append(after(sittings[-1], bids))
        evenings.append(sittings)
    fresh = replace(first_game(), number=games + 1)
    with Store(data) as store:
        for first in range(0, games, 10):
            store.save(
                [
                    Save(Why.ROUND if each.begun else Why.DEAL, (replace(each, number=n + 1),))
                    for n in range(first, min(first + 10, games))
                    for each in evenings[n % len(evenings)]
                ]
            )
            store.tend()
        store.save([Save(Why.DEAL, (fresh,))])
    return fresh


def import_drivers() -> float:
    began, command = time.monotonic(), [sys.executable, "-c", DRIVERS]
    with subprocess.Popen(command, env=ENVIRONMENT, stdout=subprocess.PIPE) as process:
        assert process.stdout is not None and process.stdout.readline()
        return time.monotonic() - began


def start(players: Players, language: str = "en") -> tuple[float, float]:
    """The seconds to the first screen, and the peak memory by then."""
    screen, began = bid_screen(players.sitting, language=language), time.monotonic()
    players.sit_down("--language", language)
    seconds = players.see(screen, "the first screen").at - began
    memory = players.stand.usage().peak_memory
    players.stand.stop()
    return seconds, memory


def reveal(players: Players) -> float:
    """One player seals. The other lays a coin down, and shuts the lid up to 0.2 s later."""
    if players.sitting.over:
        players.rematch()
    bids, (first, second) = players.choose(), players.luck.sample(SEATS, 2)
    players.clear_up()
    players.bid(first, bids[first])
    players.see(bid_screen(players.sitting, first), "the first seal")
    time.sleep(players.luck.uniform(0.1, 0.3))
    players.rig.pockets[second].drop(bids[second].uid)
    time.sleep(players.luck.uniform(0, 0.2))
    shut = time.monotonic()
    players.rig.pockets[second].shut()
    time.sleep(2 * FLOOR)  # working out the expected screen now would slow the emulated wires
    return players.see_result(bids).at - shut


def idle(stand: Stand, light: str, *, cpu: float, wake_ups: int) -> Iterator[Row]:
    time.sleep(SETTLING_SECONDS)
    before, began = stand.usage(), time.monotonic()
    time.sleep(IDLE_SECONDS)
    end, seconds = stand.usage(), time.monotonic() - began
    share, rate = (end.cpu - before.cpu) / seconds, (end.wake_ups - before.wake_ups) / seconds
    yield Row(f"Idle CPU, {light}", 100 * share, cpu, "%", f"of a core, over {IDLE_SECONDS} s")
    yield Row(f"Wake-ups, {light}", rate, wake_ups, "/s", "voluntary context switches")


def measure_sighting(folder: Path) -> Iterator[Row]:
    ours, stock = sightings(folder)
    yield ratio("Tag seen sooner than by nfcpy's loop", median(stock), median(ours), 4, True)


def measure_start(new: Players, old: Players) -> Iterator[Row]:
    # Whatever is compared is measured in turns, so that a busy moment falls on both.
    turns = [(import_drivers(), *start(new), *start(old), *start(new, "ja")) for _ in range(STARTS)]
    # A start is the same work every time, so all above the quickest is noise.
    least = map(min, zip(*turns, strict=True))
    drivers, starts, memory, full_starts, _, ja_starts, ja_memory = least
    yield ratio("First screen, over importing the drivers", starts, drivers, 2.5)
    yield ratio(f"First screen with {STORED_GAMES:,} games", full_starts, starts, 1.1)
    yield ratio("First screen in Japanese", ja_starts, starts, 1.1)
    detail = f"{ja_memory:.1f} MB / {memory:.1f} MB"
    yield Row("Memory by then, in Japanese", ja_memory / memory, 1.1, "×", detail)


def measure_reveal(new: Players, old: Players) -> Iterator[Row]:
    new.sit_down()
    old.sit_down()
    rounds = [(reveal(new), reveal(old)) for _ in range(GAMES * ROUNDS)]
    reveals, full_reveals = zip(*rounds, strict=True)
    yield ratio("Reveal over the floor, median", median(reveals), FLOOR, 1.1)
    yield ratio("Reveal over the floor, p95", quantiles(reveals, n=20)[-1], FLOOR, 1.4)
    yield ratio(f"Reveal with {STORED_GAMES:,} games", median(full_reveals), median(reveals), 1.1)

    new.rematch()
    time.sleep(2 * SETTLING_SECONDS)  # The table looks through its past games after a deal.
    for name, players in ("Peak memory", new), (f"Peak memory with {STORED_GAMES:,} games", old):
        yield Row(name, players.stand.usage().peak_memory, 45, " MB", f"after {GAMES} games")
    new.stand.stop()
    old.stand.stop()


def measure_idle(players: Players) -> Iterator[Row]:
    stand = players.stand
    players.sit_down()
    yield from idle(stand, "lit", cpu=2, wake_ups=150)
    stand.skip(DARK_AFTER)
    until(lambda: not stand.rig.panel.lit, "the screen to go dark")
    yield from idle(stand, "dark", cpu=0.7, wake_ups=50)


def measure(folder: Path, parts: Collection[str]) -> Iterator[Row]:
    if "sighting" in parts:
        yield from measure_sighting(folder / "chip")
    with (
        Stand(folder / "empty", PRINTED, paced=True) as empty,
        Stand(folder / "full", PRINTED, paced=True) as full,
    ):
        new = Players(empty, fill(empty.data, 0))
        if "start" in parts or "reveal" in parts:
            old = Players(full, fill(full.data, STORED_GAMES))
            os.sync()
            if "start" in parts:
                yield from measure_start(new, old)
            if "reveal" in parts:
                yield from measure_reveal(new, old)
        if "idle" in parts:
            yield from measure_idle(new)


@click.command()
@click.argument("parts", nargs=-1, type=click.Choice(PARTS))
def main(parts: tuple[str, ...]) -> None:
    """Measure these parts, or all. The peak memory comes with the reveal."""
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    missed = 0
    with TemporaryDirectory() as folder:
        for row in measure(Path(folder), parts or PARTS):
            print(row, flush=True)
            missed += not row.met
    sys.exit(1 if missed else 0)


if __name__ == "__main__":
    main()
