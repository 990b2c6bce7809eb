"""Finding a flashed card's boot partition, and being sure that it is one."""

from __future__ import annotations

import re
import sys
from collections.abc import Iterable
from pathlib import Path
from string import ascii_uppercase

from installer.checks import FLASH
from installer.machine import Stop
from obolos.pi import cmdline
from obolos.pi.config_txt import CONFIG_TXT, ConfigTxt
from obolos.pi.partition import Partition

_FIRST_BOOKWORM = "2023-10"
# Bullseye's images went on into 2024, but never had an initramfs or the files for a Pi 5.
_SINCE_BOOKWORM = ("initramfs*", "kernel_2712.img", "bcm2712*.dtb")


def mounted() -> list[Path]:
    if sys.platform == "win32":
        return [Path(f"{letter}:/") for letter in ascii_uppercase[2:]]
    if sys.platform == "darwin":
        return sorted(Path("/Volumes").iterdir())
    return removable(Partition(Path("/proc")).read("mounts"))


def removable(mounts: str) -> list[Path]:
    """Given /proc/mounts. On a Pi, /boot/firmware is its own card and not the one meant."""
    rows = (line.split() for line in mounts.splitlines())
    folders = (row[1] for row in rows if row[2] in ("vfat", "msdos", "drvfs", "9p"))
    unescaped = (re.sub(r"\\([0-7]{3})", lambda code: chr(int(code[1], 8)), f) for f in folders)
    return [folder for folder in map(Path, unescaped) if not folder.is_relative_to("/boot")]


def find(folders: Iterable[Path]) -> Path:
    found = [folder for folder in folders if _is_raspberry_pi_os(Partition(folder))]
    if not found:
        raise Stop(
            "No card with Raspberry Pi OS was found. Imager ejects a card when it has finished: "
            "take it out and put it in again. If a drive named bootfs is showing, add its path "
            "to the command. Nothing was changed."
        )
    if len(found) > 1:
        raise Stop(
            f"There are {len(found)} cards: {' and '.join(map(str, found))}. Add the path of the "
            "one that you mean to the command. Nothing was changed."
        )
    return found[0]


def recognise(folder: Path) -> Partition:
    if not folder.is_dir():
        raise Stop(f"There is no folder {folder}. Name the card's drive, bootfs.")
    if not _is_raspberry_pi_os(partition := Partition(folder)):
        raise Stop(
            f"{folder} is not the boot partition of Raspberry Pi OS, which is named bootfs and "
            "has config.txt, cmdline.txt and issue.txt. Nothing was changed."
        )
    return partition


def check(partition: Partition) -> None:
    """Refuses here what the Pi would refuse later, as far as this partition shows it."""
    # A 32-bit card has the 64-bit kernel too.
    if partition.has("kernel7*.img") or partition.has("kernel.img"):
        raise Stop(f"This card has the 32-bit system, and the table needs 64 bits. {FLASH}")
    made = re.search(r"\d{4}-\d\d", partition.read("issue.txt"))
    if made and made[0] < _FIRST_BOOKWORM:
        raise Stop(f"This card's system is from {made[0]}, before Bookworm. {FLASH}")
    names = list(filter(partition.has, ConfigTxt(partition, None).cmdline_files)) or ["cmdline.txt"]
    for name in (CONFIG_TXT, *names):
        if "\0" in partition.read(name):
            raise Stop(f"{name} is not plain text. Save it as UTF-8 or ANSI. Nothing was changed.")
    asks_for_initramfs = ConfigTxt(partition, None).possible("auto_initramfs")
    if not (asks_for_initramfs or any(map(partition.has, _SINCE_BOOKWORM))):
        raise Stop(f"This card's system is Bullseye or older, before Bookworm. {FLASH}")
    for name in names:
        if not any(word.startswith("root=") for word in cmdline.words(partition.read(name))):
            raise Stop(f"The first line of {name} has no root=, so the card cannot boot. {FLASH}")


def _is_raspberry_pi_os(partition: Partition) -> bool:
    return partition.has(CONFIG_TXT) and "Raspberry Pi" in partition.read("issue.txt")
