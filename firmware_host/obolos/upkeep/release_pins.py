"""What the unit runs however the service has ended: python -m obolos.upkeep.release_pins CONFIG

A Pi's kernel leaves a dead program's output as it was, and that may hold the buzzer's coil on.
"""

import sys
from contextlib import suppress
from pathlib import Path

from obolos.config import BadConfig, load_config
from obolos.devices.header_chip import release


def release_outputs(config_file: Path) -> None:
    with suppress(BadConfig):  # the service has said so, and has driven no pin
        config = load_config(config_file)
        buzzer = [] if config.buzzer is None else [config.buzzer]
        release([*buzzer, *config.wiring("led").values()])


if __name__ == "__main__":
    release_outputs(Path(sys.argv[1]))
