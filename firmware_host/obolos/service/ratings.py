"""What a game did to its players' ratings. The store is read on a thread, and only when asked."""

import logging
from pathlib import Path

from obolos.club.counted import as_counted
from obolos.club.elo import Ratings
from obolos.model.events import Post, Rated
from obolos.model.players import NOBODY
from obolos.model.sitting import Sitting
from obolos.rules import ObolosError
from obolos.store.history import Follower
from obolos.system.workers import Worker

log = logging.getLogger(__name__)


class Rater:
    def __init__(self, data: Path, post: Post, worker: Worker) -> None:
        self._follower, self._post = Follower(data, as_counted), post
        self._worker = worker
        worker.start()

    def rate(self, sitting: Sitting) -> None:
        self._worker.do(lambda: self._rate(sitting))

    def close(self) -> None:
        self._worker.stop()

    def _rate(self, sitting: Sitting) -> None:
        counted = as_counted(sitting)
        if counted is None or NOBODY in (counted.gold, counted.silver):
            return
        try:
            self._follower.catch_up()
        except ObolosError as error:
            log.warning("No ratings can be shown: %s", error)
            return
        earlier = self._follower.games.values()
        ratings = Ratings(each for each in earlier if each and each.number < sitting.number)
        named = {seat: sitting.player_ids[seat] for seat in sitting.players}
        before = {seat: round(ratings[player]) for seat, player in named.items()}
        ratings.play(counted)
        changes = ((seat, before[seat], round(ratings[player])) for seat, player in named.items())
        self._post(Rated(sitting, tuple(changes)))
