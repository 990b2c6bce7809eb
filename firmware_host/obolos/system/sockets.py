"""Where sockets differ between systems."""

import socket
import sys
from contextlib import suppress

_UNSENT = 32_768  # bytes that the kernel holds for a peer who is not reading


def local_socket(kind: socket.SocketKind = socket.SOCK_STREAM) -> socket.socket:
    """For talking to systemd and its units, which Windows has none of."""
    if sys.platform == "win32":
        raise OSError("Windows has no Unix sockets")
    return socket.socket(socket.AF_UNIX, kind)


def drop_if_stalled(line: socket.socket, seconds: float) -> None:
    """Linux ends a connection whose peer takes nothing for so long. Others use their own times.

    That covers a peer who stops reading, and a phone that leaves the network without a word.
    """
    with suppress(OSError):  # The peer has hung up already.
        line.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, _UNSENT)
        if sys.platform == "linux":
            line.setsockopt(socket.IPPROTO_TCP, socket.TCP_USER_TIMEOUT, round(1000 * seconds))
