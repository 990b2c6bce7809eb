"""Under-voltage. The kernel's alarm lasts only 2 seconds, so a note in /run remembers it.

A reboot clears the note, and nobody can change the supply without one.
"""

from __future__ import annotations

import re
from contextlib import suppress
from pathlib import Path

NOTE = "run/obolos/under-voltage"  # in the unit's RuntimeDirectory
LOOK_EVERY = 1.0  # seconds
IN_KERNEL_LOG = re.compile("Under-?voltage detected")
REMEDY = (
    "A weak supply makes readers flaky. Use Raspberry Pi's own supply for your model, with no "
    "extension, hub or switch in its lead."
)


class Supply:
    def __init__(self, root: Path = Path("/")) -> None:
        self._note = root / NOTE
        self._alarm = None
        for device in root.glob("sys/class/hwmon/hwmon*"):
            if _read(device / "name") == "rpi_volt":
                self._alarm = device / "in0_lcrit_alarm"

    @property
    def is_watched(self) -> bool:
        """False on a laptop."""
        return self._alarm is not None

    @property
    def is_low(self) -> bool:
        return self._alarm is not None and _read(self._alarm) == "1"

    @property
    def has_been_low(self) -> bool:
        return self._note.exists()

    def remember(self) -> None:
        with suppress(OSError):  # a table that is run by hand has no such folder
            self._note.touch()


def _read(file: Path) -> str:
    try:
        return file.read_text(errors="replace").strip()
    except OSError:
        return ""
