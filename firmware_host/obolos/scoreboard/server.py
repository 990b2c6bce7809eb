"""Serves the scoreboard. Nothing that it is asked can change anything."""

from __future__ import annotations

import re
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from obolos.rules import ObolosError
from obolos.scoreboard import api
from obolos.scoreboard.feed import Feed
from obolos.scoreboard.gate import Gate, Limits, is_local
from obolos.scoreboard.rendering import Renderer
from obolos.scoreboard.reviews import Reviewer, Reviews
from obolos.scoreboard.site import Site
from obolos.web.frame import Anchor
from obolos.web.listener import origin_of
from obolos.web.responses import application, html_response
from obolos.web.signpost import no_such_page, signpost

# An address, or a name that nobody on the internet can own. Any other could be a stranger's site,
# pointed here so that a visitor's browser reads the scoreboard for it.
_OUR_HOST = re.compile(
    r"([0-9.]+|\[[0-9a-f:.]+\]|[\w-]*"
    r"|[\w.-]+\.(local|localhost|localdomain|lan|home|home\.arpa|internal|fritz\.box))\.?(:\d*)?"
)


@asynccontextmanager
async def serving(
    data: Path,
    listener: socket.socket,
    *,
    review: Reviewer | None = None,
    language: str | None = None,
    name: str | None = None,
    limits: Limits | None = None,
) -> AsyncIterator[None]:
    """`language` comes before a browser's own. `name` is one more to answer to."""
    gate, feed, reviews = Gate(limits or Limits()), Feed(data), Reviews(review)
    site = Site(gate, feed, reviews, language)

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        host, renderer = request.headers.get("Host", "").lower(), site.renderer(request)
        try:
            if not is_local(request.remote):
                raise web.HTTPForbidden(text=renderer.words.not_local(str(request.remote)))
            if not (_OUR_HOST.fullmatch(host) or host.partition(":")[0] == (name or "").lower()):
                raise web.HTTPForbidden(text=renderer.words.other_name())
            return await handler(request)
        except web.HTTPError as error:
            return _error(request, renderer, error)
        except ObolosError:  # Its own words would tell a visitor where the store's files are.
            why, soon = renderer.words.unreadable(), {"Retry-After": "5"}
            return _error(request, renderer, web.HTTPServiceUnavailable(text=why, headers=soon))

    app = application(guard)
    app.add_routes([*site.routes(), *api.Api(gate, feed).routes()])
    runner = web.AppRunner(app, handler_cancellation=True, shutdown_timeout=1)
    await runner.setup()
    assert runner.server
    async with feed.running():
        server = await gate.open(listener, runner.server)
        try:
            yield
        finally:
            server.close()
            gate.drop_all()
            await runner.cleanup()
            await reviews.close()


def _error(request: web.Request, renderer: Renderer, error: web.HTTPError) -> web.Response:
    """JSON for the API, and else a page that leads on."""
    why, anchors = str(error.text), renderer.anchors()
    if request.path.startswith(api.ROOT):
        response = web.json_response({"error": why}, status=error.status)
    else:
        if isinstance(error, web.HTTPNotFound):
            why = no_such_page(renderer.language)
        elif not is_local(request.remote):
            anchors = []
        elif isinstance(error, web.HTTPForbidden):
            address = origin_of(*request.get_extra_info("sockname")[:2]) + "/"
            anchors = [Anchor(address, address)]
        response = html_response(signpost(renderer.language, why, anchors), error.status)
    kept = {key: error.headers[key] for key in ("Allow", "Retry-After") if key in error.headers}
    response.headers.update(kept)
    return response
