import gc
from pathlib import Path

import pytest

from obolos.emulator.pieces import PRINTED
from tests.support.players import Players, first_game
from tests.support.stand import Stand


@pytest.fixture(autouse=True)
def _linux():
    if not Path("/proc/self/status").exists():
        pytest.skip("looks at the service's process through /proc")


@pytest.fixture
def players(tmp_path):
    """At a table with its coins enrolled and a row dealt, which has yet to be started."""
    with Stand(tmp_path, PRINTED, first_game()) as stand:
        yield Players(stand, first_game())
        print(stand.log)  # pytest shows it if the test has failed


@pytest.fixture(autouse=True)
def _no_long_pause():
    """The chips live in this process: a search of earlier tests' objects would silence them."""
    gc.freeze()
    yield
    gc.unfreeze()
