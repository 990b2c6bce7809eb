"""obolos-care.service: the few things that the table needs root for.

It trusts nothing that it is sent. A request is a name from a fixed list and never holds a path or
a command. A payload is bounded, is stored under a name chosen here, and is never unpacked or run.
"""

from __future__ import annotations

import errno
import os
import re
import signal
import socket
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import BinaryIO, assert_never

from obolos.pi.config_txt import CONFIG_TXT
from obolos.pi.partition import MOUNT
from obolos.pi.paths import BACKUPS, OURS
from obolos.system import network
from obolos.system.whole_files import make_folder, sync_folder, write_whole
from obolos.upkeep import backup_folder
from obolos.upkeep.root_requests import LONGEST_LINE, Request

SCOREBOARD = "obolos-scoreboard.service"
DEADLINE = "obolos-care-deadline.service"
CHECK_REPORT, CONFIG_REPORT = "check.txt", "bad-config.txt"
LONGEST_REPORT = 65_536  # bytes

_PAYLOADS = {
    Request.KEEP_BACKUP: backup_folder.LARGEST,
    Request.KEEP_CHECK: LONGEST_REPORT,
    Request.CONFIG_BAD: LONGEST_REPORT,
}
_REQUEST = re.compile(rf"({'|'.join(Request)}) ([0-9]{{1,9}})\n".encode())
_FIRST_SOCKET = 3  # systemd's number for it
_IDLE, _SILENCE = 30, 10  # seconds: until the unit ends, and until a silent caller is dropped


class NotAllowed(Exception):
    """The request is not done, for the reason given."""


class RootHelper:
    """Does what is asked, on the system at `root`."""

    def __init__(self, root: Path = Path("/"), systemctl: str = "/usr/bin/systemctl") -> None:
        self._root, self._systemctl = root, systemctl
        self._boot = root / MOUNT.lstrip("/")

    def serve(self, listener: socket.socket) -> None:
        """One request at a time, until none comes within the listener's timeout."""
        while True:
            try:
                connection, _ = listener.accept()
            except OSError:
                return
            # A stop, which switching off itself brings, waits until the request is answered.
            before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGTERM])
            with suppress(OSError), connection, connection.makefile("rb") as stream:
                connection.settimeout(_SILENCE)
                connection.sendall(self._answer(stream).encode()[: LONGEST_LINE - 1] + b"\n")
            signal.pthread_sigmask(signal.SIG_SETMASK, before)

    def _answer(self, stream: BinaryIO) -> str:
        try:
            return f"done {self._run(*_read(stream))}"
        except (NotAllowed, OSError, subprocess.SubprocessError) as error:
            cause = " ".join(str(getattr(error, "strerror", None) or error).split())
            print(f"A request failed: {cause}", file=sys.stderr)
            return f"failed {cause}"

    def _run(self, request: Request, payload: bytes) -> str:
        match request:
            case Request.ADDRESS:
                return network.address(self._root) or ""
            case Request.KEEP_BACKUP:
                if not payload.startswith(b"\x1f\x8b"):
                    raise NotAllowed("that is no backup")
                backup_folder.add_backup(self._ours() / BACKUPS, payload)
            case Request.KEEP_CHECK:
                write_whole(self._ours() / CHECK_REPORT, _plain(payload))
            case Request.CONFIG_BAD:
                write_whole(self._ours() / CONFIG_REPORT, _plain(payload))
            case Request.CONFIG_GOOD:
                if (report := self._boot / OURS / CONFIG_REPORT).exists():
                    report.unlink()
                    sync_folder(report.parent)
            case Request.SCOREBOARD_ON:
                self._tell_systemd("--no-block", "start", SCOREBOARD)
            case Request.SCOREBOARD_OFF:
                self._tell_systemd("--no-block", "stop", SCOREBOARD)
            case Request.SCOREBOARD_STATE:
                return self._tell_systemd("show", "--value", "--property=ActiveState", SCOREBOARD)
            case Request.POWER_OFF:
                self._power_off()
            case _:
                assert_never(request)
        return ""

    def _ours(self) -> Path:
        if not (self._boot / CONFIG_TXT).exists():
            raise OSError(errno.ENOENT, "the boot partition is not mounted")
        make_folder(self._boot / OURS)
        return self._boot / OURS

    def _power_off(self) -> None:
        """The screen says when the plug may be pulled, so the shutdown is given a deadline."""
        os.sync()
        # The deadline comes first, since systemd may start nothing once it is shutting down.
        with suppress(NotAllowed):
            self._tell_systemd("start", DEADLINE)
        self._tell_systemd(
            "--no-block", "--job-mode=replace-irreversibly", "start", "poweroff.target"
        )

    def _tell_systemd(self, *arguments: str) -> str:
        command = [self._systemctl, *arguments]
        done = subprocess.run(command, capture_output=True, text=True, errors="replace", timeout=20)
        if done.returncode:
            raise NotAllowed(done.stderr.strip() or f"systemctl exited with {done.returncode}")
        return done.stdout.strip()


def _read(stream: BinaryIO) -> tuple[Request, bytes]:
    if not (line := _REQUEST.fullmatch(stream.readline(LONGEST_LINE))):
        raise NotAllowed("there is no such request")
    request, length = Request(line[1].decode()), int(line[2])
    if length > _PAYLOADS.get(request, 0):
        raise NotAllowed("the payload is too large")
    if len(payload := stream.read(length)) < length:
        raise NotAllowed("the payload was cut short")
    return request, payload


def _plain(report: bytes) -> bytes:
    """It will be printed in somebody's terminal."""
    text = report.decode(errors="replace")
    return "".join(c if c.isprintable() or c == "\n" else "?" for c in text).encode()


def main() -> None:
    if os.environ.get("LISTEN_PID") != str(os.getpid()):
        sys.exit("This is started by obolos-care.socket, and not by hand.")
    with socket.socket(fileno=_FIRST_SOCKET) as listener:
        listener.settimeout(_IDLE)
        RootHelper().serve(listener)


if __name__ == "__main__":
    main()
