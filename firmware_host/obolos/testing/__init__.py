"""A table with no hardware, for tests that read like play. docs/testing.md is its manual.

The service, its loop and its store are the real ones. They stand on a stage, which is either
virtual time with plain stand-ins for the devices, or real time with the real drivers on emulated
chips. The table and its players know only what the two stages share.
"""

from obolos.testing.errors import NeedsWires, StepFailed
from obolos.testing.player import SimulatedPlayer
from obolos.testing.table import SimulatedTable, open_table

__all__ = ["NeedsWires", "SimulatedPlayer", "SimulatedTable", "StepFailed", "open_table"]
