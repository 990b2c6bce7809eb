"""The installer's voice on the screen: python -m obolos.upkeep.progress DRIVER BUS ADDRESS RESET

Each line of input names a notice, perhaps with the steps done and their number: `UPDATING 2 5`.
At the end of the input the screen goes dark.
"""

import sys
from collections.abc import Iterable

from obolos.devices.panel import Panel
from obolos.model.installing import InstallNews
from obolos.model.views import Light, Notice, TwoWay
from obolos.screens import draw
from obolos.words.messages import installing

_NOTICES = {
    InstallNews.INSTALLING: installing.installing(),
    InstallNews.UPDATING: installing.updating(),
    InstallNews.RESTARTING: installing.restarting(),
    InstallNews.INSTALL_FAILED: installing.install_failed(),
}


def follow(lines: Iterable[str], driver: str, bus: str, address: str, reset: str) -> None:
    pin = int(reset) if reset.isdecimal() else None
    panel = Panel(driver, int(bus), int(address), lambda health: None, pin)
    panel.start()
    try:
        for name, *steps in map(str.split, lines):
            progress = (int(steps[0]), int(steps[1])) if steps else None
            notice = Notice(_NOTICES[InstallNews[name]], progress=progress)
            panel.show(draw(TwoWay(notice, notice)), Light.BRIGHT)
    finally:
        panel.stop()


if __name__ == "__main__":
    follow(sys.stdin, *sys.argv[1:])
