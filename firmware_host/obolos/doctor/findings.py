"""What a check found. A failure or a warning cannot be made without its remedy."""

from __future__ import annotations

from dataclasses import dataclass
from enum import StrEnum

INSTALL = "Run `sudo systemd/install` in the obolos folder, then reboot"


class Verdict(StrEnum):
    OK = "ok"
    SKIPPED = "--"
    WARNING = "warn"  # the table plays, but worse, or the check could not be finished
    FAILED = "FAIL"


@dataclass(frozen=True)
class Finding:
    verdict: Verdict
    subject: str
    text: str
    remedy: str = ""


def ok(subject: str, text: str) -> Finding:
    return Finding(Verdict.OK, subject, text)


def skipped(subject: str, why: str, remedy: str = "") -> Finding:
    return Finding(Verdict.SKIPPED, subject, f"not checked: {why}", remedy)


def warning(subject: str, text: str, remedy: str) -> Finding:
    return Finding(Verdict.WARNING, subject, text, remedy)


def failed(subject: str, text: str, remedy: str) -> Finding:
    return Finding(Verdict.FAILED, subject, text, remedy)
