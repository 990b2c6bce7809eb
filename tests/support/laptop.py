"""`obolos laptop` in a process of its own, on emulated readers that outlast it."""

import re
import subprocess
import sys

from obolos.emulator.pieces import PRINTED
from obolos.model.seats import SEATS

NEAR, FAR = SEATS


def coins(colour, values):
    """A coin for each value, and none twice."""
    left = [tag for tag in PRINTED.coins if tag.colour == colour]
    return [left.pop([tag.value for tag in left].index(value)).uid for value in values]


def lay(rig, seat, *uids):
    """In place of whatever lay on that reader."""
    rig.pockets[seat].clear()
    for uid in uids:
        rig.pockets[seat].drop(uid)


def named(rig):
    return [part for seat in SEATS for part in ("--reader", rig.ports[seat])]


class Served:
    """A command that serves a page. Leaving the block kills it, as a flat battery would."""

    def __init__(self, command, data, *flags, port=0):
        words = (command, "--no-browser", "--port", port, "--data", data, *flags)
        self.process = subprocess.Popen(
            [sys.executable, "-m", "obolos", *map(str, words)], stdout=subprocess.PIPE, text=True
        )
        self.url = re.search(r"http://\S+", self.process.stdout.readline())[0]
        self.port = int(self.url.rstrip("/").rpartition(":")[2])

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        self.process.stdout.close()
