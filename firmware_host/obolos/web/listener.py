"""The socket that a page is served on."""

from __future__ import annotations

import errno
import socket
import sys

from obolos.rules import ObolosError
from obolos.system import network

LOOPBACK = "127.0.0.1"
EVERYWHERE = "0.0.0.0"


class NoPort(ObolosError):
    """The page cannot be served where it was asked for."""


def listen(port: int, host: str = LOOPBACK) -> socket.socket:
    try:
        family, *_, address = min(socket.getaddrinfo(host, port, type=socket.SOCK_STREAM))
    except (OSError, UnicodeError) as error:
        raise NoPort(f"{host!r} is not one of this computer's addresses") from error
    try:
        return socket.create_server(address, family=family, dualstack_ipv6=host == "::")
    except OSError as error:
        if error.errno in (errno.EADDRNOTAVAIL, errno.EAFNOSUPPORT):
            raise NoPort(f"{host} is not one of this computer's addresses") from error
        why = (
            "is in use, perhaps by another `obolos emulate`, `laptop` or `scoreboard`"
            if error.errno == errno.EADDRINUSE
            else f"cannot be opened ({errno.errorcode.get(error.errno or 0, error)})"
        )
        raise NoPort(
            f"port {port} {why}: choose another with --port, or --port 0 for any free one"
        ) from error


def reachable_at(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    if host in (EVERYWHERE, "::"):
        host = network.address() or _by_name()
    return origin_of(host, port)


def origin_of(host: str, port: int) -> str:
    host = host.removeprefix("::ffff:")  # an IPv4 address, on a socket that takes both families
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def _by_name() -> str:
    """For macOS, which has no /proc to read."""
    try:
        return socket.gethostbyname(socket.gethostname()) if sys.platform == "darwin" else LOOPBACK
    except OSError:
        return LOOPBACK
