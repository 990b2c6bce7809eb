"""The pages' addresses."""

from __future__ import annotations

import json
from pathlib import Path

from aiohttp import web

from obolos.model.languages import LANGUAGES
from obolos.reports.audience import audience_of
from obolos.reports.review_html import as_html
from obolos.rules import ObolosError
from obolos.scoreboard.api import NUMBER, asked_number
from obolos.scoreboard.feed import Feed, Update
from obolos.scoreboard.gate import Gate
from obolos.scoreboard.rendering import Pages
from obolos.scoreboard.reviews import Reviews
from obolos.scoreboard.streams import event, stream
from obolos.web.files import Files
from obolos.words.language import language_of, preferred
from obolos.words.review import review_failed

_SOON = 2  # seconds that a request waits for its review, and then between a browser's tries


class Site:
    def __init__(self, gate: Gate, feed: Feed, reviews: Reviews, language: str | None) -> None:
        self._gate, self._feed, self._reviews, self._language = gate, feed, reviews, language
        self._files = Files(Path(__file__).with_name("web"))

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/", self._table),
            web.get("/live", self._live, allow_head=False),
            web.get("/standings", self._standings),
            web.get("/games", self._games),
            web.get(f"/games/{{number:{NUMBER}}}", self._review),
            web.get("/page/{file:.+}", self._file),
        ]

    def _pages(self, request: web.Request) -> Pages:
        chosen = code if (code := request.query.get("language")) in LANGUAGES else None
        code = chosen or self._language or preferred(request.headers.get("Accept-Language"))
        return Pages(language_of(code), chosen)

    async def _file(self, request: web.Request) -> web.Response:
        return self._files.response(request.match_info["file"])

    async def _table(self, request: web.Request) -> web.Response:
        return _html(self._pages(request).table((await self._feed.fresh()).now))

    async def _standings(self, request: web.Request) -> web.Response:
        pages, update = self._pages(request), await self._feed.fresh()
        # With everybody's head to head, it grows with the square of the players.
        page = update.once((pages, "standings"), lambda: pages.standings(update.now).encode())
        return _html(page.decode())

    async def _games(self, request: web.Request) -> web.Response:
        before = asked_number(request, "before")
        return _html(self._pages(request).games((await self._feed.fresh()).now, before))

    async def _live(self, request: web.Request) -> web.StreamResponse:
        pages = self._pages(request)

        def message(update: Update) -> bytes:
            return update.once(
                pages, lambda: event(json.dumps(pages.update(update.before, update.now)))
            )

        return await stream(request, self._gate, self._feed, message, beat=event("null"))

    async def _review(self, request: web.Request) -> web.Response:
        pages, number = self._pages(request), int(request.match_info["number"])
        club = (await self._feed.fresh()).now.club
        sitting = await self._feed.read(lambda records: records.sitting(number))
        if not (sitting and sitting.game.finished):  # during play, a review would be a hint
            return _html(pages.notice(pages.words.no_review(number)), 404)
        try:
            review = await self._reviews.within(_SOON, sitting.game)
        except ObolosError:
            return _html(pages.notice(review_failed(pages.language)), 503)
        if not review:
            waiting = _html(pages.notice(pages.words.reviewing(number)), 202)
            waiting.headers["Refresh"] = str(_SOON)
            return waiting
        counted_games = (game.counted for game in club.past if game.counted)
        reader = audience_of(sitting, review, club.roster, None, counted_games, club.points_by_game)
        return _html(as_html(review, pages.language, **reader))


def _html(page: str, status: int = 200) -> web.Response:
    return web.Response(text=page, status=status, content_type="text/html")
