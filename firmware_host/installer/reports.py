"""The installer's report on the boot partition, which `systemd/sd-card` prints."""

from __future__ import annotations

from contextlib import suppress

from installer.layout import CONFIG_COPY, REPORT
from installer.machine import Machine, Stop, indented
from obolos.pi import power
from obolos.pi.boards import pi_name
from obolos.pi.partition import MOUNT
from obolos.pi.paths import CONFIG
from obolos.system.build import build_name

FAILED = "FAILED:"  # it begins the report of anything that was asked for and not done
WENT_BACK = "The table went back to the version before, with its games and tags as they were."
STAYS = "There is no earlier version to go back to. Mend the cause, and install again."


def write(machine: Machine, outcome: str) -> None:
    """Also copies the config now in use. The report has no date, which most Pis do not know."""
    board = pi_name(machine.root) or "a machine that is no Raspberry Pi"
    lines = [outcome, "", f"The installer was that of OBOLOS {build_name()}, on {board}."]
    if _supply_has_dipped(machine):
        lines.append(f"The Pi has reported under-voltage. {power.REMEDY}")
    if outcome.startswith(FAILED) and machine.told:
        lines += ["Its last steps:", indented(machine.told[-12:])]
    with suppress(OSError):  # a full or read-only boot partition is no reason to have no table
        machine.write(f"{MOUNT}/{REPORT}", "\n".join(lines) + "\n")
        if machine.has(CONFIG):
            machine.write(f"{MOUNT}/{CONFIG_COPY}", machine.read(CONFIG), "a copy to edit")


def _supply_has_dipped(machine: Machine) -> bool:
    with suppress(Stop):
        log = machine.ask("journalctl", "--dmesg", "--priority=crit", "--output=cat", "--quiet")
        return bool(power.IN_KERNEL_LOG.search(log))
    return False
