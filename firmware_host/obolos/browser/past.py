"""The finished games, for a window to look back on."""

from __future__ import annotations

import asyncio
import zlib
from itertools import islice
from typing import Any
from urllib.parse import urlencode

from obolos.browser.hosted import HostedTable
from obolos.browser.windows import Window
from obolos.model.facts import Memory
from obolos.model.requests import Refused
from obolos.model.sitting import Mark, Sitting
from obolos.rules import Colour
from obolos.store.errors import NoSuchGame
from obolos.store.history import stored_game, stored_history
from obolos.words.messages import page_refusals
from obolos.words.page import PageWords

AT_A_TIME = 30


async def finished_game(table: HostedTable, number: int) -> Sitting:
    game = table.service.memory.last_finished  # a full disk may not hold it yet
    if not (game and game.number == number):
        try:
            game = await asyncio.to_thread(stored_game, table.service.data, number)
        except NoSuchGame:
            game = None
    if not (game and game.game.finished):
        raise Refused(page_refusals.no_review_yet())
    return game


def side(game: Sitting, memory: Memory, window: Window) -> Colour:
    """The colour that whoever is at this window played."""
    you = memory.seating.player_ids[window.seat]
    named = [seat for seat in game.players if you and game.player_ids[seat] == you]
    seats = named or game.players
    return game.colour(window.seat if window.seat in seats else seats[0])


def _names(game: Sitting, memory: Memory) -> dict[Colour, str]:
    players = {game.colour(s): memory.roster.by_id.get(game.player_ids[s]) for s in game.players}
    return {colour: player.name for colour, player in players.items() if player}


def review_address(game: Sitting, window: Window) -> str:
    # The last number only tells the page that a correction has changed the review.
    version = zlib.crc32(repr(game.game).encode())
    query = {"game": game.number, "seat": window.seat, "language": window.language.code}
    return f"{window.access.root}/review?{urlencode(query)}&v={version}"


async def listing(table: HostedTable, window: Window, before: int | None) -> dict[str, Any]:
    """The newest first, and where to go on from if there are more."""

    def read() -> list[Sitting]:
        history = stored_history(table.service.data)
        finished = (each.number for each in reversed(history.games.before(before)) if each.result)
        return history.sittings(islice(finished, AT_A_TIME + 1))

    found = await asyncio.to_thread(read)
    games, memory = found[:AT_A_TIME], table.service.memory
    return {
        "games": [_line(game, memory, window) for game in games],
        "before": games[-1].number if len(found) > AT_A_TIME else None,
    }


def _line(game: Sitting, memory: Memory, window: Window) -> dict[str, Any]:
    words, named = PageWords(window.language), _names(game, memory)
    sides = {game.colour(seat): named.get(game.colour(seat), "") for seat in game.players}
    if game.solo:
        named[game.colour(game.solo.seat)] = words.opponent(game.solo.level)
    yours = side(game, memory, window)
    scores = [
        (named.get(colour) or words.colour(colour), game.game.score(colour))
        for colour in (yours, yours.other)
    ]
    return {
        "title": words.game(game.number, tutored=game.tutored),
        "scores": words.scores(scores),
        "review": review_address(game, window),
        "number": game.number,
        "sides": sides,
        "void": Mark.VOID in game.marks,
    }
