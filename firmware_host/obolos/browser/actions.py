"""What a window may ask for. Each is something that a person at the table could do."""

from __future__ import annotations

import asyncio
from collections.abc import Awaitable, Callable, Mapping
from dataclasses import replace
from typing import Any

from obolos.browser import past, roster
from obolos.browser.asking import Asking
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

Action = Callable[[Asking], Awaitable[object]]


def _gesture(gesture: Callable[[Gestures], Awaitable[None]]) -> Action:
    return lambda asking: asyncio.gather(
        *(gesture(asking.emulation.gestures[s]) for s in asking.seats)
    )


def _with_piece(gesture: Callable[[Gestures, Uid], Awaitable[None]]) -> Action:
    def act(asking: Asking) -> Awaitable[object]:
        emulation, uid, seats = asking.emulation, asking.piece, asking.seats
        for lying in asking.phones if is_random(uid) else [uid]:
            emulation.pick_up(asking.seat, lying)
        return asyncio.gather(*(gesture(emulation.gestures[seat], uid) for seat in seats))

    return act


async def _take(asking: Asking) -> None:
    asking.emulation.pick_up(asking.seat, asking.piece)


async def _by_hand(asking: Asking) -> None:
    asking.emulation.gestures[asking.seat].by_hand = asking.on


async def _full_disk(asking: Asking) -> None:
    disk.set_full(asking.on)


async def _opponent(asking: Asking) -> None:
    opponent = asking.one_of("name", {each: each for each in OPPONENTS})
    await asking.emulation.choose_opponent(opponent, asking.seat)


async def _setting(asking: Asking) -> None:
    settings = asking.emulation.service.memory.settings
    choices = {
        "fair_deals": replace(settings, fair_deals=asking.on),
        "tutor": replace(settings, tutor=asking.on),
    }
    if (chosen := asking.one_of("name", choices)) != settings:
        await asking.emulation.choose(SettingsChosen(chosen))


async def _language(asking: Asking) -> None:
    language = asking.one_of("name", {code: code for code in LANGUAGES})
    await asking.emulation.choose(LanguageChosen(asking.seat, language))


async def _mirror(asking: Asking) -> None:
    sitting = asking.emulation.service.memory.sitting
    if sitting and sitting.game.finished:  # or the other player was quicker
        await asking.emulation.rearrange(MirrorChosen())


async def _even(asking: Asking) -> None:
    sitting = asking.emulation.service.memory.sitting
    if sitting and sitting.lopsided:
        await asking.emulation.choose(EvenChosen())


async def _practise(asking: Asking) -> None:
    emulation = asking.emulation
    round_, colour = asking.number("round"), asking.one_of("colour", {c.value: c for c in Colour})
    if not 1 <= round_ <= ROUNDS:
        raise Refused(Refusal.NOT_A_CHOICE, key="round", choices=f"1–{ROUNDS}")
    game = await past.finished_game(emulation, asking.number("game"))
    await emulation.rearrange(PracticeChosen(game, round_, colour, asking.seat))


async def _fault(asking: Asking) -> None:
    faults = asking.emulation.rig.faults
    name, on = asking.one_of("name", {fault.name: fault.name for fault in faults}), asking.on
    for seat in asking.seats if faults[name].per_seat else [None]:
        await asyncio.to_thread(faults.set, name, on, seat)


_AT_A_SEAT: dict[str, Action] = {
    "bid": lambda asking: asking.emulation.bid(asking.seat, asking.piece),
    "lay": _with_piece(Gestures.lay),
    "show": _with_piece(Gestures.show),
    "take": _take,
    "open": _gesture(Gestures.open),
    "shut": _gesture(Gestures.shut),
    "empty": _gesture(Gestures.empty),
    "press": _gesture(Gestures.press),
    "tap": _gesture(Gestures.tap),
    "hold": _gesture(Gestures.hold),
    "again": lambda asking: asking.emulation.play_again(asking.seat),
    "mirror": _mirror,
    "even": _even,
    "swap": lambda asking: asking.emulation.swap_colours(),
    "by-hand": _by_hand,
}
_ANYWHERE: dict[str, Action] = {
    "opponent": _opponent,
    "setting": _setting,
    "language": _language,
    "practise": _practise,
    "end-practice": lambda asking: asking.emulation.end_practice(),
    "add-player": roster.add,
    "rename-player": roster.rename,
    "remove-player": roster.remove,
    "seat-player": roster.seat,
    "write-tag": roster.write_tag,
}
_EVEN_WHEN_OFF: dict[str, Action] = {
    "release": _gesture(Gestures.release),  # the menu may act while the button is still down
    "switch-on": lambda asking: asking.emulation.switch_on(),
    "fault": _fault,
    "restart": lambda asking: asking.emulation.restart(),
    "blank": lambda asking: asking.emulation.restart(disk.blank),
    "enrol": lambda asking: asking.emulation.restart(disk.enrol),
    "damage": lambda asking: asking.emulation.restart(disk.damage),
    "full-disk": _full_disk,
}
_ACTIONS = _AT_A_SEAT | _ANYWHERE | _EVEN_WHEN_OFF


async def act(emulation: Emulation, window: Window, name: str, details: Mapping[str, Any]) -> None:
    """Returns when the gesture has been made."""
    if name not in _ACTIONS:
        raise Refused(Refusal.NO_SUCH_ACTION, actions=", ".join(_ACTIONS))
    await emulation.settled()
    asking = Asking(emulation, window, details)
    check_rights(asking, name)
    if emulation.service.switched_off and name not in _EVEN_WHEN_OFF:
        raise Refused(Refusal.SWITCHED_OFF)
    if name in _AT_A_SEAT and window.role.has_hand and not emulation.seated(window.seat):
        raise Refused(Refusal.CHARONS_SEAT)
    try:
        await _ACTIONS[name](asking)
    finally:
        emulation.changes.announce()
