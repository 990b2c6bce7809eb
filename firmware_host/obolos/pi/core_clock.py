"""The core clock, from which a Pi 3, 4 or Zero 2 W divides its I²C clock."""

from __future__ import annotations

from obolos.pi.boards import CORE_MHZ
from obolos.pi.config_txt import ConfigTxt, number


def core_mhz(boot: ConfigTxt) -> tuple[int, int] | None:
    """Idle and busy; None where I²C does not follow it."""
    if boot.chip is None or boot.chip not in CORE_MHZ:
        return None
    idle, busy = CORE_MHZ[boot.chip]
    idle = number(boot.value("core_freq_min")) or number(boot.value("gpu_freq_min")) or idle
    busy = number(boot.value("core_freq")) or number(boot.value("gpu_freq")) or busy
    return busy if boot.says("force_turbo=1") else min(idle, busy), busy
