"""The service's one reader of earlier games. A club has thousands, so it has its own worker."""

from pathlib import Path
from typing import NamedTuple

from obolos.club.counted import CountedGame, as_counted
from obolos.model.facts import game_key
from obolos.model.sitting import Sitting
from obolos.store.history import Follower
from obolos.system.workers import Worker


class GameInBrief(NamedTuple):
    key: bytes | None  # for its review, if it is finished
    counted: CountedGame | None


class PastGames:
    """Only the worker's jobs may use the follower."""

    def __init__(self, data: Path, worker: Worker) -> None:
        self.follower = Follower(data, _in_brief, between_entries=worker.drop_job_if_stopping)
        self.worker = worker
        worker.start()

    def close(self) -> None:
        self.worker.stop()


def _in_brief(sitting: Sitting) -> GameInBrief:
    if counted := as_counted(sitting):
        return GameInBrief(counted.key, counted)
    return GameInBrief(game_key(sitting.game) if sitting.game.finished else None, None)
