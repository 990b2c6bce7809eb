"""The installer's report on the boot partition, which `systemd/sd-card` prints."""

from __future__ import annotations

from contextlib import suppress

from installer import source
from installer.layout import CONFIG, CONFIG_COPY, REPORT
from installer.machine import Machine, indented
from obolos.config import MODEL_FILE, read_model
from obolos.pi.partition import MOUNT

WENT_BACK = "The table went back to the version before, with its games and tags as they were."
STAYS = "There is no earlier version to go back to. Mend the cause, and install again."


def write(machine: Machine, outcome: str) -> None:
    """With the config now in use. It has no date: a Pi with no network does not know it."""
    board = read_model(machine.path(str(MODEL_FILE))) or "a machine that is no Raspberry Pi"
    lines = [outcome, "", f"The installer was that of OBOLOS {source.version()}, on {board}."]
    if outcome.startswith("FAILED") and machine.told:
        lines += ["Its last steps:", indented(machine.told[-12:])]
    with suppress(OSError):  # a full or read-only boot partition is no reason to have no table
        machine.write(f"{MOUNT}/{REPORT}", "\n".join(lines) + "\n")
        if machine.has(CONFIG):
            machine.write(f"{MOUNT}/{CONFIG_COPY}", machine.read(CONFIG), "a copy to edit")
