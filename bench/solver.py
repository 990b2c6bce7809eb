"""The solver's speed, memory and exactness, each beside its target: `python -m bench.solver`.

Times are CPU seconds on one core, and every target for them is a ratio within this run.
Only the slowest Pi's is not: that Pi is taken to be 30 times slower than this core.
"""

from __future__ import annotations

import os

os.environ["OPENBLAS_NUM_THREADS"] = "1"  # as in the table's worker; it must precede NumPy

import sys
import time
from collections.abc import Callable
from contextlib import closing
from functools import partial
from pathlib import Path
from queue import Queue
from random import Random, SystemRandom
from resource import RUSAGE_CHILDREN, getrusage
from statistics import median
from subprocess import DEVNULL, run
from tempfile import TemporaryDirectory
from unittest.mock import patch

import numpy as np

from bench.solver_slow import GAMES, ROUND, SLOWER, evening, peak_megabytes
from obolos.charon import Bot, Objective, fair_deals, levels, play, solve
from obolos.charon.process.client import Charon
from obolos.charon.solver import matrix, rational
from obolos.charon.solver.single import Floats
from obolos.emulator.pieces import PRINTED
from obolos.model.effects import AskCharon
from obolos.model.events import Event
from obolos.model.seats import Seat
from obolos.model.sitting import Level, Sitting, Solo
from obolos.model.tags import Tag
from obolos.rules import Colour, Deal, Game
from tests.support.best_response import EVEN_DEAL, gain_of_best_response
from tests.support.highs import Highs
from tests.support.players import Players, hand
from tests.support.stand import Stand
from tests.support.waiting import until

DEALS = 50
HARDEST = 10  # of those deals
UNSEEN_ROWS = 10
BOT_GAMES = 200
TURNS = 5  # of each command, for its median
SAMPLE = 0.1  # of the matrices, for HiGHS, which takes 15 s over them all
HIGHS_TOLERANCE = 1e-7  # where it differs from us by more, exact fractions say who is right


def seconds(work: Callable[[], object]) -> float:
    started = time.process_time()
    work()
    return time.process_time() - started


def report(measure: str, figure: str, target: str, met: bool) -> bool:
    print(f"{measure:<46}{figure:>10}   target {target:<9} {'ok' if met else 'MISSED'}", flush=True)
    return met


def against_highs() -> bool:
    rng, ratios, apart = SystemRandom(), [], 0.0
    with TemporaryDirectory() as bytecode:  # an installed program has it, whatever this one has
        environment = os.environ | {"PYTHONPYCACHEPREFIX": bytecode, "PYTHONDONTWRITEBYTECODE": ""}

        def cold(*arguments: str) -> float:
            before = getrusage(RUSAGE_CHILDREN)
            run([sys.executable, *arguments], env=environment, check=True, stdout=DEVNULL)
            return sum(getrusage(RUSAGE_CHILDREN)[:2]) - sum(before[:2])

        for deal in (Deal.shuffled(rng) for _ in range(UNSEEN_ROWS)):
            command = "-m", "obolos", "solve", "--objective", "margin", "--deal", str(deal)
            runs = [(cold(*command), cold("-c", "import numpy")) for _ in range(TURNS)]
            ours = median(each for each, _ in runs) - median(start for _, start in runs)
            theirs, difference = through_highs(deal)
            print(f"{deal}: {ours:.3f} s; through HiGHS, {theirs:.1f} s", flush=True)
            ratios.append(theirs / ours)
            apart = max(apart, difference)
    ratio = median(ratios)
    fast = report(
        "cold margin solve, times faster than HiGHS", f"{ratio:.0f}×", "≥ 100×", ratio >= 100
    )
    return report("difference from HiGHS's values", f"{apart:.0e}", "< 1e-6", apart < 1e-6) and fast


def through_highs(deal: Deal) -> tuple[float, float]:
    """HiGHS's time for the margin, from a sample, and how far its values are from ours."""
    highs, ours, spent, apart = Highs(), matrix.values, 0.0, 0.0
    rng = np.random.default_rng(0)

    def both(games: Floats) -> Floats:
        nonlocal spent, apart
        values, chosen = ours(games), rng.random(games.shape[2]) < SAMPLE
        started = time.process_time()
        theirs = highs.values(games[:, :, chosen])
        spent += time.process_time() - started
        for doubt in np.flatnonzero(np.abs(theirs - values[chosen]) > HIGHS_TOLERANCE):
            theirs[doubt] = rational.solve(games[:, :, chosen][:, :, doubt].tolist())[0]
        apart = max(apart, np.abs(theirs - values[chosen]).max(initial=0))
        return values

    with patch.object(matrix, "values", both):
        solve(deal, Objective.MARGIN)
    return spent / SAMPLE, apart


def over_many_deals() -> bool:
    rng = Random(6)
    deals = [Deal.shuffled(rng) for _ in range(DEALS)]
    matrices: dict[Deal, int] = {}

    def work(deal: Deal, objective: Objective) -> None:
        matrices[deal] = solve(deal, objective).matrices()

    objectives = Objective.MARGIN, Objective.WIN
    times = [[seconds(partial(work, deal, each)) for each in objectives] for deal in deals]
    margins, wins = zip(*times, strict=True)
    print(
        f"{DEALS} shuffled deals: margin {median(margins):.3f} s (median); "
        f"win {median(wins):.2f} s (median), {max(wins):.2f} s (worst)"
    )
    ratio = median(wins) / median(margins)
    quick = report("median win solve ÷ median margin solve", f"{ratio:.1f}×", "≤ 8×", ratio <= 8)
    peak = workers_megabytes(sorted(deals, key=matrices.__getitem__)[-HARDEST:])
    measure = f"worker's peak memory, {HARDEST} hardest deals"
    return report(measure, f"{peak:.0f} MB", "≤ 120 MB", peak <= 120) and quick


def bots_sharing_a_solution() -> bool:
    """Each level plays itself on one row, and should be as quick with either solution."""
    row, ratios = Deal.shuffled(Random(26)), []
    for level in levels.OBJECTIVES:
        bots = [Bot(level, Random(0), solve(row, objective)) for objective in Objective]
        games = [partial(play, row, bot, bot) for bot in bots]
        for game in games:
            game()  # it solves for the other objective, if it needs that
        # In turns, so that a change in the machine's speed falls on both.
        turns = [[seconds(game) for game in games] for _ in range(BOT_GAMES)]
        rates = [BOT_GAMES / sum(spent) for spent in zip(*turns, strict=True)]
        print(f"Bot at {level}: {min(rates):.0f} to {max(rates):.0f} games a second")
        ratios.append(min(rates) / max(rates))
    least = min(ratios)
    return report("Bot, with its worse solution", f"{least:.2f}×", "≥ 0.8×", least >= 0.8)


def workers_megabytes(deals: list[Deal]) -> float:
    """Of the table's own worker, interpreter and all, as it finds an opening bid for each deal."""
    events: Queue[Event] = Queue()
    with closing(Charon(events.put)) as charon:
        for ticket, deal in enumerate(deals):
            charon.handle(AskCharon(ticket, Game(deal), Colour.GOLD, Level.PERFECT))
            events.get(timeout=900)
        return peak_megabytes(charon.pid)


def on_the_slowest_pi() -> bool:
    print(
        f"{GAMES} solo games on stock rows, a round every {ROUND:g} s, on a simulated clock: "
        f"{SLOWER} times the solver's CPU time"
    )
    print(found := evening())
    bids, wait, service = len(found.waits), max(found.waits), services_megabytes()
    review = max(found.review_waits)
    both = service + found.peak_megabytes
    met = [
        report(
            f"exact bids, {SLOWER}× slower", f"{found.exact}/{bids}", "all", found.exact == bids
        ),
        report("longest wait after the seal", f"{wait:.1f} s", "≤ 2 s", wait <= 2),
        report("longest wait for a review", f"{review:.1f} s", "≤ 10 s", review <= 10),
        report(
            f"service ({service:.0f} MB) and solver, peaks",
            f"{both:.0f} MB",
            "< 150 MB",
            both < 150,
        ),
    ]
    return all(met)


def services_megabytes() -> float:
    """Of `obolos run`, over a solo game on a stock row and its review."""
    sitting = Sitting(1, Game(fair_deals()[0]), solo=Solo(Seat.FAR, Level.PERFECT))
    with TemporaryDirectory() as folder, Stand(Path(folder), PRINTED, sitting) as stand:
        players = Players(stand, sitting)
        players.sit_down()

        def bid(played: int, coin: Tag) -> None:
            players.clear_up()
            players.let_the_table_notice()
            players.bid(Seat.NEAR, coin)
            until(lambda: (now := stand.stored.sitting) and len(now.played) > played, "the reveal")

        for played, coin in enumerate(hand(sitting, Seat.NEAR)):
            bid(played, coin)
        until(lambda: stand.stored.given_away, "the review", within=900)
        return stand.usage().peak_memory


def against_best_response(objective: Objective) -> bool:
    gain = gain_of_best_response(Game(EVEN_DEAL), objective)
    measure = f"best response's gain, whole deal, {objective}"
    return report(measure, f"{gain:.0e}", "< 1e-6", gain < 1e-6)


def main() -> int:
    met = [against_highs(), over_many_deals(), bots_sharing_a_solution(), on_the_slowest_pi()]
    met += map(against_best_response, Objective)
    return int(not all(met))


if __name__ == "__main__":
    sys.exit(main())
