"""Every finished game gets its review, and the points that it gave away are stored."""

import json
import threading
from dataclasses import replace

import pytest

from obolos.charon.hindsight import review_with
from obolos.charon.process import client
from obolos.club.brief import game_key
from obolos.model.effects import AskReview, Save
from obolos.model.facts import GivenAway, Why
from obolos.model.requests import Asker, Who
from obolos.model.seats import BySeat, Seat
from obolos.model.sitting import Played, Sitting
from obolos.model.views import End, ReviewSummary
from obolos.rules import Colour, Game
from obolos.service.past_games import PastGames
from obolos.store import game_index
from obolos.store.history import stored_history
from obolos.system.workers import Worker
from obolos.table.actions import games
from obolos.table.actions.players import SeatPlayer
from obolos.table.requests import request_for
from tests.support.club import roster
from tests.support.positions import EVEN, played, solved
from tests.support.slow_solver import PATIENCE
from tests.support.stored import ENROL, keep, obolos
from tests.support.usual import BIDS, sit_down
from tests.support.waiting import until

USUAL = Game(EVEN, BIDS)
OLD = [played(seed) for seed in range(3)]


def truth(game):
    review = review_with(solved(EVEN), game)
    return tuple(round(review.points(colour), 3) for colour in Colour)


def stored(table):
    return {
        game.key: game.given_away for game in stored_history(table.data).games if game.given_away
    }


def ask(table, action):
    """As the page does."""
    answered = table.stage.service.ask(request_for(action, Asker(Who.OWNER, Seat.NEAR)))
    table.wait(0)
    assert answered.result(0).refusal is None


def old_games():
    """The first player is Gold in each."""
    for number, game in enumerate(OLD, 1):
        yield Sitting(number, game, (Played(),) * 13, player_ids=BySeat(1, 2))


@pytest.fixture
def solver(monkeypatch):
    """In place of the solver's process, since the tests have solved this deal already."""

    class AtOnce:
        def __init__(self, command, hear, mourn):
            self.hear, self.mourn, self.game = hear, mourn, None

        def work_on(self, worklist):
            self.game = game = worklist.review or worklist.old_game
            while game and self.game == game:
                AtOnce.tried.append(game)
                if game == AtOnce.deadly:
                    self.mourn("ended with status 1")
                else:
                    self.hear(review_with(solved(EVEN), game))

        def close(self):
            pass

    AtOnce.tried, AtOnce.deadly = [], None
    monkeypatch.setattr(client, "Keeper", AtOnce)
    return AtOnce


@pytest.fixture
def table(solver):
    return sit_down(solver=True)


def at_the_last_result(table):
    table.start_from(12)
    table.bid(*BIDS[-1])


@pytest.mark.parametrize(
    "follows",
    [
        lambda table: ask(table, games.Mirror()),
        lambda table: ask(table, SeatPlayer(1)),
        lambda table: ask(table, games.NewMatch()),
        lambda table: (table.clear_up(), table.gold.taps()),
    ],
    ids=["a mirror", "a seating", "a new match", "a rematch"],
)
def test_a_game_is_reviewed_whatever_follows_it_at_once(table, follows):
    table.store(roster())
    at_the_last_result(table)
    follows(table)
    assert table.sitting.number == 2
    assert table.asked(AskReview) == [AskReview(USUAL)]
    table.wait(1)
    assert stored(table) == {game_key(USUAL): truth(USUAL)}


def test_a_review_that_a_power_cut_takes_is_made_in_the_next_game(table):
    table.stage.withheld = (AskReview,)
    at_the_last_result(table)
    ask(table, games.Mirror())
    table.restart()
    assert not stored(table)
    table.wait(7)
    assert stored(table) == {game_key(USUAL): truth(USUAL)}


def test_old_games_are_worked_off_once_each_and_leave_the_screens_review_alone(table, solver):
    last = Sitting(4, USUAL, (Played(),) * 13, player_ids=BySeat(1, 2))
    table.store(roster(), *old_games(), GivenAway(OLD[1], *truth(OLD[1])), last)
    table.wait(9.5)
    assert solver.tried == [USUAL, OLD[2], OLD[0]]
    gold, silver = truth(USUAL)
    summary = table.gold.sees
    assert isinstance(summary, ReviewSummary) and round(summary.your_points, 3) == gold != silver

    (first, *_) = (
        rank
        for rank in json.loads(obolos("players", "--json", "--data", table.data).output)
        if rank["name"] == roster().players[0].name
    )
    average = sum(truth(game)[0] for game in (*OLD, USUAL)) / 4
    assert (first["given_away"], first["unreviewed"]) == (round(average, 2), 0)

    ask(table, games.Mirror())
    table.restart()
    table.wait(20)
    assert len(solver.tried) == 3


def test_a_game_that_cannot_be_reviewed_is_given_up_and_holds_up_no_other(table, solver, caplog):
    solver.deadly = OLD[1]
    table.store(*old_games(), Sitting(4, Game(EVEN)))
    table.wait(60)
    assert solver.tried == [OLD[2], *[OLD[1]] * 3, OLD[0]]
    assert stored(table) == {game_key(game): truth(game) for game in (OLD[0], OLD[2])}
    assert caplog.text.count("Game 2 has no review: the solver ended with status 1") == 1


def test_the_review_is_on_the_screen_within_ten_seconds_of_the_last_result(table):
    at_the_last_result(table)
    table.wait(8)
    assert isinstance(table.gold.sees, End)
    table.wait(1.5)
    assert isinstance(table.gold.sees, ReviewSummary)


def test_the_real_solver_reviews_an_old_game_while_the_table_plays_on():
    table = sit_down(wires=True, solver=True, grace_ms=0)
    table.store(next(old_games()), replace(table.sitting, number=2))
    table.stage.leap(5)
    table.bid(*BIDS[0])
    until(lambda: stored(table), "the review", within=PATIENCE)
    assert stored(table) == {game_key(OLD[0]): truth(OLD[0])}


def test_a_stop_does_not_wait_for_the_journal_to_be_read(tmp_path, monkeypatch, caplog):
    keep(tmp_path, [ENROL, *(Save(Why.ROUND, (game,)) for game in old_games())])
    past, reading, decoded = PastGames(tmp_path, Worker("past games")), threading.Event(), []
    in_brief = game_index.in_brief

    def slowly(sitting, position):
        decoded.append(sitting.number)
        reading.set()
        past.worker.stopping.wait(PATIENCE)
        return in_brief(sitting, position)

    monkeypatch.setattr(game_index, "in_brief", slowly)
    past.worker.do(past.follower.catch_up)
    reading.wait(PATIENCE)
    past.close()
    assert (decoded, caplog.text) == ([1], "")
