"""The sd_notify protocol: one datagram for each piece of news. Silent outside systemd."""

import os
import socket
from contextlib import suppress

from obolos.system.sockets import local_socket


class Systemd:
    def __init__(self) -> None:
        address = os.environ.get("NOTIFY_SOCKET", "")
        self._address = "\0" + address[1:] if address.startswith("@") else address
        self._status: str | None = None
        usec = os.environ.get("WATCHDOG_USEC", "")
        self.watchdog_ms = int(usec) / 1000 if usec.isdecimal() and int(usec) else None

    def status(self, status: str) -> None:
        """The first status also says that the service is ready. One that is lost is sent again."""
        ready = "\nREADY=1" if self._status is None else ""
        if status != self._status and self._send(f"STATUS={status}{ready}"):
            self._status = status

    def ping(self) -> None:
        if self.watchdog_ms:
            self._send("WATCHDOG=1")

    def stopping(self) -> None:
        self._send("STOPPING=1")

    def _send(self, news: str) -> bool:
        if self._address:
            with suppress(OSError), local_socket(socket.SOCK_DGRAM) as sender:
                sender.setblocking(False)
                sender.sendto(news.encode(), self._address)
                return True
        return False
