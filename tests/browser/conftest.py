from contextlib import ExitStack

import pytest

from tests.support.running import DEAL, emulating


@pytest.fixture
def data(tmp_path):
    return tmp_path / "data"


@pytest.fixture
def emulate(data):
    with ExitStack() as stack:

        def start(opponent="simple", *flags, deal=DEAL, **options):
            """With None for the opponent or the deal, its flag is left out."""
            against = ("--opponent", opponent) if opponent else ()
            dealt = ("--deal", deal) if deal else ()
            flags = (*against, *dealt, "--seed", "1", *flags)
            return stack.enter_context(emulating(data, *flags, **options))

        yield start


@pytest.fixture
def sit(browser, emulate):
    """Open a window. It closes before the emulator stops, and must have logged no error."""
    from tests.support.browsing import Player

    players = []

    def sit(url, **options):
        players.append(Player(browser, url, **{"reduced_motion": "reduce"} | options))
        return players[-1]

    yield sit
    errors = [error for player in players for error in player.errors]
    for player in players:
        player.page.context.close()
    assert not errors
