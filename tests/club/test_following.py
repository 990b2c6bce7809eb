"""The store as it is followed from outside, and the ratings that the service reads from it."""

import shutil
from dataclasses import replace

from obolos.model.effects import Save
from obolos.model.events import Rated
from obolos.model.facts import Why
from obolos.model.seats import Seat
from obolos.model.sitting import BySeat
from obolos.service.past_games import PastGames
from obolos.service.ratings import Rater
from obolos.store.history import Follower, stored_games, stored_history, stored_memory
from obolos.store.journal import Store
from obolos.system import wall_clock
from obolos.system.workers import Worker
from tests.support.every_kind import SAVES_2, whole
from tests.support.stored import evening, keep
from tests.support.waiting import Inbox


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


def test_the_date_is_given_only_when_the_clock_is_known_to_be_right(tmp_path, monkeypatch):
    monkeypatch.setattr(wall_clock, "kernel_is_synchronised", lambda: False)
    assert wall_clock.trusted_time(tmp_path / "synchronized") is None
    (tmp_path / "synchronized").touch()
    assert wall_clock.trusted_time(tmp_path / "synchronized") > 1_700_000_000
