"""Serves the page, and a scene to each window.

Unshared, only this machine's own page is answered. Shared, every address starts with a key.
"""

from __future__ import annotations

import asyncio
import socket
from collections.abc import AsyncIterator, Awaitable, Callable, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from secrets import compare_digest

from aiohttp import WSCloseCode, web
from aiohttp.typedefs import Handler

from obolos.browser import past
from obolos.browser.actions import act
from obolos.browser.hosted import HostedTable, Json
from obolos.browser.index import index_html
from obolos.browser.review import NoReview, review_for, way_back
from obolos.browser.scene import scene
from obolos.browser.windows import OPEN_ACCESS, Access, Window
from obolos.model.messages import Message, Say
from obolos.model.requests import Refused
from obolos.model.seats import Seat
from obolos.rules import ObolosError
from obolos.web.files import Files
from obolos.web.frame import Anchor
from obolos.web.language import choose_language
from obolos.web.listener import LOOPBACK, origin_of
from obolos.web.responses import application, html_response
from obolos.web.signpost import no_such_page, signpost
from obolos.words.language import Language
from obolos.words.messages import page_refusals, refusals
from obolos.words.wording import label

_WEB = Path(__file__).with_name("web")
_FRAME = 0.01  # seconds between scenes: a picture reaches the panel in many small writes
_HEARTBEAT = 20.0  # seconds: a phone may leave the network without a word

_Answer = Callable[[web.Request, Window], Awaitable[web.StreamResponse]]


@asynccontextmanager
async def serving(
    table: HostedTable, listener: socket.socket, accesses: Sequence[Access]
) -> AsyncIterator[None]:
    site = _Site(table, listener.getsockname()[1], accesses)
    runner = web.AppRunner(site.app(), access_log=None, shutdown_timeout=2)
    await runner.setup()
    try:
        await web.SockSite(runner, listener).start()
        yield
    finally:
        await runner.cleanup()


class _Site:
    def __init__(self, table: HostedTable, port: int, accesses: Sequence[Access]) -> None:
        self._table = table
        self._accesses = accesses
        self._shared = OPEN_ACCESS not in accesses
        self._sockets: set[web.WebSocketResponse] = set()
        self._home = f"{origin_of(LOOPBACK, port)}/"
        self._hosts = {f"{name}:{port}" for name in (LOOPBACK, "localhost")}
        if port == 80:  # which browsers leave out
            self._hosts |= {LOOPBACK, "localhost"}
        self._files = Files(_WEB)

    def app(self) -> web.Application:
        app = application(self._lead_on, self._guard)
        root, api = "/{key}" if self._shared else "", "/api/{seat:near|far}"
        for route, path, answer in [
            (web.get, "/", self._index),
            (web.get, "/{seat:far}", self._index),
            (web.get, "/{seat:far}/", self._index),
            (web.get, "/page/{file:.+}", self._file),
            (web.get, "/review", self._review),
            (web.get, api, self._scene),
            (web.get, api + "/live", self._live),
            (web.get, api + "/games", self._games),
            (web.post, api + "/{action}", self._act),
        ]:
            app.add_routes([route(root + path, self._at_a_window(answer))])
        if self._shared:
            app.add_routes([web.get(root, self._at_a_window(self._add_slash))])
        app.on_shutdown.append(self._close)
        return app

    @web.middleware
    async def _lead_on(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        """A script is told why in plain words. A person gets them on a page, with a way on."""
        try:
            return await handler(request)
        except web.HTTPError as error:
            if "/api/" in request.path:
                raise
            language = self._language(request)
            nowhere = request.match_info.http_exception is error
            why = no_such_page(language) if nowhere else str(error.text)
            page = signpost(language, why, self._ways_on(request, language))
            return html_response(page, error.status)

    def _ways_on(self, request: web.Request, language: Language) -> list[Anchor]:
        """None without a key, so that no page gives one away."""
        if not (access := self._keyed(request)):
            return []
        if not self._answers_to(request):
            return [Anchor(self._home, self._home)]
        seat = next((s for s in access.seats if s == request.query.get("seat")), access.seats[0])
        return [way_back(Window(access, seat, language))]

    def _answers_to(self, request: web.Request) -> bool:
        return self._shared or request.headers.get("Host", "").lower() in self._hosts

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        # Host stops DNS rebinding, as a key does; Origin stops another site's scripts and forms.
        host = request.headers.get("Host", "").lower()
        if not self._answers_to(request):
            raise self._forbidden(request, page_refusals.other_host(address=LOOPBACK))
        if request.headers.get("Origin", f"http://{host}") != f"http://{host}":
            raise self._forbidden(request, page_refusals.other_page())
        self._access(request)
        return await handler(request)

    def _access(self, request: web.Request) -> Access:
        if not (access := self._keyed(request)):
            raise self._forbidden(request, page_refusals.no_key())
        return access

    def _keyed(self, request: web.Request) -> Access | None:
        if not self._shared:
            return OPEN_ACCESS
        root = "/".join(request.path.split("/")[:2]).encode(errors="replace")
        return next((it for it in self._accesses if compare_digest(root, it.root.encode())), None)

    def _language(self, request: web.Request, seat: str = Seat.NEAR) -> Language:
        switched_to = request.cookies.get(f"language-{seat}")
        return choose_language(request, self._table.service.language, switched_to)

    def _forbidden(self, request: web.Request, why: Message) -> web.HTTPForbidden:
        return web.HTTPForbidden(text=label(self._language(request), why))

    def _at_a_window(self, answer: _Answer) -> Handler:
        async def handler(request: web.Request) -> web.StreamResponse:
            access = self._access(request)
            seat = request.match_info.get("seat") or request.query.get("seat") or access.seats[0]
            if seat not in access.seats:
                raise self._forbidden(request, refusals.not_yours())
            language = self._language(request, seat)
            try:
                return await answer(request, Window(access, Seat(seat), language))
            except Refused as refused:
                kind = _STATUSES.get(refused.message.say, web.HTTPBadRequest)
                raise kind(text=label(language, refused.message)) from refused
            except NoReview as error:
                raise web.HTTPServiceUnavailable(text=str(error)) from error
            except ObolosError as error:
                failed = refusals.failed(cause=str(error))
                raise web.HTTPBadRequest(text=label(language, failed)) from error

        return handler

    async def _index(self, request: web.Request, window: Window) -> web.Response:
        return html_response(index_html(window, self._table.template))

    async def _add_slash(self, request: web.Request, window: Window) -> web.Response:
        page = request.rel_url.with_path(window.access.page(window.seat), keep_query=True)
        raise web.HTTPFound(page)

    async def _file(self, request: web.Request, window: Window) -> web.Response:
        return self._files.response(request.match_info["file"])

    async def _review(self, request: web.Request, window: Window) -> web.Response:
        game = await past.finished_game(self._table, _number(request, "game"))
        return html_response(await review_for(self._table, window, game))

    async def _games(self, request: web.Request, window: Window) -> web.Response:
        before = _number(request, "before")
        return web.json_response(await past.listing(self._table, window, before))

    async def _scene(self, request: web.Request, window: Window) -> web.Response:
        await self._table.answered()
        return web.json_response(scene(self._table, window))

    async def _act(self, request: web.Request, window: Window) -> web.Response:
        try:
            details = await request.json() if request.can_read_body else {}
        except (ValueError, LookupError, RecursionError):
            details = None
        if not isinstance(details, dict):
            raise Refused(page_refusals.not_an_object())
        await act(self._table, window, request.match_info["action"], details)
        return web.Response(status=204)

    async def _live(self, request: web.Request, window: Window) -> web.WebSocketResponse:
        line = web.WebSocketResponse(
            compress=False, timeout=1, heartbeat=_HEARTBEAT, max_msg_size=1024
        )
        await line.prepare(request)
        self._sockets.add(line)
        self._table.opened(window)
        telling = asyncio.create_task(self._tell(line, window))
        try:
            async for _ in line:  # nothing comes up this way but the close
                pass
        finally:
            telling.cancel()
            self._sockets.discard(line)
            await self._table.closed(window)
        return line

    async def _tell(self, line: web.WebSocketResponse, window: Window) -> None:
        told: Json = {}
        with suppress(ConnectionError):
            while True:
                await self._table.answered()
                changed = self._table.changes.next
                now = scene(self._table, window)
                if news := {k: v for k, v in now.items() if k not in told or told[k] != v}:
                    await line.send_json(news)
                told = now
                await asyncio.sleep(_FRAME)
                await changed.wait()

    async def _close(self, app: web.Application) -> None:
        await asyncio.gather(*(each.close(code=WSCloseCode.GOING_AWAY) for each in self._sockets))


_STATUSES: dict[Say[...], type[web.HTTPClientError]] = {
    refusals.not_yours: web.HTTPForbidden,
    page_refusals.no_review_yet: web.HTTPNotFound,
}


def _number(request: web.Request, key: str) -> int | None:
    try:
        return int(request.query[key]) if key in request.query else None
    except ValueError as error:
        raise Refused(page_refusals.not_a_number(key=key)) from error
