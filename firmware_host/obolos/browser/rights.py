"""What each key of a shared table may ask for. Whatever is not listed here is refused.

No answer depends on which coin lies in the other pocket, so a refusal gives no bid away.
"""

from __future__ import annotations

from obolos.browser.page_request import PageRequest
from obolos.browser.windows import Role
from obolos.emulator.opponents import PERSON
from obolos.emulator.refused import Refused
from obolos.words.page import Refusal


def check_rights(request: PageRequest, action: str) -> None:
    role = request.window.role
    if role is not Role.OWNER and not (_guest if role is Role.GUEST else _host)(request, action):
        raise Refused(Refusal.NOT_YOURS)


def _guest(request: PageRequest, action: str) -> bool:
    emulation, seat = request.emulation, request.seat
    match action:
        case "bid":
            return emulation.could_bid(seat, request.piece)
        case "take":
            return request.piece in emulation.rig.pockets[seat].tags
        case "open" | "shut" | "empty" | "press" | "release" | "tap" | "hold" | "seat-player":
            return request.seats == (seat,)
        case "practise":  # which would clear the other's pocket
            real = emulation.service.memory.sitting
            if real and real.solo:
                return emulation.seated(seat)
            if (real and real.under_way) or emulation.rig.pockets[seat.other].is_shut:
                raise Refused(Refusal.FINISH_FIRST)
            return True
        case "again" | "mirror" | "even" | "language":
            return True
    return _anybody(request, action)


def _host(request: PageRequest, action: str) -> bool:
    emulation = request.emulation
    match action:
        case "lay" | "show" | "take":
            tag = emulation.service.memory.enrolment.by_uid.get(request.piece)
            return emulation.enrolling or not (tag and tag.colour)
        case "open" | "shut" | "empty" | "press" | "release" | "tap" | "hold":
            return emulation.enrolling  # in a game, the buttons could enter a seat's bid openly
        case "fault" | "restart" | "blank" | "enrol" | "damage" | "full-disk":
            return True
        case "seat-player" | "rename-player" | "remove-player" | "write-tag":
            return True
    return _anybody(request, action)


def _anybody(request: PageRequest, action: str) -> bool:
    if action == "opponent":  # Charon would play somebody's hand
        return request.details.get("name") == PERSON
    return action in ("setting", "end-practice", "add-player", "switch-on")
