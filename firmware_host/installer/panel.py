"""Progress on the table's screen, drawn by the new version as soon as enough of it is unpacked."""

from __future__ import annotations

import subprocess
from contextlib import suppress

from installer.layout import NEW_VENV
from installer.machine import Machine
from obolos.config import DisplayConfig
from obolos.model.installing import InstallNews

STEPS = 5


class ProgressScreen:
    """With no `news` it stays dark. No fault of the screen's holds up an installation."""

    def __init__(self, machine: Machine, news: InstallNews | None) -> None:
        self._machine, self._news = machine, news
        self._done = 0
        self._process: subprocess.Popen[bytes] | None = None

    def light(self, display: DisplayConfig) -> None:
        if self._process or not self._news:
            return
        wiring = (display.driver, display.i2c_bus, display.address, display.reset)
        python = self._machine.path(f"{NEW_VENV}/bin/python")
        with suppress(OSError):
            self._process = subprocess.Popen(
                [python, "-I", "-m", "obolos.upkeep.progress", *map(str, wiring)],
                stdin=subprocess.PIPE,
                bufsize=0,
            )
            self.advance()

    def advance(self) -> None:
        self._done += 1
        if self._news:
            self._send(f"{self._news.name} {self._done} {STEPS}")

    def show(self, news: InstallNews, seconds: float) -> None:
        if self._process:
            self._send(news.name)
            self._machine.wait(seconds)

    def close(self) -> None:
        """The table is about to want the screen."""
        process, self._process = self._process, None
        if process:
            try:
                process.communicate(timeout=60)
            except subprocess.TimeoutExpired:
                process.kill()
                process.wait()

    def _send(self, line: str) -> None:
        if self._process and self._process.stdin:
            with suppress(OSError):
                self._process.stdin.write(f"{line}\n".encode())
