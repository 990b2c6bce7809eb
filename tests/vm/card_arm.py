"""`make test-card`: the first install on ARM64 Trixie, with the very wheels that a Pi gets.

This machine has a Pi 4's name and none of its parts, so the table comes up and waits for them.
"""

import re
import subprocess
import time
from contextlib import contextmanager

import pytest

from installer.job import SETTINGS_TAKE
from tests.support.flashed import NO_USER
from tests.support.waiting import until
from tests.vm.card_image import Card, fresh, trixie
from tests.vm.card_stand import PATIENCE
from tests.vm.host import call, need
from tests.vm.machine import BOOT
from tests.vm.stand import SETTLED

QEMU = ("qemu-system-aarch64", "-cpu", "cortex-a53", "-m", "512", "-nodefaults", "-nic", "none")
NEEDLESS = (
    *("ldconfig", "systemd-firstboot", "systemd-hwdb-update", "systemd-journal-catalog-update"),
    *("systemd-networkd", "systemd-networkd-wait-online", "systemd-update-done"),
)
FAILED = "FAILED: "
MODEL = "Raspberry Pi 4 Model B Rev 1.5"


@contextmanager
def booted(card, folder):
    system, tree = trixie(), folder / "board.dtb"
    call(*QEMU, "-display", "none", "-M", f"virt,dumpdtb={tree}")
    call("fdtput", "-t", "s", tree, "/", "model", MODEL)
    masks = " ".join(f"systemd.mask={unit}.service" for unit in NEEDLESS)
    arguments = f"{BOOT.replace('ttyS0', 'ttyAMA0')} {masks} {card.kernel_arguments}"
    options = ["-M", "virt", "-dtb", tree, "-display", "none", "-no-reboot", "-append", arguments]
    options += ["-kernel", system / "kernel", "-initrd", system / "initrd"]
    options += ["-drive", f"file={card.file},format=raw,if=virtio", "-serial", "chardev:console"]
    options += ["-chardev", f"file,id=console,path={folder}/console.log,append=on"]
    with subprocess.Popen([*QEMU, *options], stdin=subprocess.DEVNULL) as qemu:
        try:
            yield qemu
        finally:
            qemu.kill()


def seconds_between(log, *lines):
    began, ended = (re.search(rf"\[ *([\d.]+)\].*{line}", log)[1] for line in lines)
    print(f"\n{float(ended) - float(began):.0f} s from {lines[0]} to {lines[1]}")
    return float(ended) - float(began)


@pytest.mark.parametrize("user", [True, False], ids=["with a user", "with no user"])
def test_the_first_install_on_arm64_trixie_beside_cloud_init(user):
    need({"qemu-system-aarch64": "qemu-system-arm", "fdtput": "device-tree-compiler"})
    folder = fresh("arm" if user else "arm-no-user")
    card, console = Card(folder / "card.img"), folder / "console.log"
    card.flash(trixie(), "trixie", settings=True)
    if not user:
        with card.in_laptop() as bootfs:
            (bootfs / "user-data").write_text(NO_USER)
    card.sd_card()

    def log():
        time.sleep(1)  # the VM needs the CPU more
        return console.read_text(errors="replace") if console.exists() else ""

    with booted(card, folder) as qemu:
        until(lambda: FAILED in log() or qemu.poll() is not None, "a reboot", PATIENCE)
    assert "reboot: Restarting system" in log(), log()[-3000:]
    if not user:  # cloud-init's last stage never came, and the installer did not wait for it
        assert "modules:final" not in log() and "modules:config" in log()
        assert seconds_between(log(), "obolos.upkeep.imports", "copy the installer") < SETTINGS_TAKE
    assert "dtoverlay=uart3" in card.read("config.txt")
    assert card.kernel_arguments.endswith(
        "rootwait cfg80211.ieee80211_regdom=GR ds=nocloud;i=rpi-imager-1"
    )
    with booted(card, folder):
        until(lambda: SETTLED in log(), "the end of the trial", PATIENCE)
    report = card.sd_card("--report")
    print(report)
    assert "Installed OBOLOS" in report and MODEL in report
    root = f"{card.file}?offset={card.ROOT_AT}"
    assert call("debugfs", "-R", "cat /etc/hostname", root) == "styx\n"
    assert (call("debugfs", "-R", "cat /etc/imager-was-here", root) == "styx\n") == user
    assert "numpy" in call(
        "debugfs", "-R", "ls /opt/obolos/venv/lib/python3.13/site-packages", root
    )
