"""The part of a scene that lies around the game: what a window may choose, and what that costs."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from obolos.browser import past
from obolos.browser.hosted import HostedTable
from obolos.browser.opponents import OPPONENTS, losses, practice_losses
from obolos.browser.windows import Window
from obolos.model.facts import Memory
from obolos.model.settings import SWITCHES
from obolos.table.actions import ACTIONS
from obolos.words.page import Loss, PageWords


def offers(table: HostedTable, window: Window) -> dict[str, Any]:
    """Every window is told this, even one on Charon's seat."""
    memory, seat, words = table.service.memory, window.seat, PageWords(window.language)
    real, ended, practice = memory.sitting, memory.last_finished, memory.practice

    solo = memory.in_play and memory.in_play.solo

    def worded(lost: Iterable[Loss]) -> list[str]:
        return [window.language.gettext(loss.value) for loss in lost]

    return {
        "title": words.title(seat if window.has_hand else None, table.colour(seat)),
        "showing": _showing(table, window),
        "opponent": table.opponent,
        "losses": {
            opponent: worded(lost)
            for opponent in OPPONENTS
            if real and (lost := losses(opponent, real, seat))
        },
        "actions": [key for key, it in ACTIONS.items() if not it.why_not(memory, window.asker)],
        "practice": bool(practice),
        "practice_losses": worded(practice_losses(memory)),
        "settings": {
            name: {"on": memory.settings.is_on(name), "offered": it.suits(solo=bool(solo))}
            for name, it in SWITCHES.items()
            if it.on_page
        },
        "review": ended
        and {
            "address": past.review_address(window, ended.number, ended),
            "fresh": ended is memory.in_play,
        },
        "practised": past.review_address(window, practice.number, ended)
        if practice and window.has_hand and _showing(table, window) == "table"
        else None,
        "players": _players(memory, window),
        "scoreboard": table.service.scoreboard.url(),
    }


def _showing(table: HostedTable, window: Window) -> str:
    """What fills the window."""
    if table.service.switched_off:
        return "off"
    if not table.is_charons(window):
        return "table"
    real = table.service.memory.sitting
    return "waiting" if real and window.seat in real.players else "charons-seat"


def _players(memory: Memory, window: Window) -> dict[str, Any]:
    sitting = memory.sitting
    seats = {"you": window.seat, "them": window.seat.other}
    return {
        "roster": [
            {"id": player.id, "name": player.name} for player in memory.roster.alphabetical()
        ],
        "seated": {
            at: memory.seating.player_ids[seat]
            for at, seat in seats.items()
            if sitting and seat in sitting.players
        },
    }
