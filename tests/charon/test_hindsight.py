import json
from random import Random

import numpy as np
import pytest

from obolos.charon import UnfinishedGame, hindsight, levels, review
from obolos.charon.mistakes import regret
from obolos.rules import Colour, Game
from tests.support.positions import EVEN, SOLVED, played, solved


@pytest.fixture(scope="module")
def solution():
    return solved(EVEN)


@pytest.fixture(scope="module")
def reviews(solution):
    return [hindsight.review_with(solution, played(seed)) for seed in range(10)]


def test_the_parts_add_up_to_the_outcome(reviews):
    for found in reviews:
        told = json.loads(json.dumps(found.to_json()))
        assert told["outcome"] == {"gold": 1, "draw": 0.5, "silver": 0}[told["result"]]
        assert sum(told["parts"].values()) == pytest.approx(told["outcome"], abs=1e-12)
        assert 2 * told["parts"]["deal"] - 1 == pytest.approx(SOLVED[1]["win_value"], abs=1e-6)
        assert told["parts"]["gold_mistakes"] <= 0 <= told["parts"]["silver_mistakes"]
    assert {found.game.result for found in reviews} >= {"gold", "silver"}


def test_perfect_play_is_never_blamed(solution):
    rng = Random(0)
    for _ in range(6):
        game = Game(EVEN)
        while not game.finished:
            game = game.play(*(levels.draw(solution.odds(c, game), rng) for c in Colour))
        found = hindsight.review_with(solution, game)
        assert [found.costliest(colour) for colour in Colour] == [None, None]
        assert found.deal + found.luck == pytest.approx(found.outcome)


def test_a_bids_cost_does_not_depend_on_the_coin_that_it_met(solution):
    firsts = [
        hindsight.review_with(solution, played(0, start=Game(EVEN).play(2, silver))).rounds[0]
        for silver in (3, 10)
    ]
    assert firsts[0].cost[Colour.GOLD] == firsts[1].cost[Colour.GOLD] > 0.01
    assert firsts[0].luck != firsts[1].luck


def test_risking_a_forced_win_costs_what_the_best_answer_would_take(solution, reviews):
    risks = 0
    for found in reviews:
        for turn, each in enumerate(found.rounds):
            if each.before in (0, 1):
                winner = Colour.GOLD if each.before else Colour.SILVER
                side, bid = list(Colour).index(winner), each.played.bid(winner)
                outcomes = solution.outcomes(Game(EVEN, found.game.bids[:turn]))
                worst = max(
                    abs((1 + value) / 2 - each.before)
                    for bids, value in outcomes.items()
                    if bids[side] == bid
                )
                assert each.cost == pytest.approx({winner: worst, winner.other: 0}, abs=1e-6)
                risks += worst > 0
    assert risks


def test_the_cost_is_against_the_perfect_opponent_who_punishes_most():
    # The first row holds the opponent to 0. She may play any mix of the first two columns,
    # but not the third, and does best against the second row with the second.
    payoffs = np.array([[0.0, 0.0, 1.0], [-0.2, -0.6, -1.0]])
    for order in ([0, 1, 2], [1, 0, 2], [2, 1, 0]):
        assert regret(payoffs[:, order], 1) == pytest.approx(0.6)


def test_the_costliest_bid_is_named(reviews):
    found = next(each for each in reviews if each.costliest(Colour.SILVER))
    worst = found.costliest(Colour.SILVER)
    assert worst.cost[Colour.SILVER] == max(each.cost[Colour.SILVER] for each in found.rounds)
    assert found.to_json()["costliest"]["silver"] == worst.number


def test_there_are_no_hints_during_play():
    with pytest.raises(UnfinishedGame, match="12 of its 13 rounds"):
        review(played(0, left=1))
