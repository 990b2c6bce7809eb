"""Charon without the solver's process, so that a test is quick and goes the same way each time."""

from collections import Counter, deque
from concurrent.futures import Future
from random import Random

from obolos.charon import levels
from obolos.charon.findings import Review
from obolos.charon.process.client import Charon
from obolos.model.effects import AskCharon, HurryCharon, Request
from obolos.model.events import CharonBid, Post
from obolos.rules import Game


class ScriptedCharon(Charon):
    """He bids the coins that he is given. Failing that, he bids as he does when he is hurried.

    He makes no review, and does not tutor.
    """

    def __init__(self, post: Post, *, seed: int | None = None) -> None:
        super().__init__(post, seed=seed)
        self._answer_to, self._luck = post, Random(seed)
        self._coins: deque[int] = deque()
        self._asked: AskCharon | None = None
        self._sealed: int | None = None  # his answer to that

    def give(self, coins: tuple[int, ...]) -> bool:
        """False if he is not being asked to bid, or does not have these coins to spare."""
        if not (ask := self._asked):
            return False
        promised = Counter(filter(None, (self._sealed, *self._coins, *coins)))
        if promised - Counter(ask.game.hand(ask.colour)):
            return False
        self._coins += coins
        self._follow_script(ask)
        return True

    def handle(self, request: Request) -> None:
        ask = self._asked
        if isinstance(request, AskCharon):
            if ask and self._sealed and ask.game == request.game:  # that bid was never shown
                self._coins.appendleft(self._sealed)
            self._asked, self._sealed = request, None
            self._follow_script(request)
        elif isinstance(request, HurryCharon) and ask and not self._sealed:
            guess = levels.rule_of_thumb(ask.game, ask.colour)
            odds = levels.odds_at(ask.level, ask.game, ask.colour, guess)
            self._seal(ask, levels.draw(odds, self._luck), exact=False)

    def review(self, game: Game, *, in_spare_time: bool = False) -> Future[Review]:
        return Future() if in_spare_time else super().review(game)

    def _follow_script(self, ask: AskCharon) -> None:
        if not self._sealed and self._coins and self._coins[0] in ask.game.hand(ask.colour):
            self._seal(ask, self._coins.popleft(), exact=True)

    def _seal(self, ask: AskCharon, coin: int, *, exact: bool) -> None:
        self._sealed = coin
        self._answer_to(CharonBid(ask.ticket, coin, exact))
