"""/api/v1, an offered interface: what it gives today, it goes on giving."""

from __future__ import annotations

import json
import re
from collections.abc import Sequence
from urllib.parse import urlencode

from aiohttp import web

from obolos.club.game_list import GameList
from obolos.club.standings import Rank
from obolos.model.players import BadPlayer, Player
from obolos.reports.as_json import Json, rank_json
from obolos.scoreboard.feed import Feed, Update
from obolos.scoreboard.gate import Gate
from obolos.scoreboard.records import Snapshot
from obolos.scoreboard.streams import event, stream
from obolos.store.errors import StoreUnavailable

ROOT = "/api/v1"
NUMBER = "[0-9]{1,12}"
_DEFAULT_LIMIT, _LARGEST_LIMIT = 100, 200  # games in one answer
# The event before the first deal has a game's shape, so that a listener needs no other case.
_NO_GAME: Json = {"number": 0, "rounds": [], "score": {"gold": 0, "silver": 0}, "result": None}


def asked_number(request: web.Request, key: str) -> int | None:
    if (text := request.query.get(key)) is None:
        return None
    if not re.fullmatch(NUMBER, text):
        raise web.HTTPBadRequest(text=f"{key} must be a whole number")
    return int(text)


def asked_games(request: web.Request, now: Snapshot, *other_keys: str) -> GameList:
    _takes_only(request, "player", "evening", "last", *other_keys)
    latest = request.query.get("evening") == "latest"
    evening = (now.club.evening or 0) if latest else asked_number(request, "evening")
    last = asked_number(request, "last")
    return now.games.narrowed(now.club.roster, _asked_player(request, now), evening, last)


def asked_ranks(request: web.Request, now: Snapshot) -> Sequence[Rank]:
    _takes_only(request, "player", "evening")
    if (evening := request.query.get("evening")) not in (None, "latest"):
        raise web.HTTPBadRequest(text="evening can only be latest")
    player = _asked_player(request, now)
    ranks = now.club.this_evening if evening else now.club.all_time
    return [rank for rank in ranks if player in (None, rank.player)]


def _asked_player(request: web.Request, now: Snapshot) -> Player | None:
    name = request.query.get("player")
    try:
        return None if name is None else now.club.roster.called(name)
    except BadPlayer as error:
        raise web.HTTPNotFound(text=str(error)) from error


def _takes_only(request: web.Request, *keys: str) -> None:
    for key in request.query:
        if key not in keys:
            takes = ", ".join(keys) or "none"
            raise web.HTTPBadRequest(
                text=f"{key!r:.40} is no key of this address, which takes {takes}"
            )
        if len(request.query.getall(key)) > 1:
            raise web.HTTPBadRequest(text=f"{key} can be given only once")


async def readable(feed: Feed) -> Snapshot:
    if not (now := (await feed.fresh()).now).readable:
        raise StoreUnavailable("the store cannot be read just now")
    return now


class Api:
    def __init__(self, gate: Gate, feed: Feed) -> None:
        self._gate, self._feed = gate, feed

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get(f"{ROOT}/game", self._game),
            web.get(f"{ROOT}/games", self._games),
            web.get(f"{ROOT}/games/{{number:{NUMBER}}}", self._numbered_game),
            web.get(f"{ROOT}/players", self._players),
            web.get(f"{ROOT}/events", self._events, allow_head=False),
        ]

    async def _game(self, request: web.Request) -> web.Response:
        _takes_only(request)
        if not (latest := (await readable(self._feed)).latest):
            raise web.HTTPNotFound(text="there is no game yet")
        return web.json_response(latest)

    async def _numbered_game(self, request: web.Request) -> web.Response:
        _takes_only(request)
        await readable(self._feed)
        number = int(request.match_info["number"])
        if not (games := await self._feed.read(lambda records: records.games_json([number]))):
            raise web.HTTPNotFound(text=f"there is no game {number}")
        return web.json_response(games[0])

    async def _games(self, request: web.Request) -> web.Response:
        before, limit = asked_number(request, "before"), asked_number(request, "limit")
        if not 1 <= (limit := _DEFAULT_LIMIT if limit is None else limit) <= _LARGEST_LIMIT:
            raise web.HTTPBadRequest(text=f"limit must be from 1 to {_LARGEST_LIMIT}")
        games = asked_games(request, await readable(self._feed), "before", "limit").before(before)
        listed = games.latest(limit).numbers
        response = web.json_response(await self._feed.read(lambda it: it.games_json(listed)))
        if len(games) > limit:
            query = urlencode({**request.query, "before": listed[0], "limit": limit})
            older = f"{ROOT}/games?{query}"
            response.headers["Link"] = f'<{older}>; rel="next"'
        return response

    async def _players(self, request: web.Request) -> web.Response:
        ranks = asked_ranks(request, await readable(self._feed))
        return web.json_response(await self._feed.read(lambda _: [*map(rank_json, ranks)]))

    async def _events(self, request: web.Request) -> web.StreamResponse:
        _takes_only(request)

        def message(update: Update) -> bytes:
            now = update.now
            game = (now.latest or _NO_GAME) | ({"behind": True} if now.unsaved else {})
            return update.rendered(ROOT, lambda: event(json.dumps(game)))

        return await stream(request, self._gate, self._feed, message, beat=b":\n\n")
