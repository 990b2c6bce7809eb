"""Watching for under-voltage, which the kernel forgets after 2 seconds."""

import logging
from math import inf

from obolos.model.events import Post
from obolos.model.upkeep import PowerDipped
from obolos.pi.power import LOOK_EVERY, Supply
from obolos.system.workers import Worker

log = logging.getLogger(__name__)


def watch_power(supply: Supply, post: Post) -> Worker:
    """The players are told once in a boot, and there is then nothing more to watch for."""

    def look() -> float:
        if not supply.is_low:
            return LOOK_EVERY
        supply.remember()
        log.warning("The Pi reports under-voltage: its supply is too weak")
        post(PowerDipped())
        worker.ask_to_stop()
        return inf

    worker = Worker("power", look)
    if supply.is_watched and not supply.has_been_low:
        worker.start()
    return worker
