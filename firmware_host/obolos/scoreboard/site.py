"""The pages' addresses."""

from __future__ import annotations

import json
from pathlib import Path

from aiohttp import web

from obolos.reports.as_csv import games_csv, standings_csv
from obolos.reports.audience import audience_of
from obolos.reports.review_html import as_article
from obolos.rules import ObolosError
from obolos.scoreboard.api import NUMBER, asked_games, asked_number, asked_ranks, readable
from obolos.scoreboard.feed import Feed, Update
from obolos.scoreboard.gate import Gate
from obolos.scoreboard.records import Club
from obolos.scoreboard.rendering import Renderer
from obolos.scoreboard.reviews import Reviews
from obolos.scoreboard.streams import event, stream
from obolos.web.files import Files
from obolos.web.language import choose_language, code_in_address
from obolos.web.responses import html_response
from obolos.words.review import review_failed

_SOON = 2  # seconds that a request waits for its review, before the browser is told to ask again


class Site:
    def __init__(self, gate: Gate, feed: Feed, reviews: Reviews, language: str | None) -> None:
        self._gate, self._feed, self._reviews, self._language = gate, feed, reviews, language
        self._files = Files(Path(__file__).with_name("web"))
        self._club, self._edition = Club(), 0

    def routes(self) -> list[web.RouteDef]:
        return [
            web.get("/", self._table),
            web.get("/live", self._live, allow_head=False),
            web.get("/standings", self._standings),
            web.get("/standings.csv", self._standings_csv),
            web.get("/games", self._games),
            web.get("/games.csv", self._games_csv),
            web.get(f"/games/{{number:{NUMBER}}}", self._review),
            web.get("/page/{file:.+}", self._file),
        ]

    def renderer(self, request: web.Request) -> Renderer:
        return Renderer(choose_language(request, self._language), code_in_address(request))

    def _edition_of(self, club: Club) -> int:
        """A number that changes with the standings and the games, whose pages then ask again."""
        if club.ranked and club is not self._club:
            self._club, self._edition = club, self._edition + 1
        return self._edition

    async def _file(self, request: web.Request) -> web.Response:
        return self._files.response(request.match_info["file"])

    async def _table(self, request: web.Request) -> web.Response:
        return html_response(self.renderer(request).table((await self._feed.fresh()).now))

    async def _standings(self, request: web.Request) -> web.Response:
        renderer, update = self.renderer(request), await self._feed.fresh()
        if player := request.query.get("player"):
            return html_response(renderer.standings(update.now, player))
        key = (renderer, "standings")
        return html_response(update.rendered(key, lambda: renderer.standings(update.now).encode()))

    async def _games(self, request: web.Request) -> web.Response:
        before = asked_number(request, "before")
        return html_response(self.renderer(request).games((await self._feed.fresh()).now, before))

    async def _standings_csv(self, request: web.Request) -> web.Response:
        return _sheet(standings_csv(asked_ranks(request, await readable(self._feed))))

    async def _games_csv(self, request: web.Request) -> web.Response:
        now = await readable(self._feed)
        games = asked_games(request, now)
        return _sheet(await self._feed.read(lambda _: games_csv(games, now.club.roster)))

    async def _live(self, request: web.Request) -> web.StreamResponse:
        renderer = self.renderer(request)

        def message(update: Update) -> bytes:
            def render() -> bytes:
                told = renderer.live_message(update.before, update.now)
                return event(json.dumps(told | {"edition": self._edition_of(update.now.club)}))

            return update.rendered(renderer, render)

        return await stream(request, self._gate, self._feed, message, beat=event("null"))

    async def _review(self, request: web.Request) -> web.Response:
        renderer, number = self.renderer(request), int(request.match_info["number"])
        now = (await self._feed.fresh()).now
        sitting = await self._feed.read(lambda records: records.sitting(number))
        if not (sitting and sitting.game.finished):  # during play, a review would be a hint
            return html_response(renderer.notice(renderer.words.no_review(number)), 404)
        try:
            review = await self._reviews.within(_SOON, sitting.game)
        except ObolosError:
            return html_response(renderer.notice(review_failed(renderer.language)), 503)
        if not review:
            waiting = html_response(renderer.notice(renderer.words.reviewing(number)), 202)
            waiting.headers["Refresh"] = "0"
            return waiting
        reader = audience_of(sitting, review, now.club.roster, None, now.club.past)
        return html_response(renderer.review(now, as_article(review, renderer.language, **reader)))


def _sheet(content: bytes) -> web.Response:
    response = html_response(content)
    response.content_type, response.headers["Content-Disposition"] = "text/csv", "attachment"
    return response
