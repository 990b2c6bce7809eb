"""What a window may ask for: a move of the hands, or one of the table's own actions.

The table judges its actions itself, so they are only passed on. Whether a move is allowed never
depends on which coin lies in the other pocket, so a refusal gives no bid away.
"""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from typing import Any, NamedTuple

from obolos.browser import past
from obolos.browser.page_request import PageRequest
from obolos.browser.windows import Window
from obolos.emulator import disk, pieces
from obolos.emulator.emulation import Emulation
from obolos.emulator.gestures import Gestures
from obolos.emulator.hardware.ntag import CannotWrite
from obolos.emulator.opponents import OPPONENTS
from obolos.model.players import NAME_LIMIT, BadPlayer, clean_name
from obolos.model.requests import Asked, Asker, Refused, Who
from obolos.model.tags import Uid, is_random
from obolos.table.actions import ACTIONS
from obolos.table.actions.games import Practise
from obolos.table.actions.players import AddPlayer
from obolos.words.messages import page_refusals, refusals

Handler = Callable[[PageRequest], Awaitable[object]]
Right = Callable[[PageRequest], bool]


def _always(request: PageRequest) -> bool:
    return True


def _never(request: PageRequest) -> bool:
    return False


def _own_seat(request: PageRequest) -> bool:
    return request.seats == (request.seat,)


def _own_coin(request: PageRequest) -> bool:
    return request.emulation.could_bid(request.seat, request.piece)


def _in_own_pocket(request: PageRequest) -> bool:
    return request.piece in request.emulation.rig.pockets[request.seat].tags


def _while_enrolling(request: PageRequest) -> bool:
    """In a game, the buttons could enter a seat's bid openly."""
    return request.emulation.enrolling


def _no_coin(request: PageRequest) -> bool:
    tag = request.emulation.service.memory.enrolment.by_uid.get(request.piece)
    return request.emulation.enrolling or not (tag and tag.colour)


class Move(NamedTuple):
    """Something done to the emulated table itself. Its owner may make any."""

    make: Handler
    guest: Right = _never
    host: Right = _never
    at_a_seat: bool = True  # so not from the one that Charon plays
    when_off: bool = False


def _gesture(gesture: Callable[[Gestures], Awaitable[None]], *, when_off: bool = False) -> Move:
    def make(request: PageRequest) -> Awaitable[object]:
        return asyncio.gather(*(gesture(request.emulation.gestures[s]) for s in request.seats))

    return Move(make, _own_seat, _while_enrolling, at_a_seat=not when_off, when_off=when_off)


def _with_piece(gesture: Callable[[Gestures, Uid], Awaitable[None]]) -> Move:
    def make(request: PageRequest) -> Awaitable[object]:
        emulation, uid, seats = request.emulation, request.piece, request.seats
        for lying in request.phones if is_random(uid) else [uid]:
            emulation.pick_up(request.seat, lying)
        return asyncio.gather(*(gesture(emulation.gestures[seat], uid) for seat in seats))

    return Move(make, host=_no_coin)


def _from_the_drawer(make: Handler) -> Move:
    return Move(make, host=_always, at_a_seat=False, when_off=True)


async def _take(request: PageRequest) -> None:
    request.emulation.pick_up(request.seat, request.piece)


async def _by_hand(request: PageRequest) -> None:
    request.emulation.gestures[request.seat].by_hand = request.on


async def _full_disk(request: PageRequest) -> None:
    disk.set_full(request.on)


async def _opponent(request: PageRequest) -> None:
    opponent = request.one_of("name", {each: each for each in OPPONENTS})
    await request.emulation.choose_opponent(opponent, request.window.asker)


async def _fault(request: PageRequest) -> None:
    faults = request.emulation.rig.faults
    name, on = request.one_of("name", {fault.name: fault.name for fault in faults}), request.on
    for seat in request.seats if faults[name].per_seat else [None]:
        await asyncio.to_thread(faults.set, name, on, seat)


async def _write_tag(request: PageRequest) -> None:
    """As a phone would, for the table's menu to read. A tag not yet enrolled is written over."""
    emulation = request.emulation
    uid = pieces.new_token(emulation.service.memory)
    try:
        emulation.rig.stickers.write_text(uid, name := clean_name(request.text("name")))
    except BadPlayer as error:
        raise Refused(refusals.not_a_name(most=NAME_LIMIT)) from error
    except CannotWrite as error:
        raise Refused(page_refusals.too_long_for_a_tag()) from error
    emulation.written[uid] = name


_MOVES = {
    "bid": Move(lambda it: it.emulation.bid(it.seat, it.piece), guest=_own_coin),
    "lay": _with_piece(Gestures.lay),
    "show": _with_piece(Gestures.show),
    "take": Move(_take, _in_own_pocket, _no_coin),
    "open": _gesture(Gestures.open),
    "shut": _gesture(Gestures.shut),
    "empty": _gesture(Gestures.empty),
    "press": _gesture(Gestures.press),
    "release": _gesture(Gestures.release, when_off=True),  # the menu may act on a held button
    "tap": _gesture(Gestures.tap),
    "hold": _gesture(Gestures.hold),
    "again": Move(lambda it: it.emulation.play_again(it.seat), guest=_always),
    "swap": Move(lambda it: it.emulation.swap_colours()),
    "by-hand": Move(_by_hand),
    "opponent": Move(_opponent, _always, _always, at_a_seat=False),
    "write-tag": Move(_write_tag, host=_always, at_a_seat=False),
    "switch-on": _from_the_drawer(lambda it: it.emulation.switch_on())._replace(guest=_always),
    "fault": _from_the_drawer(_fault),
    "restart": _from_the_drawer(lambda it: it.emulation.restart()),
    "blank": _from_the_drawer(lambda it: it.emulation.restart(disk.blank)),
    "enrol": _from_the_drawer(lambda it: it.emulation.restart(disk.enrol)),
    "damage": _from_the_drawer(lambda it: it.emulation.restart(disk.damage)),
    "full-disk": _from_the_drawer(_full_disk),
}


async def act(emulation: Emulation, window: Window, name: str, details: Mapping[str, Any]) -> None:
    """Returns when it has been done."""
    await emulation.settled()
    request = PageRequest(emulation, window, details)
    try:
        if name in _MOVES:
            await _make(_MOVES[name], request)
        elif name in ACTIONS:
            await _pass_on(name, request)
        else:
            offered = (key for key, action in ACTIONS.items() if window.who in action.who)
            raise Refused(refusals.no_such_action(actions=", ".join((*_MOVES, *offered))))
    finally:
        emulation.changes.announce()


async def _make(move: Move, request: PageRequest) -> None:
    emulation, window = request.emulation, request.window
    if not {Who.GUEST: move.guest, Who.HOST: move.host}.get(window.who, _always)(request):
        raise Refused(refusals.not_yours())
    if emulation.service.switched_off and not move.when_off:
        raise Refused(page_refusals.switched_off())
    if move.at_a_seat and window.has_hand and not emulation.seated(window.seat):
        raise Refused(page_refusals.charons_seat())
    await move.make(request)


async def _pass_on(name: str, request: PageRequest) -> None:
    """`at` chooses the seat that asks. The emulator adds what only it has: stickers, past games."""
    emulation, who, past_game = request.emulation, request.window.who, None
    if who is Who.GUEST and not _own_seat(request):
        raise Refused(refusals.not_yours())
    details = {key: value for key, value in request.details.items() if key != "at"}
    if name == AddPlayer.key():
        details["token"] = pieces.new_token(emulation.service.memory, emulation.written)
    elif name == Practise.key():
        past_game = await past.finished_game(emulation, request.number("game"))
        del details["game"]
    for seat in request.seats:
        await emulation.ask(Asked(Asker(who, seat), name, details, past_game=past_game))
