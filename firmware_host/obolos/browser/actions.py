"""What a window may ask for. Each is something that a person at the table could do."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from typing import Any

from obolos.browser import past, roster
from obolos.browser.page_request import PageRequest
from obolos.browser.rights import check_rights
from obolos.browser.windows import Window
from obolos.emulator import disk
from obolos.emulator.emulation import Emulation
from obolos.emulator.gestures import Gestures
from obolos.emulator.opponents import OPPONENTS
from obolos.emulator.refused import Refused
from obolos.model.events import (
    EvenChosen,
    LanguageChosen,
    MirrorChosen,
    PracticeChosen,
    SettingsChosen,
)
from obolos.model.languages import LANGUAGES
from obolos.model.tags import Uid, is_random
from obolos.rules import ROUNDS, Colour
from obolos.words.page import Refusal

Action = Callable[[PageRequest], Awaitable[object]]


def _gesture(gesture: Callable[[Gestures], Awaitable[None]]) -> Action:
    return lambda request: asyncio.gather(
        *(gesture(request.emulation.gestures[s]) for s in request.seats)
    )


def _with_piece(gesture: Callable[[Gestures, Uid], Awaitable[None]]) -> Action:
    def act(request: PageRequest) -> Awaitable[object]:
        emulation, uid, seats = request.emulation, request.piece, request.seats
        for lying in request.phones if is_random(uid) else [uid]:
            emulation.pick_up(request.seat, lying)
        return asyncio.gather(*(gesture(emulation.gestures[seat], uid) for seat in seats))

    return act


async def _take(request: PageRequest) -> None:
    request.emulation.pick_up(request.seat, request.piece)


async def _by_hand(request: PageRequest) -> None:
    request.emulation.gestures[request.seat].by_hand = request.on


async def _full_disk(request: PageRequest) -> None:
    disk.set_full(request.on)


async def _opponent(request: PageRequest) -> None:
    opponent = request.one_of("name", {each: each for each in OPPONENTS})
    await request.emulation.choose_opponent(opponent, request.seat)


async def _setting(request: PageRequest) -> None:
    settings = request.emulation.service.memory.settings
    choices = {
        "fair_deals": replace(settings, fair_deals=request.on),
        "tutor": replace(settings, tutor=request.on),
    }
    if (chosen := request.one_of("name", choices)) != settings:
        await request.emulation.choose(SettingsChosen(chosen))


async def _language(request: PageRequest) -> None:
    language = request.one_of("name", {code: code for code in LANGUAGES})
    await request.emulation.choose(LanguageChosen(request.seat, language))


async def _mirror(request: PageRequest) -> None:
    sitting = request.emulation.service.memory.sitting
    if sitting and sitting.game.finished:  # or the other player was quicker
        await request.emulation.rearrange(MirrorChosen())


async def _even(request: PageRequest) -> None:
    sitting = request.emulation.service.memory.sitting
    if sitting and sitting.lopsided:
        await request.emulation.choose(EvenChosen())


async def _practise(request: PageRequest) -> None:
    emulation = request.emulation
    round_, colour = request.number("round"), request.one_of("colour", {c.value: c for c in Colour})
    if not 1 <= round_ <= ROUNDS:
        raise Refused(Refusal.NOT_A_CHOICE, key="round", choices=f"1–{ROUNDS}")
    game = await past.finished_game(emulation, request.number("game"))
    await emulation.rearrange(PracticeChosen(game, round_, colour, request.seat))


async def _fault(request: PageRequest) -> None:
    faults = request.emulation.rig.faults
    name, on = request.one_of("name", {fault.name: fault.name for fault in faults}), request.on
    for seat in request.seats if faults[name].per_seat else [None]:
        await asyncio.to_thread(faults.set, name, on, seat)


_AT_A_SEAT: dict[str, Action] = {
    "bid": lambda request: request.emulation.bid(request.seat, request.piece),
    "lay": _with_piece(Gestures.lay),
    "show": _with_piece(Gestures.show),
    "take": _take,
    "open": _gesture(Gestures.open),
    "shut": _gesture(Gestures.shut),
    "empty": _gesture(Gestures.empty),
    "press": _gesture(Gestures.press),
    "tap": _gesture(Gestures.tap),
    "hold": _gesture(Gestures.hold),
    "again": lambda request: request.emulation.play_again(request.seat),
    "mirror": _mirror,
    "even": _even,
    "swap": lambda request: request.emulation.swap_colours(),
    "by-hand": _by_hand,
}
_ANYWHERE: dict[str, Action] = {
    "opponent": _opponent,
    "setting": _setting,
    "language": _language,
    "practise": _practise,
    "end-practice": lambda request: request.emulation.end_practice(),
    "add-player": roster.add,
    "rename-player": roster.rename,
    "remove-player": roster.remove,
    "seat-player": roster.seat,
    "write-tag": roster.write_tag,
}
_EVEN_WHEN_OFF: dict[str, Action] = {
    "release": _gesture(Gestures.release),  # the menu may act while the button is still down
    "switch-on": lambda request: request.emulation.switch_on(),
    "fault": _fault,
    "restart": lambda request: request.emulation.restart(),
    "blank": lambda request: request.emulation.restart(disk.blank),
    "enrol": lambda request: request.emulation.restart(disk.enrol),
    "damage": lambda request: request.emulation.restart(disk.damage),
    "full-disk": _full_disk,
}
_ACTIONS = _AT_A_SEAT | _ANYWHERE | _EVEN_WHEN_OFF


async def act(emulation: Emulation, window: Window, name: str, details: Mapping[str, Any]) -> None:
    """Returns when the gesture has been made."""
    if name not in _ACTIONS:
        raise Refused(Refusal.NO_SUCH_ACTION, actions=", ".join(_ACTIONS))
    await emulation.settled()
    request = PageRequest(emulation, window, details)
    check_rights(request, name)
    if emulation.service.switched_off and name not in _EVEN_WHEN_OFF:
        raise Refused(Refusal.SWITCHED_OFF)
    if name in _AT_A_SEAT and window.role.has_hand and not emulation.seated(window.seat):
        raise Refused(Refusal.CHARONS_SEAT)
    try:
        await _ACTIONS[name](request)
    finally:
        emulation.changes.announce()
