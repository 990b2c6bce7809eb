"""Server-sent events, for the page and for the API."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from obolos.scoreboard.feed import Feed, Update
from obolos.scoreboard.gate import Gate, connection_of


def event(one_line: str) -> bytes:
    return f"data: {one_line}\n\n".encode()


async def stream(
    request: web.Request, gate: Gate, feed: Feed, message: Callable[[Update], bytes], beat: bytes
) -> web.StreamResponse:
    """Each message is whole, so a slow listener skips to the newest, and nothing piles up."""
    update, connection = await feed.fresh(), connection_of(request)
    if not gate.has_room_to_listen(connection):
        raise web.HTTPServiceUnavailable(text="too many listeners", headers={"Retry-After": "10"})
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    response.force_close()
    connection.listening = True
    with feed.listening(), suppress(ConnectionError):
        await response.prepare(request)
        told = b""
        while True:
            news = message(update)
            await response.write(news if news and news != told else beat)
            told = news
            with suppress(TimeoutError):
                async with asyncio.timeout(gate.limits.heartbeat):
                    await update.outdated.wait()
            update = feed.update
    return response
