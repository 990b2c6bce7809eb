"""Server-sent events, for the page and for the API."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from contextlib import suppress

from aiohttp import web

from obolos.scoreboard.feed import Feed, Update
from obolos.scoreboard.gate import Gate


def event(one_line: str) -> bytes:
    return f"data: {one_line}\n\n".encode()


async def stream(
    request: web.Request, gate: Gate, feed: Feed, message: Callable[[Update], bytes], beat: bytes
) -> web.StreamResponse:
    """Each message is whole, so a slow listener skips to the newest, and nothing piles up."""
    update = await feed.fresh()
    response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
    response.force_close()
    with gate.listening(request), feed.listening(), suppress(ConnectionError):
        await response.prepare(request)
        told = b""
        while True:
            news = message(update)
            await response.write(news if news != told else beat)
            told = news
            with suppress(TimeoutError):
                async with asyncio.timeout(gate.limits.heartbeat):
                    await update.superseded.wait()
            update = feed.latest
    return response
