"""Charon as the service sees him: requests in, events out, and never a wait.

A request only looks in the opening book and changes the worklist. `Keeper` does all that can block.
"""

from __future__ import annotations

import logging
import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, field
from enum import IntEnum, auto
from random import Random, SystemRandom
from typing import assert_never

from obolos.charon import book, levels
from obolos.charon.findings import Review, check_finished, verdict
from obolos.charon.process.keeper import SOLVER, Keeper
from obolos.charon.process.worklist import Advice, Answer, Worklist
from obolos.charon.solver.position import Odds
from obolos.model.effects import AskCharon, AskReview, AskTutor, HurryCharon, Ponder, Request
from obolos.model.events import CharonBid, Event, Reviewed, Tutored
from obolos.rules import Deal, Game, ObolosError

log = logging.getLogger(__name__)

MOST_REVIEWS = 8  # kept once made, and as many kept waiting
_MOST_FAILURES = 3  # of solvers over one review, before it is given up


class ReviewFailed(ObolosError):
    """The solver did not make the review. It may be asked again."""


class CharonClosed(ReviewFailed):
    """His service has stopped: ask the next one's Charon."""


class _Urgency(IntEnum):
    NOBODY_WAITS = auto()
    SOMEBODY_WAITS = auto()
    ON_THE_SCREEN = auto()


@dataclass
class _Promise:
    urgency: _Urgency
    future: Future[Review] = field(default_factory=Future)
    failures: int = 0


class Charon:
    """`post` is called from any thread, the one in `handle` too, and must not block.

    `command` starts the solver's process.
    """

    def __init__(
        self,
        post: Callable[[Event], None],
        *,
        seed: int | None = None,
        command: Sequence[str] = SOLVER,
    ) -> None:
        self._post = post
        self._rng = SystemRandom() if seed is None else Random(seed)
        self._keeper = Keeper(command, self._hear, self._mourn)
        self._lock = threading.RLock()
        self._deal: Deal | None = None  # on the table, and the next two are about it
        self._ask: AskCharon | None = None
        self._tutor: AskTutor | None = None
        self._best_odds: Odds = {}  # so far, for the bid that is asked for
        self._promised: dict[Game, _Promise] = {}  # oldest first
        self._made: dict[Game, Review] = {}  # likewise
        self._closed = False

    @property
    def pid(self) -> int | None:
        """The solver's process, while there is one."""
        return self._keeper.pid

    def handle(self, request: Request) -> None:
        try:
            with self._lock:
                if not self._closed:
                    self._take(request)
                    self._tell_solver()
        except Exception:  # the game goes on without him
            log.exception("Charon could not take a request to %s", type(request).__name__)

    def review(self, game: Game, *, in_spare_time: bool = False) -> Future[Review]:
        """The whole review of a finished game, made once for all who ask, the table included.

        The future outlasts a killed solver, and may end in `ReviewFailed`. It cannot be cancelled,
        since others may share it. Its callbacks must not block.
        """
        check_finished(game)
        with self._lock:
            urgency = _Urgency.NOBODY_WAITS if in_spare_time else _Urgency.SOMEBODY_WAITS
            future = self._promise(game, urgency)
            self._tell_solver()
        return future

    def close(self) -> None:
        with self._lock:
            self._closed = True
            while self._promised:
                self._promised.popitem()[1].future.set_exception(_stopped())
        self._keeper.close()

    def _take(self, request: Request) -> None:
        match request:
            case Ponder(game):
                self._turn_to(game.deal)
            case AskCharon(game=game):
                self._ask = None
                if not game.finished:
                    self._think_of_a_bid(request)
            case HurryCharon(ticket):
                if self._ask and self._ask.ticket == ticket:
                    self._bid(self._ask, exact=False)
            case AskReview(game):
                if game.finished:
                    self._post_verdict_when_made(game)
            case AskTutor(game):
                self._tutor = None
                if not game.finished:
                    self._turn_to(game.deal)
                    self._tutor = request
            case _:
                assert_never(request)

    def _turn_to(self, deal: Deal) -> None:
        if deal != self._deal:
            self._deal, self._ask, self._tutor = deal, None, None

    def _think_of_a_bid(self, ask: AskCharon) -> None:
        self._best_odds = levels.rule_of_thumb(ask.game, ask.colour)
        objective = levels.OBJECTIVES.get(ask.level)
        if not objective or len(self._best_odds) == 1:
            self._bid(ask, exact=True)
            return
        self._turn_to(ask.game.deal)  # even if the book has this bid, for the rounds beyond it
        self._ask = ask
        if odds := book.look_up(objective, ask.colour, ask.game):
            self._best_odds = odds
            self._bid(ask, exact=True)

    def _bid(self, ask: AskCharon, *, exact: bool) -> None:
        self._ask = None
        odds = levels.odds_at(ask.level, ask.game, ask.colour, self._best_odds)
        self._post(CharonBid(ask.ticket, levels.draw(odds, self._rng), exact))

    def _post_verdict_when_made(self, game: Game) -> None:
        def post(made: Future[Review]) -> None:
            if not made.exception():
                self._post(Reviewed(game, verdict(made.result())))

        for earlier in self._promised.values():
            earlier.urgency = min(earlier.urgency, _Urgency.SOMEBODY_WAITS)
        self._promise(game, _Urgency.ON_THE_SCREEN).add_done_callback(post)
        if game.deal == self._deal and not (self._ask or self._tutor):  # unless it is practised
            self._deal = None

    def _promise(self, game: Game, urgency: _Urgency) -> Future[Review]:
        if promise := self._promised.get(game):
            promise.urgency = max(promise.urgency, urgency)
            return promise.future
        promise = _Promise(urgency)
        promise.future.set_running_or_notify_cancel()
        if game in self._made:
            promise.future.set_result(self._made[game])
        elif self._closed:
            promise.future.set_exception(_stopped())
        elif urgency is _Urgency.SOMEBODY_WAITS and len(self._promised) >= MOST_REVIEWS:
            promise.future.set_exception(ReviewFailed("too many reviews are waiting"))
        else:
            self._promised[game] = promise
        return promise.future

    def _next_review(self) -> Game | None:
        return max(self._promised, key=lambda game: self._promised[game].urgency, default=None)

    def _tell_solver(self) -> None:
        review, old_game = self._next_review(), None
        if review and self._promised[review].urgency is _Urgency.NOBODY_WAITS:
            review, old_game = None, review
        self._keeper.work_on(Worklist(self._ask, self._tutor, review, self._deal, old_game))

    def _hear(self, answer: Answer) -> None:
        with self._lock:
            match answer:
                case Advice(ask, objective, odds) if ask == self._ask and not self._closed:
                    self._best_odds = odds
                    if objective == levels.OBJECTIVES[ask.level]:
                        self._bid(ask, exact=True)
                case Tutored() if self._tutor == AskTutor(answer.game, answer.colour):
                    self._tutor = None
                    self._post(answer)
                case Review(game) if promise := self._promised.pop(game, None):
                    if promise.urgency is not _Urgency.NOBODY_WAITS:
                        self._made = dict([*self._made.items(), (game, answer)][-MOST_REVIEWS:])
                    promise.future.set_result(answer)
            self._tell_solver()

    def _mourn(self, fate: str) -> None:
        with self._lock:
            if game := self._next_review():
                self._promised[game].failures += 1
                if self._promised[game].failures >= _MOST_FAILURES:
                    self._promised.pop(game).future.set_exception(
                        ReviewFailed(f"the solver {fate}")
                    )
                    self._tell_solver()


def _stopped() -> CharonClosed:
    return CharonClosed("the table has stopped")
