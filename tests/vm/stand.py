"""A stand whose service is the installed one, in a VM. `Players` can sit down at it."""

import base64
import shutil
import time
from pathlib import Path
from tempfile import mkdtemp

from obolos.model.seats import SEATS
from obolos.model.upkeep import Upkeep
from tests.support.players import pixels
from tests.support.stand import Stand
from tests.support.usual import sit_down
from tests.support.waiting import until
from tests.vm.host import call
from tests.vm.machine import PATIENCE, Machine
from tests.vm.wires import Wires

SOCKETS = dict(zip(SEATS, (1, 2), strict=True))  # the first stands for the Pi's own UART
SETTLED = "remove /opt/obolos/change.old"  # the installer's last word on a change
SCREEN_TAKES = 180  # seconds; it only bounds a failure


class VmStand(Stand):
    """The rig outlasts each boot of `disks`, whose kernel is in the folder `system`."""

    def __init__(self, folder, system, *disks):
        super().__init__(folder, paced=True, seven_pin=True)
        self.console = folder / "console.log"
        self.machine = self.wires = None
        self._system, self._disks = system, disks

    def __exit__(self, *exception):
        try:
            if self.machine is not None:
                self.cut_power()
        finally:
            super().__exit__(*exception)

    @property
    def log(self):
        """The kernel's messages and the whole journal, of every boot."""
        return self.console.read_text(errors="replace") if self.console.exists() else ""

    @property
    def pid(self):
        return int(self.unit("MainPID"))

    @property
    def stored(self):
        packed = self.machine.run("tar -cz -C /var/lib/obolos . | base64")
        shutil.rmtree(self.data, ignore_errors=True)
        self.data.mkdir()
        (archive := self.data.with_suffix(".tgz")).write_bytes(base64.b64decode(packed))
        call("tar", "-xf", archive, "-C", self.data)
        return super().stored

    def power_up(self, readers=SEATS, **options):
        """Returns at once. `options` go to the machine."""
        ports = [self.rig.ports[seat] for seat in SOCKETS]
        self.machine = Machine(self._system, self._disks, self.console, ports, **options)
        self.wires = Wires(self.machine.board, self.rig)
        self.rig.header.on_switch, self.rig.spike = self.wires.switch, self.wires.spike
        for seat in readers:
            self.plug(seat)

    def start(self):
        self.power_up()
        self.wait_until_ready()

    def wait_until_ready(self):
        until(lambda: self.unit("SubState") in ("running", "auto-restart"), "a start", PATIENCE)
        assert self.unit("SubState") == "running", self.log[-3000:]

    def cut_power(self):
        self.machine.cut_power()
        self.wires.close()
        self.machine = self.wires = None
        self.rig.header.on_switch = lambda *move: None
        for pin in list(self.rig.header.outputs):
            self.rig.header.drive(pin, 0, None)
        self.rig.panel.reset()

    def plug(self, seat):
        self.rig.chips[seat].power_up()
        self.machine.plug(SOCKETS[seat])

    def unplug(self, seat):
        self.machine.unplug(SOCKETS[seat], self.rig.chips[seat].power_down)

    def see(self, picture):
        wanted = pixels(picture)
        until(lambda: self.glass == wanted, f"the screen {picture}", SCREEN_TAKES)

    def tap(self, seat):
        self._press(seat, lambda: time.sleep(0.2))

    def hold(self, seat):
        """Until the screen answers."""
        before = self.glass
        self._press(seat, lambda: until(lambda: self.glass != before, "a hold's effect"))

    def twin(self):
        """A table on virtual time that has stored the same. It leaves its upkeep to the test."""
        assert self.stored  # which fetches the data folder
        copy = shutil.copytree(self.data, Path(mkdtemp(dir=self.data.parent)) / "twin")
        return sit_down(None, data=copy, withheld=(Upkeep,))

    def choose(self, twin, *starts):
        """Open the menu, and select each item by how its label begins.

        `twin` sits at a table on virtual time, makes the same moves, and says what to expect.
        """
        self.hold(twin.seat)
        twin.holds()
        for start in starts:
            self.see(twin.sees)
            while not twin.offers[twin.sees.cursor].startswith(start):
                self.tap(twin.seat)
                twin.taps()
                self.see(twin.sees)
            self.hold(twin.seat)
            twin.holds()

    def _press(self, seat, meanwhile):
        self.rig.press(seat)
        meanwhile()
        self.rig.release(seat)
        time.sleep(0.2)

    def unit(self, name, unit="obolos"):
        """A property of a service, as systemd has it."""
        return self.machine.run(f"systemctl show {unit} --value --property {name}")

    def wake_ups(self, seconds=20):
        """How often a second each of the service's threads went to sleep, in order of starting."""
        look = f"cat /proc/uptime; grep ^voluntary /proc/{self.pid}/task/*/status"
        looks = self.machine.run(f"{look}; sleep {seconds}; echo then; {look}").split("then\n")
        (began, before), (ended, after) = map(_read_look, looks)
        assert after.keys() == before.keys(), "a thread that comes or goes cannot be counted"
        return [round((after[task] - before[task]) / (ended - began), 1) for task in sorted(after)]


def _read_look(text):
    uptime, *lines = text.splitlines()
    counts = {int(line.split("/")[4]): int(line.split()[-1]) for line in lines}
    return float(uptime.split()[0]), counts
