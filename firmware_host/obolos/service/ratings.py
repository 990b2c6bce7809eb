"""What a game did to its players' ratings."""

import logging

from obolos.club.brief import in_brief
from obolos.club.elo import rated_by
from obolos.model.events import Post, Rated
from obolos.model.players import NOBODY
from obolos.model.sitting import Sitting
from obolos.rules import ObolosError
from obolos.service.past_games import PastGames

log = logging.getLogger(__name__)


class Rater:
    def __init__(self, past: PastGames, post: Post) -> None:
        self._follower, self._worker, self._post = past.follower, past.worker, post

    def rate(self, sitting: Sitting) -> None:
        self._worker.do(lambda: self._rate(sitting))

    def _rate(self, sitting: Sitting) -> None:
        follower, game = self._follower, in_brief(sitting)
        if not game.counts or NOBODY in game.rivals:
            return
        try:
            follower.catch_up()
        except ObolosError as error:
            log.warning("No ratings can be shown: %s", error)
            return
        earlier = follower.paced(follower.games.before(game.number))
        if rated := rated_by(game, earlier, follower.memory.roster):
            changes = ((seat, *rated[sitting.colour(seat)]) for seat in sitting.players)
            self._post(Rated(sitting, tuple(changes)))
