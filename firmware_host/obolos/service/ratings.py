"""What a game did to its players' ratings."""

import logging

from obolos.club.counted import after_mergers, as_counted
from obolos.club.elo import Ratings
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
        counted = as_counted(sitting)
        if counted is None or NOBODY in (counted.gold, counted.silver):
            return
        try:
            self._follower.catch_up()
        except ObolosError as error:
            log.warning("No ratings can be shown: %s", error)
            return
        games, roster = self._follower.games.values(), self._follower.memory.roster
        if not any(after_mergers([counted], roster)):
            return
        earlier = (it.counted for it in games if it.counted and it.counted.number < sitting.number)
        ratings = Ratings(after_mergers(earlier, roster))
        named = {seat: sitting.player_ids[seat] for seat in sitting.players}
        before = {seat: round(ratings[player]) for seat, player in named.items()}
        ratings.play(counted)
        changes = ((seat, before[seat], round(ratings[player])) for seat, player in named.items())
        self._post(Rated(sitting, tuple(changes)))
