"""Works off the stored games that have no review, in the solver's spare time."""

import logging
from concurrent.futures import Future

from obolos.charon.findings import Review, verdict
from obolos.charon.process.client import Charon, CharonClosed
from obolos.model.events import Post, Reviewed
from obolos.rules import ObolosError
from obolos.service.past_games import PastGames

log = logging.getLogger(__name__)


class Unreviewed:
    """One game at a time, the latest first. None is tried twice until the next start."""

    def __init__(self, past: PastGames, charon: Charon, post: Post) -> None:
        self._past, self._charon, self._post = past, charon, post
        self._tried: set[bytes] = set()
        self._in_hand: int | None = None  # the game's number

    def look(self) -> None:
        """Returns at once. Call it when the store may have gained a game."""
        self._past.worker.do(self._take_next)

    def _take_next(self) -> None:
        follower = self._past.follower
        try:
            follower.catch_up()  # even with a game in hand, for the index's sake
            if self._in_hand is not None:
                return
            waiting = (game for game in follower.games.unreviewed() if game.result)
            for game in (game for game in waiting if game.key not in self._tried):
                for sitting in follower.sittings([game.number]):
                    self._tried.add(game.key)
                    made = self._charon.review(sitting.game, in_spare_time=True)
                    self._in_hand = game.number
                    made.add_done_callback(self._finish)
                    return
        except ObolosError as error:
            follower.warn(f"Earlier games cannot be reviewed: {error}")

    def _finish(self, made: Future[Review]) -> None:
        if isinstance(error := made.exception(), CharonClosed):
            return
        if error:
            log.warning("Game %d has no review: %s", self._in_hand, error)
        else:
            self._post(Reviewed(made.result().game, verdict(made.result())))
        self._in_hand = None
        self.look()
