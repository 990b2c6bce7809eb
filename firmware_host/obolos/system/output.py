"""Standard output, for when it leads to a full disk or a failing card."""

from __future__ import annotations

import io
import sys
from typing import Any

import click


class _Output(io.FileIO):
    _failed = False

    def write(self, data: Any) -> int:
        if self._failed:  # Python flushes once more as it exits
            return len(data)
        try:
            return super().write(data)
        except OSError as error:
            self._failed = True
            if isinstance(error, BrokenPipeError):  # `| head` has seen enough: click exits quietly
                raise
            cause = str(error.strerror).lower()
            raise click.ClickException(f"cannot write to standard output: {cause}") from error


def guard_output() -> None:
    """From now on, a failed write ends a command with a message, whoever wrote."""
    old = sys.__stdout__
    if old is not None and old.errors == "strict":  # a name may be beyond an old encoding
        old.reconfigure(errors="backslashreplace")
    if old is not None and sys.stdout is old and not old.isatty():
        old.flush()
        raw = _Output(old.fileno(), "w", closefd=False)
        sys.stdout = io.TextIOWrapper(
            io.BufferedWriter(raw), old.encoding, old.errors, line_buffering=True
        )
