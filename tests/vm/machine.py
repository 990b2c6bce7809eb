"""One boot of a VM with no network card: run commands in it, plug things in, pull its plug."""

import json
import os
import shlex
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from tests.vm.host import need

PATIENCE = 600  # seconds for one command; it only bounds a failure
NEEDLESS = (
    *("getty.target", "timers.target", "systemd-logind.service", "systemd-binfmt.service"),
    *("modprobe@drm.service", "modprobe@fuse.service", "modprobe@efi_pstore.service"),
)
BOOT = " ".join(
    [
        "rw panic=-1 mitigations=off cryptomgr.notests quiet",
        "console=ttyS0 systemd.journald.forward_to_console=1",
        *(f"systemd.mask={unit}" for unit in NEEDLESS),
    ]
)


class Machine:
    """`system` holds the kernel. Its messages and the journal are added to the file `console`.

    `board` is the socket that leads to /dev/board. `ports` are terminals, which `plug` connects.
    """

    def __init__(self, system, disks, console, ports=(), arguments="root=/dev/vda"):
        need({"qemu-system-x86_64": "qemu-system-x86"})
        options = [*_processor(), "-m", "512", "-nodefaults", "-display", "none", "-no-reboot"]
        options += ["-kernel", system / "kernel", "-initrd", system / "initrd"]
        options += ["-append", f"{BOOT} {arguments}", "-nic", "none"]
        options += ["-chardev", f"file,id=console,path={console},append=on"]
        options += ["-serial", "chardev:console", "-mon", "monitor,mode=control"]
        options += ["-device", "virtio-serial", "-device", "qemu-xhci"]
        for disk in disks:
            options += ["-drive", f"file={disk},format=raw,if=virtio"]
        for number, port in enumerate(ports, 1):
            options += ["-chardev", f"serial,id=port{number},path={port}"]

        pairs = {name: socket.socketpair() for name in ("monitor", "shell", "board")}
        for name, (_, theirs) in pairs.items():
            options += ["-chardev", f"socket,id={name},fd={theirs.fileno()}"]
        for name in ("shell", "board"):
            options += ["-device", f"virtserialport,chardev={name},name={name}"]
        descriptors = [theirs.fileno() for _, theirs in pairs.values()]
        self._qemu = subprocess.Popen(
            ["qemu-system-x86_64", *options], stdin=subprocess.DEVNULL, pass_fds=descriptors
        )
        for _, theirs in pairs.values():
            theirs.close()
        self.board = pairs["board"][0]
        self._monitor, self._shell = (_Talk(pairs[name][0]) for name in ("monitor", "shell"))
        self._ask("qmp_capabilities")

    @property
    def is_on(self):
        return self._qemu.poll() is None

    def attempt(self, command, given="", user="root"):
        """Run a shell command, as soon as the VM is up. Gives its status and all that it said."""
        if user != "root":
            command = f"runuser --login {user} -c {shlex.quote(command)}"
        self._shell.say([command, given])
        return self._shell.hear()

    def run(self, command, given="", user="root"):
        status, said = self.attempt(command, given, user)
        assert status == 0, f"`{command}` ended with {status}:\n{said}"
        return said.strip()

    def holds(self, command):
        return self.attempt(command)[0] == 0

    def plug(self, number):
        """Put an FT232 in this USB socket, wired to the port of that number. Both count from 1."""
        wiring = {"id": f"usb{number}", "chardev": f"port{number}", "port": str(number)}
        self._ask("device_add", driver="usb-serial", **wiring, **{"always-plugged": True})

    def unplug(self, number, power_off):
        """`power_off` is called before the machine can notice: a USB part has no other supply."""
        with self.frozen():
            time.sleep(1)  # QEMU 7.2 crashes if a reply comes for an adapter that is going
            self._ask("device_del", id=f"usb{number}")
            power_off()

    @contextmanager
    def frozen(self):
        """Meanwhile its disks hold just what a power cut would leave. It notices no pause."""
        self._ask("stop")
        yield
        self._ask("cont")

    def cut_power(self):
        """Whatever the guest has not yet sent to its disk is lost."""
        self._qemu.kill()
        self._qemu.wait()
        self._monitor.close()
        self._shell.close()

    def _ask(self, command, **arguments):
        self._monitor.say({"execute": command, "arguments": arguments})
        while "return" not in (reply := self._monitor.hear()):  # events come between
            assert "error" not in reply, reply


class _Talk:
    """Lines of JSON over a socket."""

    def __init__(self, end):
        end.settimeout(PATIENCE)
        with end:
            self._file = end.makefile("rw")
        self.close = self._file.close

    def say(self, message):
        print(json.dumps(message), file=self._file, flush=True)

    def hear(self):
        if not (line := self._file.readline()):
            raise EOFError("the VM has stopped")
        return json.loads(line)


def _processor():
    # Some machines that are VMs themselves offer /dev/kvm without these, and no kernel boots there.
    flags = Path("/proc/cpuinfo").read_text().split()
    if os.access("/dev/kvm", os.W_OK) and {"vmx", "svm"} & set(flags):
        return ["-accel", "kvm", "-cpu", "host"]
    return ["-accel", "tcg", "-cpu", "Nehalem"]  # the wheels need more than QEMU's default has
