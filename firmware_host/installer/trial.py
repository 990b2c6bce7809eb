"""Seeing a change through: the new version comes up and stays up, or the old one is put back."""

from __future__ import annotations

from contextlib import suppress

from installer import reports, units
from installer.change import Change, ChangeStep
from installer.layout import REBOOT
from installer.machine import Machine, Stop, indented
from obolos.pi.paths import TABLE_UNIT

STAYS_UP = 30  # seconds; longer than the watchdog takes to end a table that hangs
MOST_TRIALS = 5  # one that takes the whole Pi down with it looks like a power cut
_LOOK = 5


def settle(machine: Machine) -> str:
    """Ends any change under way, and leaves the table running. Returns what failed, if anything."""
    if not (change := Change.find(machine)):
        return ""
    if change.stage is ChangeStep.TRIAL:
        if not (failure := _try(machine, change)):
            change.end(machine)
            return ""
        change.undo(machine, failure)
    else:
        change.undo(machine)
        failure = change.failure
    if failure:
        failure += f"\n{reports.WENT_BACK if change.updates else reports.STAYS}"
        reports.write(machine, f"{reports.FAILED} {failure}")
    change.end(machine)
    if not machine.has(REBOOT):
        units.start(machine)
    return failure


def _try(machine: Machine, change: Change) -> str:
    if change.trials >= MOST_TRIALS:
        return f"the Pi went down {MOST_TRIALS} times while the new version was starting."
    change.trials += 1
    change.save(machine)
    try:
        machine.run("systemctl", "restart", TABLE_UNIT)
    except Stop:
        if machine.ask("systemctl", "show", "--value", "-p", "SystemState").strip() == "stopping":
            raise  # the trial goes on at the next boot
        return f"the new version did not start.{_log(machine)}"
    units.start(machine)
    restarts = _show(machine, "NRestarts")
    for _ in range(STAYS_UP // _LOOK):
        machine.wait(_LOOK)
        # Being stopped, as by a player who switches the table off, is no failure.
        if _show(machine, "NRestarts") != restarts or _show(machine, "Result") != "success":
            return f"the new version started, and then stopped.{_log(machine)}"
    return ""


def _show(machine: Machine, name: str) -> str:
    return machine.ask("systemctl", "show", "--value", "-p", name, TABLE_UNIT).strip()


def _log(machine: Machine) -> str:
    """Warnings alone: the other lines tell of games."""
    with suppress(Stop):
        options = ("--boot", "--priority=warning", "--lines=30", "--output=cat", "--quiet")
        lines = machine.ask("journalctl", "--unit", TABLE_UNIT, *options).splitlines()
        return f" Its log ends:\n{indented(lines)}"
    return ""
