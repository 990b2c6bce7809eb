"""The store as it is followed from outside, and the ratings that the service reads from it."""

import asyncio
import shutil
import threading
from dataclasses import replace
from types import SimpleNamespace

import pytest

from obolos.club.elo import Ratings
from obolos.model.effects import Save
from obolos.model.events import Rated
from obolos.model.facts import Why
from obolos.model.seats import Seat
from obolos.model.sitting import BySeat
from obolos.scoreboard.feed import Feed
from obolos.service.past_games import PastGames
from obolos.service.ratings import Rater
from obolos.store.history import Follower, stored_games, stored_history, stored_memory
from obolos.store.journal import Store
from obolos.system import wall_clock
from obolos.system.workers import Worker
from tests.support.every_kind import SAVES_2, whole
from tests.support.stored import evening, keep
from tests.support.waiting import PATIENCE, Inbox


def assert_agrees(follower, data):
    assert follower.sittings(follower.games.numbers) == stored_games(data)
    assert (follower.games, follower.memory) == (stored_history(data).games, stored_memory(data))


def test_a_follower_agrees_with_the_history_after_every_kind_of_save(tmp_path):
    follower = Follower(tmp_path)
    assert not follower.catch_up()
    with Store(tmp_path) as store:
        for save in SAVES_2:
            store.save([save])
            assert follower.catch_up() and not follower.catch_up()
            assert_agrees(follower, tmp_path)
    assert any(game.given_away for game in follower.games) and follower.sitting(1) == whole


def test_a_follower_starts_again_when_another_store_takes_its_place(tmp_path):
    data, follower = tmp_path / "data", Follower(tmp_path / "data")
    for saves in SAVES_2, evening(3), evening(1):
        shutil.rmtree(data, ignore_errors=True)
        keep(data, saves)
        follower.catch_up()
        assert_agrees(follower, data)


def test_a_games_ratings_start_from_the_games_before_it(tmp_path):
    first = replace(whole, player_ids=BySeat(1, 2))
    second = replace(first, number=2, player_ids=BySeat(2, 1))
    keep(tmp_path, [Save(Why.ROUND, (first,)), Save(Why.ROUND, (second,))])
    rater = Rater(past := PastGames(tmp_path, Worker("ratings")), inbox := Inbox())
    rater.rate(replace(second, player_ids=BySeat(1, 0)))
    rater.rate(second)
    (rated,) = inbox.next(Rated, since=0)
    past.close()
    assert rated == Rated(second, ((Seat.NEAR, 1484, 1501), (Seat.FAR, 1516, 1499)))


@pytest.fixture
def held_up(tmp_path, monkeypatch):
    """Five games are stored, and the first to be rated waits until `go_on` is set."""
    games = (replace(whole, number=number, player_ids=BySeat(1, 2)) for number in range(1, 6))
    keep(tmp_path, [Save(Why.ROUND, (game,)) for game in games])
    held = SimpleNamespace(begun=threading.Event(), go_on=threading.Event(), rated=0)

    def play(ratings, rivals, result):
        held.rated += 1
        held.begun.set()
        held.go_on.wait(PATIENCE)
        return 0

    monkeypatch.setattr(Ratings, "play", play)
    return held


def test_a_stop_does_not_wait_for_the_tables_ratings(tmp_path, held_up, caplog):
    past, posted = PastGames(tmp_path, Worker("ratings")), []
    held_up.go_on = past.worker.stopping
    Rater(past, posted.append).rate(replace(whole, number=6, player_ids=BySeat(1, 2)))
    held_up.begun.wait(PATIENCE)
    past.close()
    assert (held_up.rated, posted, caplog.text) == (1, [], "")


def test_a_stop_does_not_wait_for_the_scoreboards_standings(tmp_path, held_up, caplog):
    async def start_and_stop():
        async with Feed(tmp_path).running():
            await asyncio.to_thread(held_up.begun.wait, PATIENCE)

    others = set(threading.enumerate())
    asyncio.run(start_and_stop())
    held_up.go_on.set()
    for thread in set(threading.enumerate()) - others:
        thread.join(PATIENCE)
    assert (held_up.rated, caplog.text) == (1, "")


def test_the_date_is_given_only_when_the_clock_is_known_to_be_right(tmp_path, monkeypatch):
    monkeypatch.setattr(wall_clock, "kernel_is_synchronised", lambda: False)
    assert wall_clock.trusted_time(tmp_path / "synchronized") is None
    (tmp_path / "synchronized").touch()
    assert wall_clock.trusted_time(tmp_path / "synchronized") > 1_700_000_000
