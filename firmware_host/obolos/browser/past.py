"""The finished games, for a window to look back on."""

from __future__ import annotations

import asyncio
import zlib
from itertools import islice
from pathlib import Path
from typing import Any
from urllib.parse import urlencode

from obolos.browser.hosted import HostedTable
from obolos.browser.windows import Window
from obolos.model.players import NOBODY
from obolos.model.requests import Refused
from obolos.model.sitting import Mark, Sitting
from obolos.reports.as_json import names
from obolos.rules import Colour, Result
from obolos.store.errors import NoSuchGame
from obolos.store.history import stored_game, stored_history
from obolos.words.messages import page_refusals
from obolos.words.page import PageWords
from obolos.words.results import game_title, notes, pair_result, pair_totals

AT_A_TIME = 30


async def finished_game(table: HostedTable, number: int | None) -> Sitting:
    """With no `number`, the one that was finished last."""
    data, game = table.service.data, table.service.memory.last_finished

    def read() -> Sitting | None:
        if number is not None:
            return stored_game(data, number)
        return next(iter(_finished(data, None, 1)), None)

    if not (game and number in (None, game.number)):  # A full disk may not hold that one yet.
        try:
            game = await asyncio.to_thread(read)
        except NoSuchGame:
            game = None
    if not (game and game.game.finished):
        raise Refused(page_refusals.no_review_yet())
    return game


def _finished(data: Path, before: int | None, most: int) -> list[Sitting]:
    """The newest first."""
    history = stored_history(data)
    numbers = (each.number for each in reversed(history.games.before(before)) if each.result)
    return history.sittings(islice(numbers, most))


def reader(game: Sitting, table: HostedTable, window: Window) -> Colour | None:
    """The colour that the one player at this window had, unless the game was other people's."""
    memory, own_seat = table.service.memory, table.seats_at(window) == (window.seat,)
    if not (own_seat or (game.solo and window.has_hand)):
        return None
    you, ids = memory.seating.player_ids[window.seat], memory.roster.current_ids(game.player_ids)
    if named := [seat for seat in game.players if you and ids[seat] == you]:
        return game.colour(named[0])
    seat = window.seat if window.seat in game.players else game.players[0]
    return game.colour(seat) if ids[seat] == NOBODY and Mark.PAPER not in game.marks else None


def review_address(window: Window, number: int, known: Sitting | None = None) -> str:
    query = {"game": number, "seat": window.seat, "language": window.language.code}
    if known and known.number == number:  # This tells the page of a change to the review.
        query["v"] = zlib.crc32(repr((known.game, sorted(known.marks))).encode())
    return f"{window.access.root}/review?{urlencode(query)}"


async def listing(table: HostedTable, window: Window, before: int | None) -> dict[str, Any]:
    """The newest first, and where to go on from if there are more."""
    found = await asyncio.to_thread(_finished, table.service.data, before, AT_A_TIME + 1)
    games = found[:AT_A_TIME]
    return {
        "games": [_line(game, table, window) for game in games],
        "before": games[-1].number if len(found) > AT_A_TIME else None,
    }


def _line(game: Sitting, table: HostedTable, window: Window) -> dict[str, Any]:
    language, words = window.language, PageWords(window.language)
    named, yours = names(game, table.service.memory.roster), reader(game, table, window)
    shown = {colour: named[colour] or words.colour(colour) for colour in Colour}
    if game.solo:
        shown[game.colour(game.solo.seat)] = words.opponent(game.solo.level)
    if yours:
        shown[yours] = words.you()
    changed, drawn = game.opponent_changed, game.game.result is Result.DRAW
    said = notes(language, game.marks, opponent_changed=changed, counts=game.counts, drawn=drawn)
    if totals := pair_totals(game):
        said.append(pair_result(language, totals, shown, yours))
    first = yours or Colour.GOLD
    return {
        "title": game_title(language, game.number, game.dealt),
        "scores": words.scores((shown[it], game.game.score(it)) for it in (first, first.other)),
        "notes": " · ".join(said),
        "review": review_address(window, game.number, game),
        "number": game.number,
        "sides": {colour: named[colour] or "" for colour in map(game.colour, game.players)},
        "void": Mark.VOID in game.marks,
    }
