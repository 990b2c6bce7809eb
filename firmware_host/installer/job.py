"""The Pi's side of `systemd/sd-card`: doing what it left on the boot partition, once.

All that is written to that partition is written before the table starts, or after it has failed.
"""

from __future__ import annotations

import re
from contextlib import closing, suppress

from installer import checks, hook, reports, steps, units
from installer.change import LAST_TICKET, Change, tell_of_going_back
from installer.layout import (
    BACKUP_TO_RESTORE,
    JOB,
    NEW_CONFIG,
    NEW_VENV,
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
from obolos.system.build import build_name

FAILURE_SHOWS = 600  # seconds; a still picture would burn in
SETTINGS_TAKE = 600  # at most


def do(machine: Machine) -> None:
    ticket = machine.read(f"{MOUNT}/{TICKET}")
    change = Change.find(machine)
    if ticket == machine.read(LAST_TICKET):  # it could not be cleared away
        _clear(machine)
        return
    if change and ticket == change.ticket:  # the power went just as it was done
        _succeed(machine, change.updates, change.notes)
        return
    updating = change.updates if change else machine.has(f"{VENV}/bin/obolos")
    with closing(
        ProgressScreen(machine, InstallNews.UPDATING if updating else InstallNews.INSTALLING)
    ) as panel:
        try:
            outcome = _install(machine, ticket, panel)
        except (Stop, OSError) as error:
            _fail(machine, error, ticket, updating)
            panel.show(InstallNews.INSTALL_FAILED, 0 if updating else FAILURE_SHOWS)
        else:
            _succeed(machine, updating, outcome.notes)
            panel.show(InstallNews.RESTARTING, 3 if outcome.reboot else 0)
            return
    machine.remove(NEW_VENV)
    if not Change.find(machine):
        units.start(machine)


def _succeed(machine: Machine, updating: bool, notes: list[str]) -> None:
    done = f"{'Updated to' if updating else 'Installed'} OBOLOS {build_name()}."
    _finish(machine, "\n".join([done, *notes]))


def _fail(machine: Machine, error: Exception, ticket: str, updating: bool) -> None:
    _finish(machine, f"FAILED: {error}\n{reports.WENT_BACK if updating else reports.STAYS}")
    machine.remove(REBOOT)
    with suppress(OSError):
        machine.write(LAST_TICKET, ticket)
        if updating:
            tell_of_going_back(machine)


def _finish(machine: Machine, report: str) -> None:
    reports.write(machine, report)
    _clear(machine)


def _install(machine: Machine, ticket: str, panel: ProgressScreen) -> steps.Installed:
    partition = machine.partition()
    hook.disarm(partition)
    for name, text in partition.edits.items():
        machine.write(f"{MOUNT}/{name}", text, "the next boot is an ordinary one")
    model, board = checks.pi(machine, None)
    given = (f"{MOUNT}/{name}" for name in (NEW_CONFIG, BACKUP_TO_RESTORE))
    config, backup = (name if machine.has(name) else None for name in given)
    wanted = steps.Wanted(model, board, machine.path(f"{MOUNT}/{WHEELS}"), config, backup, ticket)
    steps.prepare(machine, wanted, panel)
    _wait_for_imagers_settings(machine)
    return steps.install(machine, wanted, _first_user(machine), panel)


def _wait_for_imagers_settings(machine: Machine) -> None:
    """cloud-init names the user and may edit the boot files, and does each thing only once."""
    settings = re.search(r"^\w", machine.read(f"{MOUNT}/user-data"), re.MULTILINE)
    if settings and machine.has("/run/cloud-init/enabled"):
        for _ in range(SETTINGS_TAKE // 2):
            if machine.has("/run/cloud-init/result.json"):
                return
            machine.wait(2)


def _first_user(machine: Machine) -> str | None:
    found = re.search(r"^([^:\n]+):[^:]*:1000:", machine.read("/etc/passwd"), re.MULTILINE)
    return found[1] if found else None


def _clear(machine: Machine) -> None:
    with suppress(OSError):
        machine.remove(f"{MOUNT}/{SUMS}")
        machine.sync()
        machine.remove(f"{MOUNT}/{JOB}")
    machine.sync()
