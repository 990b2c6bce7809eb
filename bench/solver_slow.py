"""Games on a computer 30 times slower: `python -m bench.solver_slow [--really] [GAMES]`.

The real solver process plays, from a cold start, but the clock is simulated: it moves 30 s for
each second of that process's CPU time, and skips ahead whenever the process is idle. With
`--really` the clock is the wall's, and the process is let run one part in 30: 84 s a game.
Linux only: it reads /proc.
"""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import ExitStack, closing
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median
from unittest.mock import patch

from obolos.charon import Bot, Level, Review, fair_deals, play
from obolos.charon.bots import Bidder
from obolos.charon.process import keeper
from obolos.charon.process.client import Charon
from obolos.charon.process.worklist import Worklist
from obolos.model.effects import AskCharon, AskReview, HurryCharon, Ponder, Request
from obolos.model.events import CharonBid, Event
from obolos.rules import ROUNDS, Colour, Deal, Game
from obolos.table.charon_seat import PATIENCE_MS
from obolos.table.modes.game_over import LAST_REVEAL_MS
from obolos.table.modes.play import PONDER_MS
from tests.support.slow_solver import slowed

SLOWER = 30
ROUND = 6.0  # seconds from a reveal to the player's next seal
GAMES = 50
_POLL = 0.001


def peak_megabytes(pid: int | None) -> float:
    # Not getrusage: Linux would count this process's own peak too.
    status = Path(f"/proc/{pid}/status").read_text()
    return int(status.partition("VmHWM:")[2].split()[0]) * 1024 / 1e6


class WallClock:
    def now(self) -> float:
        return time.monotonic()

    def spend(self, cpu: float) -> None:
        """The service's own work, which `slowed` leaves alone."""
        time.sleep((SLOWER - 1) * cpu)

    def step(self, *, skip_to: float | None = None) -> None:
        time.sleep(10 * _POLL)


class CpuClock(WallClock):
    """Wherever it errs it counts against the solver, but for the millisecond between polls."""

    def __init__(self, charon: Charon) -> None:
        self._charon, self._skipped = charon, 0.0

    def now(self) -> float:
        pid = self._charon.pid  # the clock's number is as clock_getcpuclockid(3) makes it
        return self._skipped + (SLOWER * time.clock_gettime(~pid << 3 | 2) if pid else 0)

    def spend(self, cpu: float) -> None:
        self._skipped += SLOWER * cpu

    def step(self, *, skip_to: float | None = None) -> None:
        time.sleep(_POLL)
        kept = self._charon._keeper
        if skip_to and kept._worklist in (kept._finished, Worklist()):
            self._skipped += max(0, skip_to - self.now())


@dataclass
class Findings:
    waits: list[float] = field(default_factory=list)  # from each seal to his bid
    thoughts: list[float] = field(default_factory=list)  # from each round's start to his bid
    review_waits: list[float] = field(default_factory=list)  # from each game's last result
    hurried: int = 0
    faulted: int = 0  # bids that the game's review, solved from the deal, finds a cost in
    peak_megabytes: float = 0

    @property
    def exact(self) -> int:
        return len(self.waits) - self.hurried - self.faulted

    def __str__(self) -> str:
        return (
            f"{len(self.waits)} bids: {self.hurried} hurried, {self.faulted} faulted by the review"
            f"; the slowest took {max(self.thoughts):.1f} s of {ROUND + PATIENCE_MS / 1000} s\n"
            f"Reviews were ready {median(self.review_waits):.1f} s after the last result (median)"
            f", and {max(self.review_waits):.1f} s at worst\n"
            f"The solver's peak memory was {self.peak_megabytes:.0f} MB"
        )


class _Evening:
    """Asks of Charon what the table does, and when it does."""

    def __init__(self, stack: ExitStack, *, really: bool) -> None:
        self.found = Findings()
        self._bids: dict[int, tuple[CharonBid, float]] = {}
        self._reviews: list[tuple[Future[Review], Colour | None, set[int]]] = []
        self.charon = stack.enter_context(closing(Charon(self._hear, seed=6)))
        self._clock = WallClock() if really else CpuClock(self.charon)
        if really:
            stack.enter_context(slowed(self.charon, SLOWER))

    def play(self, deal: Deal, colour: Colour, player: Bidder) -> None:
        game, hurried = Game(deal), set()
        while not game.finished:
            bid = self._round(game, colour)
            if not bid.exact:
                hurried.add(len(game.bids) + 1)
            coins = {colour: bid.coin, colour.other: player(game, colour.other)}
            game = game.play(coins[Colour.GOLD], coins[Colour.SILVER])
        self._review(game, colour, hurried)

    def watch(self, deal: Deal, player: Bidder) -> None:
        """Two people play, so nothing is asked of him but the review."""
        began = self._clock.now()
        self._wait_until(began + ROUND + PONDER_MS / 1000)
        self._ask(Ponder(Game(deal)))
        self._wait_until(began + ROUNDS * ROUND)
        self._review(play(deal, player, player), None, set())

    def _review(self, game: Game, colour: Colour | None, hurried: set[int]) -> None:
        ended = self._clock.now()
        self._wait_until(ended + LAST_REVEAL_MS / 1000)
        self._ask(AskReview(game))
        review = self.charon.review(game)
        review.add_done_callback(
            lambda _: self.found.review_waits.append(self._clock.now() - ended)
        )
        self._reviews.append((review, colour, hurried))
        self.found.hurried += len(hurried)
        self._wait_until(ended + ROUND)

    def read_reviews(self) -> None:
        while self._reviews:
            review, colour, hurried = self._reviews.pop()
            rounds = (each for each in review.result(900).rounds if each.number not in hurried)
            self.found.faulted += sum(each.cost[colour] > 1e-6 for each in rounds if colour)

    def _round(self, game: Game, colour: Colour) -> CharonBid:
        ticket, began = len(self.found.waits), self._clock.now()
        self._ask(AskCharon(ticket, game, colour, Level.PERFECT))
        rounds, rest = divmod(PONDER_MS / 1000, ROUND)
        if len(game.bids) == 1 + rounds:
            self._wait_until(began + rest)
            self._ask(Ponder(game))
        while ticket not in self._bids:
            if self._clock.now() >= began + ROUND + PATIENCE_MS / 1000:
                self._ask(HurryCharon(ticket))
            self._clock.step()
        bid, at = self._bids.pop(ticket)
        self.found.thoughts.append(at - began)
        self.found.waits.append(max(0, at - began - ROUND))
        self._wait_until(began + ROUND)
        return bid

    def _ask(self, request: Request) -> None:
        before = time.thread_time()
        self.charon.handle(request)
        self._clock.spend(time.thread_time() - before)
        if isinstance(request, AskCharon) and (at_once := self._bids.get(request.ticket)):
            self._bids[request.ticket] = at_once[0], self._clock.now()

    def _hear(self, event: Event) -> None:
        if isinstance(event, CharonBid):
            self._bids[event.ticket] = event, self._clock.now()

    def _wait_until(self, moment: float) -> None:
        while self._clock.now() < moment:
            self._clock.step(skip_to=moment)


def _players(rng: Random) -> Iterator[Bidder]:
    """To spend the 10s first leaves the most to solve."""
    while True:
        yield lambda game, colour: game.hand(colour)[-1]
        yield Bot(Level.SIMPLE, rng)
        yield lambda game, colour: rng.choice(game.hand(colour))


def evening(games: int = GAMES, *, really: bool = False) -> Findings:
    """Solo games on stock rows, then a fifth as many between two people on shuffled ones.

    Every second game begins whether or not the one before has its review yet.
    """
    rng = Random(6)
    rows = rng.sample(fair_deals(), len(fair_deals()))[:games]
    with ExitStack() as stack:
        stack.enter_context(patch.object(keeper, "LINGER", 3600))  # the clock needs one process
        table = _Evening(stack, really=really)
        for number, (row, player) in enumerate(zip(rows, _players(rng), strict=False)):
            table.play(rng.choice((row, row.mirrored())), rng.choice([*Colour]), player)
            if number % 2:
                table.read_reviews()
        for _ in range(games // 5):
            table.read_reviews()
            table.watch(Deal.shuffled(rng), Bot(Level.SIMPLE, rng))
        table.read_reviews()
        table.found.peak_megabytes = peak_megabytes(table.charon.pid)
    return table.found


if __name__ == "__main__":
    numbers = [int(each) for each in sys.argv[1:] if each != "--really"]
    print(evening(*numbers, really="--really" in sys.argv))
