"""What a game did to its players' ratings. The store is read on a thread, and only when asked."""

import logging
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from obolos.club.counted import as_counted
from obolos.club.elo import Ratings
from obolos.model.events import Event, Rated
from obolos.model.players import NOBODY
from obolos.model.sitting import Sitting
from obolos.rules import ObolosError
from obolos.store.follower import Follower

log = logging.getLogger(__name__)


class Rater:
    def __init__(self, data: Path, post: Callable[[Event], None]) -> None:
        self._follower, self._post = Follower(data, as_counted), post
        self._thread = ThreadPoolExecutor(1, "ratings")

    def rate(self, sitting: Sitting) -> None:
        self._thread.submit(self._rate, sitting)

    def close(self) -> None:
        self._thread.shutdown(wait=False, cancel_futures=True)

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
