"""What each key of a shared table may ask for. Whatever is not listed here is refused.

No answer depends on which coin lies in the other pocket, so a refusal gives no bid away.
"""

from __future__ import annotations

from obolos.browser.asking import Asking
from obolos.browser.windows import Role
from obolos.emulator.opponents import PERSON
from obolos.emulator.refused import Refused
from obolos.words.page import Refusal


def check_rights(asking: Asking, action: str) -> None:
    role = asking.window.role
    if role is not Role.OWNER and not (_guest if role is Role.GUEST else _host)(asking, action):
        raise Refused(Refusal.NOT_YOURS)


def _guest(asking: Asking, action: str) -> bool:
    emulation, seat = asking.emulation, asking.seat
    match action:
        case "bid":
            return emulation.could_bid(seat, asking.piece)
        case "take":
            return asking.piece in emulation.rig.pockets[seat].tags
        case "open" | "shut" | "empty" | "press" | "release" | "tap" | "hold" | "seat-player":
            return asking.seats == (seat,)
        case "practise":  # which would clear the other's pocket
            real = emulation.service.memory.sitting
            if real and real.solo:
                return emulation.seated(seat)
            if (real and real.under_way) or emulation.rig.pockets[seat.other].is_shut:
                raise Refused(Refusal.FINISH_FIRST)
            return True
        case "again" | "mirror" | "even" | "language":
            return True
    return _anybody(asking, action)


def _host(asking: Asking, action: str) -> bool:
    emulation = asking.emulation
    match action:
        case "lay" | "show" | "take":
            tag = emulation.service.memory.enrolment.by_uid.get(asking.piece)
            return emulation.enrolling or not (tag and tag.colour)
        case "open" | "shut" | "empty" | "press" | "release" | "tap" | "hold":
            return emulation.enrolling  # in a game, the buttons could enter a seat's bid openly
        case "fault" | "restart" | "blank" | "enrol" | "damage" | "full-disk":
            return True
        case "seat-player" | "rename-player" | "remove-player" | "write-tag":
            return True
    return _anybody(asking, action)


def _anybody(asking: Asking, action: str) -> bool:
    if action == "opponent":  # Charon would play somebody's hand
        return asking.details.get("name") == PERSON
    return action in ("setting", "end-practice", "add-player", "switch-on")
