"""The part of a scene that lies around the game: what a window may choose, and what that costs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from obolos.browser import past
from obolos.browser.windows import Role, Window
from obolos.emulator.emulation import Emulation
from obolos.emulator.opponents import OPPONENTS, losses, practice_losses
from obolos.model.facts import Memory
from obolos.words.page import Loss, PageWords


def offers(emulation: Emulation, window: Window) -> dict[str, Any]:
    """Every window is told this, even one on Charon's seat."""
    memory, seat, words = emulation.service.memory, window.seat, PageWords(window.language)
    sitting, ended = memory.sitting, past.latest(memory)
    real = memory.set_aside or sitting

    def worded(lost: Iterable[Loss]) -> list[str]:
        return [window.language.gettext(loss.value) for loss in lost]

    return {
        "title": words.title(seat if window.role.has_hand else None, emulation.colour(seat)),
        "place": _place(emulation, window),
        "opponent": emulation.opponent,
        "losses": {
            opponent: worded(lost)
            for opponent in OPPONENTS
            if real and (lost := losses(opponent, real, seat))
        },
        "practice": bool(sitting and sitting.practice),
        "practice_losses": worded(practice_losses(sitting) if sitting else ()),
        "settings": {"fair_deals": memory.settings.fair_deals, "tutor": memory.settings.tutor},
        "review": ended
        and {"address": past.review_address(ended, window), "fresh": ended is sitting},
        "players": _players(memory, window),
        "scoreboard": emulation.service.scoreboard.url(),
    }


def _place(emulation: Emulation, window: Window) -> str:
    """What fills the window."""
    if emulation.service.switched_off:
        return "off"
    if emulation.seated(window.seat) or window.role is Role.HOST:
        return "table"
    real = emulation.service.memory.set_aside
    return "waiting" if real and window.seat in real.players else "charons-seat"


def _players(memory: Memory, window: Window) -> dict[str, Any]:
    sitting, players = memory.sitting, memory.roster.players
    seats = {"you": window.seat, "them": window.seat.other}
    return {
        "roster": [
            {"id": player.id, "name": player.name}
            for player in sorted(players, key=lambda player: player.name.casefold())
        ],
        "seated": {
            at: sitting.player_ids[seat]
            for at, seat in seats.items()
            if sitting and seat in sitting.players
        },
        "fixed": not sitting or sitting.under_way or sitting.practice,
    }
