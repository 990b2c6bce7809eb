"""Who is answered, and the limits that stop a slow or greedy phone from keeping the others out.

aiohttp bounds the size of a request and the time to send it, and the kernel bounds the time to
take an answer. Neither counts connections or listeners, so that is done here.
"""

from __future__ import annotations

import asyncio
import logging
import socket
from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from ipaddress import ip_address, ip_network
from typing import cast

from aiohttp import web
from aiohttp.http_exceptions import HttpProcessingError

from obolos.system.sockets import drop_if_stalled

# Python's `is_private` would also let in tunnels from the internet, such as Teredo's.
_LOOPBACK = ("127.0.0.0/8", "::1/128")
_PRIVATE = ("10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16", "fc00::/7")
_LINK_LOCAL = ("169.254.0.0/16", "fe80::/10")

log = logging.getLogger(__name__)
# Noise on the network must not fill the journal.
log.addFilter(lambda it: not (it.exc_info and isinstance(it.exc_info[1], HttpProcessingError)))


@dataclass(frozen=True)
class Limits:
    connections: int = 256
    listeners: int = 128
    listeners_each: int = 16  # from one address, unless it is this computer's loopback
    headers: int = 32  # in a request; aiohttp allows each 8,190 bytes
    patience: float = 10.0  # seconds to send a request, or to take more of an answer
    heartbeat: float = 15.0  # seconds of silence on a stream, at most


def is_local(peer: str | None) -> bool:
    return _is_in(peer, *_LOOPBACK, *_PRIVATE, *_LINK_LOCAL)


def _is_in(peer: str | None, *networks: str) -> bool:
    # A socket that takes both families writes an IPv4 peer's address with this prefix.
    address = ip_address((peer or "0.0.0.0").removeprefix("::ffff:"))
    return any(address in ip_network(network) for network in networks)


class Gate:
    def __init__(self, limits: Limits) -> None:
        self.limits = limits
        self._peers: dict[asyncio.BaseTransport, str] = {}  # each connection's, oldest first
        self._listeners: dict[asyncio.BaseTransport | None, str | None] = {}

    async def open(self, listener: socket.socket, server: web.Server) -> asyncio.Server:
        gate, limits, loop = self, self.limits, asyncio.get_running_loop()

        class Connection(web.RequestHandler):
            def connection_made(self, transport: asyncio.BaseTransport) -> None:
                super().connection_made(transport)
                drop_if_stalled(transport.get_extra_info("socket"), limits.patience)
                self._line = transport
                gate._admit(transport)

            def connection_lost(self, exc: BaseException | None) -> None:
                gate._peers.pop(self._line, None)
                super().connection_lost(exc)

        def connection() -> Connection:
            return Connection(
                server,
                loop=loop,
                logger=log,
                access_log=None,  # type: ignore[arg-type]
                max_headers=limits.headers,
                keepalive_timeout=limits.patience,  # It runs until a request's headers are whole.
                lingering_time=limits.patience,  # A body is thrown away unread for this long.
                auto_decompress=False,
            )

        return await loop.create_server(connection, sock=listener)

    @contextmanager
    def listening(self, request: web.Request) -> Iterator[None]:
        """Holds a listener's place, which no newcomer can take."""
        peers, limits = list(self._listeners.values()), self.limits
        own = 0 if _is_in(request.remote, *_LOOPBACK) else peers.count(request.remote)
        if len(peers) >= limits.listeners or own >= limits.listeners_each:
            raise web.HTTPServiceUnavailable(
                text="too many listeners", headers={"Retry-After": "10"}
            )
        self._listeners[line := request.transport] = request.remote
        try:
            yield
        finally:
            self._listeners.pop(line, None)

    def drop_all(self) -> None:
        for line in list(self._peers):
            self._drop(line)

    def _admit(self, newcomer: asyncio.BaseTransport) -> None:
        """A newcomer always gets in. The address with the most connections loses its oldest."""
        self._peers[newcomer] = newcomer.get_extra_info("peername")[0]
        if len(self._peers) > self.limits.connections:
            others = {line: at for line, at in self._peers.items() if line not in self._listeners}
            held = Counter(others.values())
            self._drop(max(others, key=lambda line: held[others[line]]))

    def _drop(self, line: asyncio.BaseTransport) -> None:
        del self._peers[line]
        cast(asyncio.Transport, line).abort()
