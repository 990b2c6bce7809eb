"""What a check found. A failure or a warning cannot be made without its remedy."""

from __future__ import annotations

import textwrap
from dataclasses import dataclass, replace
from enum import StrEnum

from obolos.model.seats import Seat
from obolos.model.upkeep import Ailment

INSTALL = "Run `sudo systemd/install` in the obolos folder, then reboot"
INSTALL_BY_CARD = "Switch off, put the card in a laptop and run systemd/sd-card"
NEW_CONFIG = (
    "To change the config, put the card in a laptop, edit obolos/config-in-use.toml, "
    "and give that to systemd/sd-card --config."
)
READERS = {Seat.NEAR: Ailment.NEAR_READER, Seat.FAR: Ailment.FAR_READER}
MARK, _SUBJECT = 6, 16  # the widths of the first two columns


class Severity(StrEnum):
    OK = "ok"
    SKIPPED = "--"
    WARNING = "warn"  # the table plays, but worse, or the check could not be finished
    FAILED = "FAIL"


@dataclass(frozen=True)
class Finding:
    verdict: Severity
    subject: str
    text: str
    remedy: str = ""
    ailment: Ailment = Ailment.SET_UP  # what the table's screen says of a failure or a warning

    def told_as(self, ailment: Ailment) -> Finding:
        return replace(self, ailment=ailment)

    def lines(self, width: int) -> list[str]:
        indent = MARK + _SUBJECT
        room = max(width - indent - 1, 40)
        first, *rest = [
            line
            for text in (self.text, self.remedy and f"> {self.remedy}")
            for line in textwrap.wrap(text, room, break_long_words=False, break_on_hyphens=False)
        ]
        head = self.verdict.ljust(MARK) + self.subject.ljust(_SUBJECT)
        return [head + first, *(" " * indent + line for line in rest)]


def ok(subject: str, text: str) -> Finding:
    return Finding(Severity.OK, subject, text)


def skipped(subject: str, why: str, remedy: str = "") -> Finding:
    return Finding(Severity.SKIPPED, subject, f"not checked: {why}", remedy)


def warning(subject: str, text: str, remedy: str) -> Finding:
    return Finding(Severity.WARNING, subject, text, remedy)


def failed(subject: str, text: str, remedy: str) -> Finding:
    return Finding(Severity.FAILED, subject, text, remedy)
