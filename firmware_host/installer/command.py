"""`sudo systemd/install`, and its options."""

from __future__ import annotations

import argparse
import os
import sys
from pathlib import Path

from installer import checks, job, steps, trial, units
from installer.change import Change
from installer.layout import REPORT
from installer.machine import Machine, Stop
from installer.panel import ProgressScreen
from obolos.pi.models import MODELS
from obolos.pi.partition import MOUNT
from obolos.pi.paths import TABLE_UNIT


def main(arguments: list[str], kind: type[Machine] = Machine) -> int:
    options = _parser().parse_args(arguments)
    machine = kind(options.root.resolve(), options.dry_run)
    os.umask(0o022)  # the service's user must be able to read what root writes
    notes = []
    try:
        if machine.live and not machine.dry_run and os.geteuid() != 0:
            raise Stop("This changes the system: run it with sudo, or look first with --dry-run.")
        if options.from_card:
            job.do(machine)
        elif options.settle:
            notes = [trial.settle(machine)]
        elif options.uninstall:
            checks.root_lasts(machine)
            print("Removing OBOLOS")
            notes = steps.uninstall(machine)
        else:
            notes = _install(machine, options)
    except (Stop, OSError) as error:
        print(f"Stopped: {error}", file=sys.stderr)
        return 1
    except KeyboardInterrupt:
        print("Stopped. Run the installer again to carry on.", file=sys.stderr)
        return 130
    print("Nothing was changed. After a real run:" if machine.dry_run else "Done.")
    print(*notes, sep="\n")
    return 0


def _install(machine: Machine, options: argparse.Namespace) -> list[str]:
    wanted = steps.Wanted(*checks.pi(machine, options.model), options.wheels)
    owner = checks.owner(machine, options.owner)
    print(f"Installing OBOLOS on a {wanted.model.title}. The first time takes some minutes.")
    panel = ProgressScreen(machine, None)  # the old version still has the screen
    steps.prepare(machine, wanted, panel)
    try:
        notes, reboot = steps.install(machine, wanted, owner, panel)
    except (Exception, KeyboardInterrupt):
        units.start(machine)
        raise
    machine.remove(f"{MOUNT}/{REPORT}")  # it speaks of an earlier installation
    if owner is None:
        notes.append("To read the games without sudo, run the installer again with --owner USER.")
    if reboot:  # until then, Gold's port may still be Bluetooth's
        return [*notes, "Reboot to finish: sudo reboot. Then check the parts: obolos doctor"]
    if not Change.find(machine):  # a rehearsal has no version to try
        machine.run("systemctl", "restart", TABLE_UNIT)
    elif failure := trial.settle(machine):
        raise Stop(failure)
    return [*notes, "No reboot is needed. To check the parts: obolos doctor"]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="sudo systemd/install",
        description="Makes this Raspberry Pi boot into OBOLOS. Run it again to upgrade.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add("--dry-run", action="store_true", help="say what would change, and change nothing")
    add("--uninstall", action="store_true", help="undo it all, but keep the games and tags")
    add("--model", choices=list(MODELS), help="take the machine for this model")
    add("--owner", metavar="USER", help="who may read the games (default: whoever ran sudo)")
    add(
        "--wheels",
        metavar="DIR",
        type=Path,
        help="use no network: DIR is a copy of obolos/next-boot/wheels, from sd-card",
    )
    for name in ("--from-card", "--settle"):  # for systemd/card/at-boot
        add(name, action="store_true", help=argparse.SUPPRESS)
    add(
        "--root",
        metavar="DIR",
        type=Path,
        default=Path("/"),
        help="for tests: change the files under DIR, and skip apt, pip and starting the service",
    )
    return parser
