"""All that the service may ask of the root unit, and how it asks.

A connection carries one request: its name and its payload's length on a line, then the payload. The
answer is one line, `done` or `failed`, and perhaps some words.
"""

from __future__ import annotations

import os
from enum import StrEnum

from obolos.rules import ObolosError
from obolos.system.sockets import local_socket

LONGEST_LINE = 300  # bytes
_PATIENCE = 45  # seconds: a small Pi starts the unit, and writes to a slow card


class Request(StrEnum):
    ADDRESS = "address"  # answered by the address on the network, if there is one
    KEEP_BACKUP = "keep-backup"
    KEEP_CHECK = "keep-check"
    CONFIG_BAD = "config-bad"
    CONFIG_GOOD = "config-good"
    SCOREBOARD_ON = "scoreboard-on"
    SCOREBOARD_OFF = "scoreboard-off"
    SCOREBOARD_STATE = "scoreboard-state"  # answered by systemd's word, such as "active"
    POWER_OFF = "power-off"


class RequestFailed(ObolosError):
    """The root unit could not be reached, or could not do it."""


class RootUnit:
    def __init__(self, path: str) -> None:
        self._path = path

    @classmethod
    def of_this_process(cls) -> RootUnit | None:
        """Only the installed service has one: no table that is run by hand, and no emulator."""
        path = os.environ.get("OBOLOS_CARE_SOCKET")
        started_by_systemd = os.environ.get("SYSTEMD_EXEC_PID") == str(os.getpid())
        return cls(path) if path and started_by_systemd else None

    def ask(self, request: Request, payload: bytes = b"") -> str:
        try:
            with local_socket() as connection, connection.makefile("rb") as answers:
                connection.settimeout(_PATIENCE)
                connection.connect(self._path)
                connection.sendall(f"{request} {len(payload)}\n".encode() + payload)
                answer = answers.readline(LONGEST_LINE).decode(errors="replace")
        except OSError as error:
            cause = str(error.strerror or error).lower()
            raise RequestFailed(f"obolos-care does not answer ({cause})") from error
        outcome, _, words = answer.strip().partition(" ")
        if outcome != "done":
            raise RequestFailed(words or "obolos-care gave no answer")
        return words
