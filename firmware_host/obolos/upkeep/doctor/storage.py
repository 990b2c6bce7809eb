"""Whether games that are saved in the data folder will be there after a reboot."""

from __future__ import annotations

import os
import shutil
from dataclasses import replace
from pathlib import Path

from obolos.model.upkeep import Ailment
from obolos.upkeep.doctor.findings import Finding, failed, ok, warning
from obolos.upkeep.doctor.host import Host

SUBJECT = "data folder"
LITTLE_ROOM = 20_000_000
NEW_CARD = (
    "Switch off, which backs up, and copy obolos/backups to a laptop. Flash a new card, "
    "and give the newest backup to systemd/sd-card --restore."
)


def data_folder(host: Host, data: Path) -> Finding:
    finding = _judged(host, data)
    # Without a shell nothing on the root partition can be mended, but it can be left behind.
    return replace(finding, remedy=finding.remedy and host.remedy(finding.remedy, NEW_CARD))


def _judged(host: Host, data: Path) -> Finding:
    data = Path(os.path.realpath(data))
    mount = host.mount_of(data)
    kind = mount.kind if mount else None
    if kind == "overlay" and host.is_pi:
        return failed(
            SUBJECT,
            f"{data} is under the read-only overlay, so a reboot forgets every game and tag",
            "Turn the overlay off in `sudo raspi-config` (Performance Options), or mount a "
            f"writable partition at {data} and keep it out of the overlay.",
        ).told_as(Ailment.DISK_FORGETS)
    if kind in ("tmpfs", "ramfs"):
        text = f"{data} is in RAM ({kind}), so a reboot forgets every game and tag"
        return failed(SUBJECT, text, "Give --data a folder on the SD card.").told_as(
            Ailment.DISK_FORGETS
        )
    if mount and "ro" in mount.options:
        return failed(
            SUBJECT,
            f"{data} is on {mount.point}, which is mounted read-only",
            f"Run `sudo mount -o remount,rw {mount.point}`. If nobody made it so, the card may be "
            "failing: copy the folder to a new one.",
        ).told_as(Ailment.DISK_UNWRITABLE)

    there = next(path for path in (data, *data.parents) if host.has(path))
    if not (host.path(there).is_dir() and os.access(host.path(there), os.W_OK | os.X_OK)):
        return failed(
            SUBJECT,
            f"{host.user} cannot write in {there}",
            "Join the group that owns it (obolos, on a table) and log in again, or give --data "
            "another folder.",
        ).told_as(Ailment.DISK_UNWRITABLE)
    if (free := shutil.disk_usage(host.path(there)).free) < LITTLE_ROOM:
        report = warning if free else failed
        text = f"{data} has {free // 1000} kB free"
        return report(SUBJECT, text, "Make room: `sudo apt-get clean` is a start.").told_as(
            Ailment.DISK_FULL
        )
    if data.is_relative_to("/tmp"):
        return warning(
            SUBJECT, f"{data} may be emptied at boot", "Give --data another folder."
        ).told_as(Ailment.DISK_FORGETS)
    if kind in (None, "overlay"):
        text = f"cannot tell whether {data} survives a reboot"
        return warning(SUBJECT, text, "Make sure that it is on a real disk.").told_as(
            Ailment.DISK_FORGETS
        )
    made = "" if there == data else "; it is made at the first start"
    return ok(SUBJECT, f"{data} is on {kind}, and survives a reboot{made}")
