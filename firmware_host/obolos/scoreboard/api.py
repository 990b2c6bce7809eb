"""/api/v1, an offered interface: what it gives today, it goes on giving."""

from __future__ import annotations

import json
import re
from bisect import bisect_left

from aiohttp import web

from obolos.reports.as_json import rank_json
from obolos.scoreboard.feed import Feed, Update
from obolos.scoreboard.gate import Gate
from obolos.scoreboard.records import Snapshot
from obolos.scoreboard.streams import event, stream
from obolos.store.errors import StoreUnavailable

ROOT = "/api/v1"
NUMBER = "[0-9]{1,12}"
_DEFAULT_LIMIT, _LARGEST_LIMIT = 100, 200  # games in one answer


def asked_number(request: web.Request, key: str) -> int | None:
    if (text := request.query.get(key)) is None:
        return None
    if not re.fullmatch(NUMBER, text):
        raise web.HTTPBadRequest(text=f"{key} must be a whole number")
    return int(text)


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

    async def _snapshot(self) -> Snapshot:
        if not (now := (await self._feed.fresh()).now).readable:
            raise StoreUnavailable("the store cannot be read just now")
        return now

    async def _game(self, request: web.Request) -> web.Response:
        if not (latest := (await self._snapshot()).latest):
            raise web.HTTPNotFound(text="there is no game yet")
        return web.json_response(latest)

    async def _numbered_game(self, request: web.Request) -> web.Response:
        await self._snapshot()
        number = int(request.match_info["number"])
        if not (games := await self._feed.read(lambda records: records.games_json([number]))):
            raise web.HTTPNotFound(text=f"there is no game {number}")
        return web.json_response(games[0])

    async def _games(self, request: web.Request) -> web.Response:
        before, limit = asked_number(request, "before"), asked_number(request, "limit")
        if not 1 <= (limit := _DEFAULT_LIMIT if limit is None else limit) <= _LARGEST_LIMIT:
            raise web.HTTPBadRequest(text=f"limit must be from 1 to {_LARGEST_LIMIT}")
        numbers = (await self._snapshot()).numbers
        end = len(numbers) if before is None else bisect_left(numbers, before)
        listed = numbers[max(0, end - limit) : end]
        response = web.json_response(await self._feed.read(lambda it: it.games_json(listed)))
        if end > limit:
            older = f"{ROOT}/games?before={listed[0]}&limit={limit}"
            response.headers["Link"] = f'<{older}>; rel="next"'
        return response

    async def _players(self, request: web.Request) -> web.Response:
        if (evening := request.query.get("evening")) not in (None, "latest"):
            raise web.HTTPBadRequest(text="evening can only be latest")
        club = (await self._snapshot()).club
        ranks = club.this_evening if evening else club.all_time
        return web.json_response([rank_json(rank) for rank in ranks])

    async def _events(self, request: web.Request) -> web.StreamResponse:
        def message(update: Update) -> bytes:
            latest = update.now.latest
            return update.rendered(ROOT, lambda: event(json.dumps(latest)) if latest else b"")

        return await stream(request, self._gate, self._feed, message, beat=b":\n\n")
