"""Serves a table until it is told to stop."""

from __future__ import annotations

import asyncio
import threading
import webbrowser
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager
from typing import NamedTuple

from obolos.browser.hosted import HostedTable
from obolos.browser.server import serving
from obolos.browser.windows import OPEN_ACCESS, keyed_accesses
from obolos.model.seats import Seat
from obolos.rules import Colour
from obolos.system.process import has_desktop, on_stop
from obolos.web.listener import LOOPBACK, listen, reachable_at


class Links(NamedTuple):
    table: str
    to_open: str  # in this computer's browser
    guests: list[tuple[Seat, Colour, str]]  # none unless the table is shared
    scoreboard: str | None


def show_in_browser(address: str) -> None:
    if has_desktop():  # some browsers do not return until they are closed
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()


async def launch(
    opening: AbstractAsyncContextManager[HostedTable],
    port: int,
    on_ready: Callable[[Links], None],
    share_on: str | None = None,
    on_shared_scoreboard: Callable[[str], None] = print,
) -> None:
    """`share_on` is the address to listen on for guests. Returns on SIGTERM or Ctrl-C.

    A shared table's scoreboard has no key, so each start of it is told, with its address.
    """
    stop = asyncio.Event()
    on_stop(stop.set)

    async def tell_of_scoreboard(table: HostedTable) -> None:
        url = table.service.scoreboard.url
        while share_on:
            await table.changes.until(url)
            on_shared_scoreboard(str(url()))
            await table.changes.until(lambda: not url())

    ours, *guests = accesses = keyed_accesses() if share_on else [OPEN_ACCESS]
    with listen(port, share_on or LOOPBACK) as listener:  # first: a busy port leaves the data alone
        origin = reachable_at(listener)
        async with opening as table, serving(table, listener, accesses):
            yours = next((seat for seat in ours.seats if table.seated(seat)), Seat.NEAR)
            seats = [(s, table.colour(s), origin + d.page(s)) for d in guests for s in d.seats]
            page, to_open = origin + ours.page(Seat.NEAR), origin + ours.page(yours)
            on_ready(Links(page, to_open, seats, table.service.scoreboard.url()))
            failed = asyncio.create_task(table.changes.until(lambda: table.service.failure))
            failed.add_done_callback(lambda _: stop.set())
            telling = asyncio.create_task(tell_of_scoreboard(table))
            await stop.wait()
            telling.cancel()
            if table.service.failure:
                raise table.service.failure
