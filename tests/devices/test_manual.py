"""What docs/faults.md shows."""

import re
from pathlib import Path

from obolos.emulator.hardware.rig import Seat

PAGE = (Path(__file__).parents[2] / "docs/faults.md").read_text(encoding="utf-8")


def test_the_example_runs_as_it_is_printed():
    [example], names = re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL), {}
    exec(example, names)
    faults = names["rig"].faults
    assert faults.is_on("unplugged", Seat.FAR) and not faults.is_on("unplugged", Seat.NEAR)
