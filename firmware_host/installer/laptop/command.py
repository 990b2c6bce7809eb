"""`python3 systemd/sd-card`, and its options."""

from __future__ import annotations

import argparse
import io
import re
import sys
from pathlib import Path

from installer.laptop import backups, card, given, load
from installer.layout import KEEP_VERSION, SUMS
from installer.machine import Stop, indented
from obolos.pi.partition import Partition
from obolos.pi.paths import OURS
from obolos.system.build import build_name
from obolos.system.text import LIMIT, decode


def main(arguments: list[str]) -> int:
    options = _parser().parse_args(arguments)
    if isinstance(sys.stdout, io.TextIOWrapper):  # a console on Windows may lack a letter
        sys.stdout.reconfigure(errors="replace", line_buffering=True)
    try:
        partition = card.recognise(options.boot_partition or card.find(card.mounted()))
        print(f"The card is {partition.folder}")
        reported = _print_reports(partition)
        backups.copy_new(partition, options.backups)
        if options.report:
            print(*([] if reported else ["It has no reports."]), *_waiting(partition), sep="\n")
            return 0
        card.check(partition)
        load.load(partition, _own_files(partition, options), options.processor)
    except Stop as error:
        print(f"Stopped: {error}", file=sys.stderr)
        return 1
    except OSError as error:
        print(
            f"Stopped: {error}. If that is on the card, see that its lock switch is off and that "
            "it is still in. Then run this again.",
            file=sys.stderr,
        )
        return 1
    except KeyboardInterrupt:
        print("Stopped. Run this again before you use the card.", file=sys.stderr)
        return 130
    print(
        "Done. Eject the card, put it in the Pi, and switch on.\n"
        "The table installs or updates itself in a few minutes, with no network.\n"
        "If it has not come up after ten minutes, bring the card back and run this with --report."
    )
    return 0


def _own_files(partition: Partition, options: argparse.Namespace) -> given.Files:
    files = given.Files()
    if options.readers:
        files |= given.usb_readers(options.config, partition)
    elif options.config:
        files |= given.config(options.config)
    if options.players:
        files |= given.players(options.players)
    if options.restore:
        files |= given.backup(options.restore, partition, options.backups, options.yes)
    update = options.update or options.readers  # an older version would take "usb" for a path
    if files and not update and given.keeps_version(partition):
        files[KEEP_VERSION] = b""
        print(
            "A table on this card keeps its own version: to change that too, add --update.\n"
            f"A card with no table gets OBOLOS {build_name()}."
        )
    else:
        print(f"Putting OBOLOS {build_name()} on it.")
    return files | given.still_waiting(partition, files)


def _print_reports(partition: Partition) -> bool:
    # macOS leaves a hidden ._NAME beside each file that it has opened.
    reports = sorted((partition.folder / OURS).glob("[!.]*.txt"))
    for report in filter(Path.is_file, reports):
        with report.open("rb") as file:
            text = re.sub(r"[\0-\x08\x0b-\x1f\x7f-\x9f]", "", decode(file.read(LIMIT)))
        print(f"\nThe table's report in {OURS}/{report.name}:\n{indented(text.splitlines())}\n")
    return bool(reports)


def _waiting(partition: Partition) -> list[str]:
    if not partition.has(SUMS):
        return []
    return ["An installation is waiting on it, which the Pi has not begun or not finished."]


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        prog="python3 systemd/sd-card",
        description="Makes a card with Raspberry Pi OS Lite (64-bit) install OBOLOS at its next "
        "boot, or update it. First it prints any reports that the table has left there, and "
        "copies its new backups to this computer.",
        allow_abbrev=False,
    )
    add = parser.add_argument
    add(
        "boot_partition",
        metavar="BOOT_PARTITION",
        nargs="?",
        type=Path,
        help="the card's drive, named bootfs (default: look for it)",
    )
    add("--report", action="store_true", help="change nothing on the card")
    add("--restore", metavar="FILE", type=Path, help="a backup for the table to restore")
    add("--config", metavar="FILE", type=Path, help="a config to take the place of the table's")
    add("--players", metavar="FILE", type=Path, help="a list of players to add, saved as Unicode")
    add("--update", action="store_true", help="with any of those three, install this version too")
    add("--readers", choices=["usb"], help="both readers are ready-made ones, on USB")
    add("--yes", action="store_true", help="restore even if the card has later games")
    add(
        "--backups",
        metavar="DIR",
        type=Path,
        default=Path.home() / "obolos-backups",
        help="where the card's backups are copied to (default: obolos-backups in your home folder)",
    )
    add("--processor", default="aarch64", help="for tests: a virtual machine's, such as x86_64")
    return parser
