"""The service's one reader of earlier games. A club has thousands, so it has its own worker."""

from pathlib import Path

from obolos.store.history import Follower
from obolos.system.workers import Worker


class PastGames:
    """Only the worker's jobs may use the follower. As it catches up, it keeps the index."""

    def __init__(self, data: Path, worker: Worker) -> None:
        self.follower = Follower(
            data, keeps_index=True, between_entries=worker.drop_job_if_stopping
        )
        self.worker = worker
        worker.start()

    def close(self) -> None:
        self.worker.stop()
