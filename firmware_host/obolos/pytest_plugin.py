"""The fixture `obolos_table`. pytest loads this in every project, so it imports nothing of ours."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

import pytest

if TYPE_CHECKING:
    from obolos.testing import SimulatedTable


@pytest.fixture
def obolos_table() -> Iterator[SimulatedTable]:
    """An OBOLOS table on virtual time, with its pieces enrolled, in English, for two people."""
    from obolos.testing import open_table

    with open_table() as table:
        yield table
