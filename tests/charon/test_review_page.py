"""The emulator's way to a review: through whichever Charon the table has now."""

import asyncio
import pickle
import subprocess
import sys
from concurrent.futures import Future
from contextlib import closing
from types import SimpleNamespace

import pytest

from obolos.browser.review import NoReview, review_page
from obolos.charon.hindsight import review_with
from obolos.charon.process import keeper
from obolos.charon.process.client import Charon
from obolos.scoreboard.reviews import Reviews
from obolos.system.background import start_in_background
from obolos.words.language import PSEUDO, PSEUDO_OPENS
from tests.support.positions import EVEN, played, solved
from tests.support.slow_solver import PATIENCE, scripted

GAME = played(0)


def test_a_request_outlasts_a_restart_and_another_window_that_leaves():
    async def browse(old, new):
        charons = [old]
        leaving, staying = (
            asyncio.create_task(review_page(lambda: charons[-1], GAME)) for _ in range(2)
        )
        await asyncio.sleep(0)
        leaving.cancel()
        await asyncio.wait([leaving])
        old.close()
        await asyncio.sleep(0.1)  # the table is off for a while
        charons.append(new)
        return await staying

    (made := Future()).set_result(review_with(solved(EVEN), GAME))
    new = SimpleNamespace(review={GAME: made}.get)
    with (
        closing(
            Charon(print, command=[sys.executable, "-c", "import time; time.sleep(300)"])
        ) as old,
    ):
        assert "<h1>Silver wins, −2 to 14</h1>".encode() in asyncio.run(browse(old, new))


def test_a_table_that_stays_off_says_so_in_the_readers_language():
    (charon := Charon(print)).close()
    with pytest.raises(NoReview, match="The table has stopped"):
        asyncio.run(review_page(lambda: charon, GAME, restart_within=0.1))
    with pytest.raises(NoReview, match=PSEUDO_OPENS):
        asyncio.run(review_page(lambda: charon, GAME, PSEUDO, restart_within=0))


def test_a_solver_that_keeps_dying_is_reported(caplog, monkeypatch):
    monkeypatch.setattr(keeper, "FIRST_PAUSE", 0)
    with (
        closing(Charon(print, command=["false"])) as charon,
        pytest.raises(NoReview, match="The solver could not make the review"),
    ):
        asyncio.run(review_page(lambda: charon, GAME))
    assert "There is no review: the solver ended with status" in caplog.text


ASKER = """
import asyncio, pathlib, pickle, sys
from obolos.charon.process.client import Charon
from obolos.browser.review import review_page

charon = Charon(print)
asyncio.run(review_page(lambda: charon, pickle.load(sys.stdin.buffer)))
assert "numpy" not in sys.modules
children = [path.read_text() for path in pathlib.Path("/proc/self/task").glob("*/children")]
assert "".join(children).split() == [str(charon.pid)]
"""


def test_the_asker_needs_one_solver_and_no_numpy():
    subprocess.run([sys.executable, "-c", ASKER], input=pickle.dumps(GAME), check=True)


def test_six_phones_share_one_solver_and_each_is_answered_when_its_review_is_ready(monkeypatch):
    started = []

    def start(command, environment):
        started.append(command)
        return start_in_background(scripted("reviewed"), environment)

    async def browse(games):
        reviews = Reviews(None)
        try:
            return await asyncio.gather(*(reviews.within(PATIENCE, game) for game in games))
        finally:
            await reviews.close()

    monkeypatch.setattr(keeper, "start_in_background", start)
    games = [*map(played, range(6))]
    assert [review.game for review in asyncio.run(browse(games))] == games
    assert len(started) == 1
