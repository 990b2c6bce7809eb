"""What a window may ask for: a move of the hands, or one of the table's own actions.

The table judges its actions itself, so they are only passed on.
"""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import dataclass
from typing import Any, Generic

from obolos.browser.hosted import HostedTable
from obolos.browser.opponents import OPPONENTS
from obolos.browser.page_request import Hosted, PageRequest
from obolos.browser.windows import Window
from obolos.model.requests import Asked, Asker, Refused, Who
from obolos.model.seats import Seat
from obolos.table.actions import ACTIONS
from obolos.table.actions.players import AddPlayer
from obolos.words.messages import page_refusals, refusals


def always(request: PageRequest[HostedTable]) -> bool:
    return True


def _never(request: PageRequest[HostedTable]) -> bool:
    return False


def _own_seat(request: PageRequest[HostedTable]) -> bool:
    return request.seats == (request.seat,)


def _while_enrolling(request: PageRequest[HostedTable]) -> bool:
    """In a game, the buttons could enter a seat's bid openly."""
    return request.table.enrolling


@dataclass(frozen=True)
class Move(Generic[Hosted]):
    """Something that a hand does at the table. Its owner may make any."""

    make: Callable[[PageRequest[Hosted]], Awaitable[object]]
    guest: Callable[[PageRequest[Hosted]], bool] = _never
    host: Callable[[PageRequest[Hosted]], bool] = _never
    at_a_seat: bool = True  # so not from the one that Charon plays
    when_off: bool = False


def at_own_seat(
    do: Callable[[Hosted, Seat], Awaitable[None]], *, when_off: bool = False
) -> Move[Hosted]:
    """A move at each seat that the request names. A guest may name only their own."""

    def make(request: PageRequest[Hosted]) -> Awaitable[object]:
        return asyncio.gather(*(do(request.table, seat) for seat in request.seats))

    return Move(make, _own_seat, _while_enrolling, at_a_seat=not when_off, when_off=when_off)


async def _opponent(request: PageRequest[HostedTable]) -> None:
    opponent = request.one_of("name", {each: each for each in OPPONENTS})
    await request.table.choose_opponent(opponent, request.window.asker)


_MOVES: dict[str, Move[HostedTable]] = {
    "press": at_own_seat(lambda table, seat: table.fingers[seat].press()),
    # The menu may act on a held button, and so switch the table off under it.
    "release": at_own_seat(lambda table, seat: table.fingers[seat].release(), when_off=True),
    "tap": at_own_seat(lambda table, seat: table.fingers[seat].tap()),
    "hold": at_own_seat(lambda table, seat: table.fingers[seat].hold()),
    "again": Move(lambda it: it.table.play_again(it.seat), guest=always),
    "opponent": Move(_opponent, always, always, at_a_seat=False),
    "switch-on": Move(
        lambda it: it.table.switch_on(), always, always, at_a_seat=False, when_off=True
    ),
}


async def act(table: HostedTable, window: Window, name: str, details: Mapping[str, Any]) -> None:
    """Returns when it has been done."""
    await table.settled()
    request = PageRequest(table, window, details)
    moves = {**_MOVES, **table.moves}
    try:
        if name in moves:
            await _make(moves[name], request)
        elif name in ACTIONS:
            await _pass_on(name, request)
        else:
            offered = (key for key, action in ACTIONS.items() if window.who in action.who)
            raise Refused(refusals.no_such_action(actions=", ".join((*moves, *offered))))
    finally:
        table.changes.announce()


async def _make(move: Move[HostedTable], request: PageRequest[HostedTable]) -> None:
    table, window = request.table, request.window
    if not {Who.GUEST: move.guest, Who.HOST: move.host}.get(window.who, always)(request):
        raise Refused(refusals.not_yours())
    if table.service.switched_off and not move.when_off:
        raise Refused(page_refusals.switched_off())
    if move.at_a_seat and table.is_charons(window):
        raise Refused(page_refusals.charons_seat())
    await move.make(request)


async def _pass_on(name: str, request: PageRequest[HostedTable]) -> None:
    """`at` chooses the seat that asks. This adds what a page cannot: a new player's token."""
    table, who = request.table, request.window.who
    if who is Who.GUEST and not _own_seat(request):
        raise Refused(refusals.not_yours())
    details = {key: value for key, value in request.details.items() if key != "at"}
    if name == AddPlayer.key():
        details["token"] = table.spare_token()
    for seat in request.seats:
        await table.ask(Asked(Asker(who, seat), name, details))
