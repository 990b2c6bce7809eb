"""A folder that looks like a fresh Raspberry Pi OS, and a stand-in for its firmware."""

import io
import os
import re
import shutil
import subprocess
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path

import pytest

from installer import command

CHECKOUT = Path(__file__).parents[2]
BOARDS = {
    "pi3": "Raspberry Pi 3 Model B Plus Rev 1.3",
    "pi4": "Raspberry Pi 4 Model B Rev 1.5",
    "pi5": "Raspberry Pi 5 Model B Rev 1.0",
    "zero2w": "Raspberry Pi Zero 2 W Rev 1.0",
}
CONFIG_TXT = "/boot/firmware/config.txt"
CMDLINE_TXT = "/boot/firmware/cmdline.txt"
CMDLINE = "console=serial0,115200 console=tty1 root=PARTUUID=0a1b2c3d-02 rootwait\n"
RULES = "/etc/udev/rules.d/70-obolos.rules"
HCIUART = "/etc/systemd/system/dev-serial1.device.wants/hciuart.service"
OVERLAYS = {
    "pi3": {"disable-bt"},
    "pi4": {"disable-bt", "uart3"},
    "pi5": {"uart0-pi5", "uart2-pi5"},
    "zero2w": {"disable-bt"},
}
STOCK = {
    **{f"/boot/firmware/overlays/{name}.dtbo": "" for names in OVERLAYS.values() for name in names},
    "/usr/bin/dpkg": "\x7fELF\x02",
    # It ends inside a section for another model, as a hand-edited one may.
    CONFIG_TXT: "#dtparam=i2c_arm=on\ndtoverlay=vc4-kms-v3d\n\n[cm4]\notg_mode=1\n",
    CMDLINE_TXT: CMDLINE,
    "/etc/os-release": "ID=debian\nVERSION_CODENAME=bookworm\n",
    "/etc/passwd": "root:x:0:0::/root:/bin/sh\nmaker:x:1000:1000::/home/maker:/bin/sh\n",
    "/etc/group": "root:x:0:\ndialout:x:20:maker\ngpio:x:993:\nmaker:x:1000:\n",
    # Left to make these, systemd-sysusers would make them readable by root alone.
    "/etc/shadow": "root:*:1::::::\nmaker:*:1::::::\n",
    "/etc/gshadow": "root:*::\ndialout:*::maker\ngpio:!::\nmaker:!::\n",
    "/proc/mounts": "/dev/mmcblk0p2 / ext4 rw,noatime 0 0\ntmpfs /run tmpfs rw 0 0\n",
    "/usr/lib/python3.11/ensurepip/__init__.py": "",
    "/usr/lib/systemd/system/hciuart.service": "[Install]\nWantedBy=dev-serial1.device\n",
}

needs_systemd = pytest.mark.needs("systemctl", "systemd-analyze", "systemd-sysusers")


class FakePi:
    def __init__(self, root, model):
        self.root, self.model = root, model
        for name, text in STOCK.items():
            self.write(name, text)
        self.link(HCIUART, "/usr/lib/systemd/system/hciuart.service")
        self.write("/proc/device-tree/model", BOARDS[model] + "\0")
        self.reboot()

    def path(self, name):
        return self.root / name.lstrip("/")

    def has(self, name):
        return os.path.lexists(self.path(name))

    def read(self, name):
        return self.path(name).read_bytes().decode()

    def write(self, name, content):
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).write_bytes(content.encode() if isinstance(content, str) else content)

    def append(self, name, text):
        self.write(name, self.read(name) + text)

    def link(self, name, target):
        self.path(name).parent.mkdir(parents=True, exist_ok=True)
        self.path(name).symlink_to(target)

    def files(self):
        """Every file's bytes, and every link's target."""
        found, folders = {}, [self.root]
        while folders:
            for entry in os.scandir(folders.pop()):
                name = entry.path.removeprefix(str(self.root))
                if entry.is_symlink():
                    found[name] = Path(entry).readlink()
                elif entry.is_dir():
                    folders.append(entry)
                else:
                    found[name] = Path(entry).read_bytes()
        return found

    def groups_of(self, user):
        rows = (line.split(":") for line in self.read("/etc/group").splitlines())
        return {row[0] for row in rows if user in row[3].split(",")}

    def installer(self, *options):
        """In this process. One test runs the launcher, which takes ten times as long."""
        words = ["--root", str(self.root), "--owner", "maker", *options]
        umask = os.umask(0o022)
        with redirect_stdout(io.StringIO()) as out, redirect_stderr(io.StringIO()) as errors:
            status = command.main(words)
        os.umask(umask)
        return subprocess.CompletedProcess(words, status, out.getvalue(), errors.getvalue())

    def install(self, *options):
        done = self.installer(*options)
        assert done.returncode == 0, done.stderr
        return done.stdout

    def boot_lines(self):
        """The lines of config.txt that this model's firmware obeys."""
        lines, obeyed = [], True
        for line in self.read(CONFIG_TXT).splitlines():
            if line.startswith("["):
                obeyed = line in ("[all]", f"[{self.model}]")
            elif obeyed and not line.startswith("#"):
                lines.append(line)
        return lines

    def reboot(self):
        """Make the devices that the boot files ask for, as the overlays' README describes."""
        for folder in ("/dev", "/run", "/sys"):
            shutil.rmtree(self.path(folder), ignore_errors=True)
        lines = self.boot_lines()
        if self.model == "pi5":
            first = "ttyAMA10"
            uarts = re.findall(r"dtoverlay=uart(\d)-pi5", " ".join(lines))
        else:
            first = "ttyAMA0" if "dtoverlay=disable-bt" in lines else "ttyS0"
            extra = re.findall(r"dtoverlay=uart([2-5])\b", " ".join(lines))
            uarts = ["0", *(extra if self.model == "pi4" else [])]
        for port in (first, *(f"ttyAMA{number}" for number in uarts)):
            self.write(f"/dev/{port}", "")
        self.link("/dev/serial0", first)
        self.write("/proc/cmdline", self.read(CMDLINE_TXT).replace("serial0", first))
        if self.model in ("pi3", "zero2w"):
            self.write("/dev/ttyUSB0", "")
            rules = self.read(RULES) if self.has(RULES) else ""
            latency = re.findall(r'"ftdi_sio".*latency_timer}="(\d+)"', rules) or ["16"]
            self.write("/sys/bus/usb-serial/devices/ttyUSB0/latency_timer", latency[0] + "\n")
            if rules:
                self.link("/dev/obolos/usb", "../ttyUSB0")
        if "dtparam=i2c_arm=on" in lines:
            rates = ["100000", *re.findall(r"i2c_arm_baudrate=(\d+)", " ".join(lines))]
            clock = int(rates[-1]).to_bytes(4)
            self.write("/sys/bus/i2c/devices/i2c-1/of_node/clock-frequency", clock)
            if self.has("/etc/modules-load.d/obolos.conf"):
                self.write("/dev/i2c-1", "")
