"""Serial ports with a device of our own behind them: a pseudo-terminal or, on Windows, a socket.

A jack keeps its name for as long as it is open. A line is one life of it, from plugging in to
pulling out.
"""

from __future__ import annotations

import os
import select
import socket
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Protocol

from obolos.system.serial_ports import SOCKET

_GLANCE = 0.05  # seconds between a socket's looks at whether it is still wanted


class Line(Protocol):
    pulled: threading.Event

    def runs_at(self, baud: int) -> bool:
        """Whether the host has set that rate."""

    def send(self, data: bytes) -> None:
        """A UART does not wait for its listener, so what finds no room is lost."""

    def hold(self, held: bool) -> None:
        """As another program would. It can be begun only before the line is offered."""

    def clog(self, clogged: bool) -> None: ...

    def pull(self) -> None: ...


Hear = Callable[[Line, bytes], None]


class Jack(Protocol):
    @property
    def name(self) -> Path | str: ...

    def line(self, hear: Hear) -> Line: ...

    def offer(self, line: Line | None) -> None:
        """From now on, the name leads to this line."""

    def close(self) -> None: ...


class SocketJack:
    """It has no rate to get wrong, and hangs up on a host that a real port would refuse."""

    def __init__(self) -> None:
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.name = f"{SOCKET}127.0.0.1:{self._listener.getsockname()[1]}"
        self._line: Line | None = None
        self._closing = False
        self._thread = threading.Thread(target=self._run, name="pn532", daemon=True)
        self._thread.start()

    def line(self, hear: Hear) -> Line:
        return _SocketLine(hear)

    def offer(self, line: Line | None) -> None:
        self._line = line

    def close(self) -> None:
        self._closing = True
        self._thread.join()
        self._listener.close()

    def _run(self) -> None:
        while not self._closing:
            if select.select([self._listener], [], [], _GLANCE)[0]:
                with suppress(OSError), self._listener.accept()[0] as host:
                    if isinstance(line := self._line, _SocketLine):
                        line.serve(host)


class _SocketLine:
    def __init__(self, hear: Hear) -> None:
        self.pulled = threading.Event()
        self._hear = hear
        self._held = self._clogged = False
        self._serving = threading.Lock()

    def serve(self, host: socket.socket) -> None:
        with self._serving:
            self._host = host
            host.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, True)
            host.setblocking(False)
            while not (self._held or self.pulled.is_set()):
                if select.select([host], [], [], _GLANCE)[0]:
                    if not (data := host.recv(4096)):
                        return
                    if not self._clogged:
                        self._hear(self, data)

    def runs_at(self, baud: int) -> bool:
        return True

    def send(self, data: bytes) -> None:
        with suppress(BlockingIOError):
            self._host.send(data)

    def hold(self, held: bool) -> None:
        self._held = held

    def clog(self, clogged: bool) -> None:
        self._clogged = clogged

    def pull(self) -> None:
        self.pulled.set()
        with self._serving:
            pass


if sys.platform == "win32":

    def open_jack(link: Path) -> Jack:
        return SocketJack()

else:
    import fcntl
    import termios
    import tty

    def open_jack(link: Path) -> Jack:
        """Behind a symlink, as udev would name an adapter."""
        return _PtyJack(link)

    class _PtyJack:
        def __init__(self, link: Path) -> None:
            self.name = link

        def line(self, hear: Hear) -> Line:
            return _Pty(hear)

        def offer(self, line: Line | None) -> None:
            self.name.unlink(missing_ok=True)
            if isinstance(line, _Pty):
                self.name.symlink_to(os.ttyname(line.slave))

        def close(self) -> None:
            self.offer(None)

    class _Pty:
        def __init__(self, hear: Hear) -> None:
            # Our own hold on the slave keeps the master readable between the host's openings.
            self._master, self.slave = os.openpty()
            self._bell, self._rope = os.pipe()
            tty.setraw(self.slave)
            os.set_blocking(self._master, False)
            self.pulled = threading.Event()
            self._thread = threading.Thread(
                target=self._run, args=[hear], name="pn532", daemon=True
            )
            self._thread.start()

        def runs_at(self, baud: int) -> bool:
            speed: int = termios.tcgetattr(self.slave)[tty.OSPEED]
            return speed == getattr(termios, f"B{baud}", baud)

        def send(self, data: bytes) -> None:
            with suppress(BlockingIOError):
                os.write(self._master, data)

        def hold(self, held: bool) -> None:
            fcntl.flock(self.slave, fcntl.LOCK_EX if held else fcntl.LOCK_UN)

        def clog(self, clogged: bool) -> None:
            termios.tcflow(self.slave, termios.TCOOFF if clogged else termios.TCOON)

        def pull(self) -> None:
            self.pulled.set()
            os.close(self._rope)
            self._thread.join()
            for descriptor in (self._master, self.slave, self._bell):
                os.close(descriptor)

        def _run(self, hear: Hear) -> None:
            while self._bell not in select.select([self._master, self._bell], [], [])[0]:
                with suppress(BlockingIOError):  # the host may flush what it wrote
                    hear(self, os.read(self._master, 4096))
