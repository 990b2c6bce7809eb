"""What a window may do with the emulated pieces and hardware.

Whether a move is allowed never depends on which coin lies in the other pocket, so a refusal gives
no bid away.
"""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable
from typing import TYPE_CHECKING

from obolos.browser.actions import Move, always, at_own_seat
from obolos.browser.page_request import PageRequest
from obolos.emulator import disk, pieces
from obolos.emulator.gestures import Gestures
from obolos.emulator.hardware.ntag import CannotWrite
from obolos.model.players import NAME_LIMIT, BadPlayer, clean_name
from obolos.model.requests import Refused
from obolos.model.tags import Uid, is_random
from obolos.words.messages import page_refusals, refusals

if TYPE_CHECKING:
    from obolos.emulator.emulation import Emulation

_Request = PageRequest["Emulation"]


def _piece(request: _Request) -> Uid:
    uid, emulation = request.details.get("piece"), request.table
    if uid == pieces.PHONE:
        return pieces.phone_uid()
    known = (*pieces.every_uid(emulation.service.memory, emulation.written), *_phones(request))
    if not isinstance(uid, str) or uid not in known:
        raise Refused(page_refusals.no_such_piece())
    return uid


def _phones(request: _Request) -> list[Uid]:
    pockets = request.table.rig.pockets.values()
    return [uid for pocket in pockets for uid in pocket.tags if is_random(uid)]


def _own_coin(request: _Request) -> bool:
    return request.table.could_bid(request.seat, _piece(request))


def _in_own_pocket(request: _Request) -> bool:
    return _piece(request) in request.table.rig.pockets[request.seat].tags


def _no_coin(request: _Request) -> bool:
    tag = request.table.service.memory.enrolment.by_uid.get(_piece(request))
    return request.table.enrolling or not (tag and tag.colour)


def _with_piece(gesture: Callable[[Gestures, Uid], Awaitable[None]]) -> Move[Emulation]:
    def make(request: _Request) -> Awaitable[object]:
        emulation, uid, seats = request.table, _piece(request), request.seats
        for lying in _phones(request) if is_random(uid) else [uid]:
            emulation.pick_up(request.seat, lying)
        return asyncio.gather(*(gesture(emulation.gestures[seat], uid) for seat in seats))

    return Move(make, host=_no_coin)


def _from_the_drawer(make: Callable[[_Request], Awaitable[object]]) -> Move[Emulation]:
    return Move(make, host=always, at_a_seat=False, when_off=True)


async def _take(request: _Request) -> None:
    request.table.pick_up(request.seat, _piece(request))


async def _by_hand(request: _Request) -> None:
    request.table.gestures[request.seat].by_hand = request.on


async def _full_disk(request: _Request) -> None:
    disk.set_full(request.on)


async def _fault(request: _Request) -> None:
    faults = request.table.rig.faults
    name, on = request.one_of("name", {fault.name: fault.name for fault in faults}), request.on
    for seat in request.seats if faults[name].per_seat else [None]:
        await asyncio.to_thread(faults.set, name, on, seat)


async def _write_tag(request: _Request) -> None:
    """As a phone would, for the table's menu to read. A tag not yet enrolled is written over."""
    emulation = request.table
    uid = pieces.new_token(emulation.service.memory)
    try:
        emulation.rig.stickers.write_text(uid, name := clean_name(request.text("name")))
    except BadPlayer as error:
        raise Refused(refusals.not_a_name(most=NAME_LIMIT)) from error
    except CannotWrite as error:
        raise Refused(page_refusals.too_long_for_a_tag()) from error
    emulation.written[uid] = name


MOVES: dict[str, Move[Emulation]] = {
    "bid": Move(lambda it: it.table.bid(it.seat, _piece(it)), guest=_own_coin),
    "lay": _with_piece(Gestures.lay),
    "show": _with_piece(Gestures.show),
    "take": Move(_take, _in_own_pocket, _no_coin),
    "open": at_own_seat(lambda table, seat: table.gestures[seat].open()),
    "shut": at_own_seat(lambda table, seat: table.gestures[seat].shut()),
    "empty": at_own_seat(lambda table, seat: table.gestures[seat].empty()),
    "swap": Move(lambda it: it.table.swap_colours()),
    "by-hand": Move(_by_hand, when_off=True),
    "write-tag": _from_the_drawer(_write_tag),
    "fault": _from_the_drawer(_fault),
    "restart": _from_the_drawer(lambda it: it.table.restart()),
    "blank": _from_the_drawer(lambda it: it.table.restart(disk.blank)),
    "enrol": _from_the_drawer(lambda it: it.table.restart(disk.enrol)),
    "damage": _from_the_drawer(lambda it: it.table.restart(disk.damage)),
    "full-disk": _from_the_drawer(_full_disk),
}
