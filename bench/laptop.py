"""From the end of the countdown to the result on a laptop's page: `python -m bench.laptop`.

It plays in Chromium, on chips that take the wire's and the radio's time. The end is the table's
own deadline, and the result counts from the first frame that the page draws with it.
"""

from __future__ import annotations

import asyncio
import os
import sys
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from bench.table import Row
from obolos.browser.server import serving
from obolos.browser.windows import OPEN_ACCESS
from obolos.emulator import disk, pieces
from obolos.emulator.hardware.rig import Rig
from obolos.laptop.table import Laptop, open_laptop
from obolos.model.seats import SEATS
from obolos.rules import ROUNDS
from obolos.system.clock import now
from obolos.table.state import COUNTDOWN_MS
from obolos.web.listener import listen, reachable_at
from tests.support.browsing import Player, chromium
from tests.support.waiting import until

GAMES = 2
DRAWN_AT = """rounds => new Promise((tell) => {
    const row = document.querySelector("#row");
    const look = () => row.querySelectorAll(".taken").length === rounds
        && requestAnimationFrame(() => tell(Date.now()));
    new MutationObserver(look).observe(row, { childList: true });
    look();
})"""


def play(laptop: Laptop, rig: Rig, url: str) -> list[float]:
    """Each round's delay, in milliseconds."""
    delays: list[float] = []
    service = laptop.service
    with chromium() as browser:
        you = Player(browser, url)
        for done in list(range(ROUNDS)) * GAMES:
            for seat in SEATS:
                rig.pockets[seat].clear()
            time.sleep(1)
            if delays and not done:
                you.click("Play again")
                until(lambda: service.memory.in_play and not service.memory.in_play.begun)
            for seat in SEATS:
                rig.pockets[seat].drop(pieces.unspent(service.memory, laptop.colour(seat))[0].uid)
            ends = until(service._service._table._state._all_sealed_at) + COUNTDOWN_MS
            ends += time.time() * 1000 - now()  # on the browser's clock
            delays.append(you.page.evaluate(DRAWN_AT, done + 1) - ends)
    return delays


async def measure(folder: Path) -> list[float]:
    disk.enrol(data := folder / "data")
    with Rig(folder / "rig", paced=True, install=False) as rig, listen(0) as listener:
        named = {seat: str(port) for seat, port in rig.ports.items()}
        async with open_laptop(data, named) as laptop, serving(laptop, listener, [OPEN_ACCESS]):
            return await asyncio.to_thread(play, laptop, rig, reachable_at(listener))


def main() -> int:
    with TemporaryDirectory() as folder:
        delays = asyncio.run(measure(Path(folder)))
    detail = f"median {median(delays):.0f} ms, of {len(delays)}, at load {os.getloadavg()[0]:.1f}"
    print(row := Row("Countdown's end to the page, slowest", max(delays), 150, " ms", detail))
    return 0 if row.met else 1


if __name__ == "__main__":
    sys.exit(main())
