"""Serves the scoreboard. Nothing that it is asked can change anything."""

from __future__ import annotations

import re
import socket
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from obolos.reports.review_html import STYLE_HASH
from obolos.rules import ObolosError
from obolos.scoreboard import api
from obolos.scoreboard.feed import Feed
from obolos.scoreboard.gate import Gate, Limits, is_local
from obolos.scoreboard.reviews import Reviewer, Reviews
from obolos.scoreboard.site import Site
from obolos.web.responses import application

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

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "").lower()
        if not is_local(request.remote):
            raise web.HTTPForbidden(
                text=f"the scoreboard answers local addresses only, and yours is {request.remote}"
            )
        if not (_OUR_HOST.fullmatch(host) or host.partition(":")[0] == (name or "").lower()):
            raise web.HTTPForbidden(text="open the scoreboard by the address that it shows")
        return await handler(request)

    app = application(_plain_errors, guard, style_hash=STYLE_HASH)
    app.add_routes([*Site(gate, feed, reviews, language).routes(), *api.Api(gate, feed).routes()])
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


@web.middleware
async def _plain_errors(request: web.Request, handler: Handler) -> web.StreamResponse:
    """The API's errors are JSON. No error tells a visitor where the store's files are."""
    try:
        try:
            return await handler(request)
        except ObolosError as error:
            raise web.HTTPServiceUnavailable(
                text="the store cannot be read just now", headers={"Retry-After": "5"}
            ) from error
    except web.HTTPError as error:
        if not request.path.startswith(api.ROOT):
            raise
        kept = {key: error.headers[key] for key in ("Allow", "Retry-After") if key in error.headers}
        return web.json_response({"error": error.text}, status=error.status, headers=kept)
