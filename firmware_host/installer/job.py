"""The Pi's side of `systemd/sd-card`: doing what it left on the boot partition, once.

All that is written to that partition is written before the table starts, or after it has failed.
"""

from __future__ import annotations

import json
import re
from contextlib import closing, suppress

from installer import checks, hook, reports, steps, stored, units
from installer.change import LAST_TICKET, Change, leave_word
from installer.layout import (
    BACKUP_NUMBER,
    BACKUP_TO_RESTORE,
    JOB,
    KEEP_VERSION,
    NEW_CONFIG,
    NEW_VENV,
    PLAYERS,
    REBOOT,
    SUMS,
    TICKET,
    VENV,
    WHEELS,
)
from installer.machine import Machine, Stop
from installer.panel import ProgressScreen
from obolos.model.installing import InstallNews
from obolos.pi.partition import MOUNT
from obolos.pi.paths import TABLE_UNIT, UNITS, WENT_BACK
from obolos.system.build import build_name

FAILURE_SHOWS = 600  # seconds; a still picture would burn in
SETTINGS_TAKE = 600  # at most


def do(machine: Machine) -> None:
    ticket = machine.read(f"{MOUNT}/{TICKET}")
    change = Change.find(machine)
    if ticket == machine.read(LAST_TICKET):  # it could not be cleared away
        _clear(machine)
        return
    updating = change.updates if change else machine.has(f"{VENV}/bin/obolos")
    keeping = updating and machine.has(f"{MOUNT}/{KEEP_VERSION}") and _has_a_table(machine)
    done = _done(updating, keeping)
    if change and ticket == change.ticket:  # the power went just as it was done
        _succeed(machine, done, change.notes)
        return
    news = InstallNews.UPDATING if updating else InstallNews.INSTALLING
    with closing(ProgressScreen(machine, news)) as panel:
        try:
            outcome = _install(machine, ticket, keeping, panel)
        except (Stop, OSError) as error:
            _fail(machine, error, ticket, updating)
            panel.show(InstallNews.INSTALL_FAILED, 0 if updating else FAILURE_SHOWS)
        else:
            _succeed(machine, done, outcome.notes)
            panel.show(InstallNews.RESTARTING, 3 if outcome.reboot else 0)
            return
    machine.remove(NEW_VENV)
    if not Change.find(machine):
        units.start(machine)


def _has_a_table(machine: Machine) -> bool:
    """A first installation that failed may have left a program with no unit."""
    return machine.has(f"{UNITS}/{TABLE_UNIT}")


def _done(updating: bool, keeping: bool) -> str:
    if keeping:
        return "The table kept its own version of OBOLOS."
    return f"{'Updated to' if updating else 'Installed'} OBOLOS {build_name()}."


def _succeed(machine: Machine, done: str, notes: list[str]) -> None:
    """A backup, config or list that was not taken heads the report."""
    lines = sorted([done, *notes], key=lambda line: not line.startswith(reports.FAILED))
    _finish(machine, "\n".join(lines))


def _fail(machine: Machine, error: Exception, ticket: str, updating: bool) -> None:
    outcome = reports.WENT_BACK if updating else reports.STAYS
    _finish(machine, f"{reports.FAILED} {error}\n{outcome}")
    machine.remove(REBOOT)
    with suppress(OSError):
        machine.write(LAST_TICKET, ticket)
        if updating:
            leave_word(machine, WENT_BACK)


def _finish(machine: Machine, report: str) -> None:
    reports.write(machine, report)
    _clear(machine)


def _install(
    machine: Machine, ticket: str, keeping: bool, panel: ProgressScreen
) -> steps.Installed:
    partition = machine.partition()
    hook.disarm(partition)
    for name, text in partition.edits.items():
        machine.write(f"{MOUNT}/{name}", text, "the next boot is an ordinary one")
    model, board = checks.pi(machine, None)
    given = (f"{MOUNT}/{name}" for name in (NEW_CONFIG, BACKUP_TO_RESTORE, PLAYERS))
    config, backup, players = (name if machine.has(name) else None for name in given)
    number = int(machine.read(f"{MOUNT}/{BACKUP_NUMBER}") or 1)
    restore = stored.Restore(backup, number) if backup else None
    wheels = machine.path(f"{MOUNT}/{WHEELS}")
    wanted = steps.Wanted(model, board, wheels, config, restore, players, keeping, ticket)
    steps.prepare(machine, wanted, panel)
    _wait_for_imagers_settings(machine)
    return steps.install(machine, wanted, _first_user(machine), panel)


def _wait_for_imagers_settings(machine: Machine) -> None:
    """cloud-init names the user and may edit the boot files, and does each thing only once."""
    settings = re.search(r"^\w", machine.read(f"{MOUNT}/user-data"), re.MULTILINE)
    if settings and machine.has("/run/cloud-init/enabled"):
        for _ in range(SETTINGS_TAKE // 2):
            if _settings_are_taken(machine):
                return
            machine.wait(2)


def _settings_are_taken(machine: Machine) -> bool:
    """With no user among them, cloud-init's last stage waits for ever. They are taken before it."""
    with suppress(ValueError, LookupError, TypeError):  # it has not got so far
        status = json.loads(machine.read("/run/cloud-init/status.json"))
        if status["v1"]["modules-config"]["finished"]:
            return True
    return machine.has("/run/cloud-init/result.json")


def _first_user(machine: Machine) -> str | None:
    found = re.search(r"^([^:\n]+):[^:]*:1000:", machine.read("/etc/passwd"), re.MULTILINE)
    return found[1] if found else None


def _clear(machine: Machine) -> None:
    with suppress(OSError):
        machine.remove(f"{MOUNT}/{SUMS}")
        machine.sync()
        machine.remove(f"{MOUNT}/{JOB}")
    machine.sync()
