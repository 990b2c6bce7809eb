import subprocess
import sys
from itertools import islice, product
from random import Random

import pytest

from obolos import charon
from obolos.charon import Objective, solve
from obolos.rules import Colour, Deal, Game, IllegalBid, IllegalDeal
from tests.support.best_response import gain_of_best_response
from tests.support.positions import EVEN, SOLVED, endings, is_open, played, solved


@pytest.mark.parametrize("known", SOLVED, ids=lambda known: known["deal"])
def test_both_values_of_the_reference_deals(known):
    deal = Deal.parse(known["deal"])
    solution = solved(deal) if deal == EVEN else solve(deal)
    assert solution.by_margin.value() == pytest.approx(known["margin_value"], abs=1e-6)
    assert solution.value() == pytest.approx(known["win_value"], abs=1e-6)


def against_best_response(game, objective, colour, odds):
    """The game's value when `colour` bids by `odds` and the other knows it. Only the rules help."""
    best = min if (colour == Colour.GOLD) == (objective == "win") else max
    seen = {}

    def worth(game):
        margin = game.score(Colour.GOLD) - game.score(Colour.SILVER)
        if game.finished:
            return margin if objective == "margin" else (margin < 0) - (margin > 0)
        key = game.hand(Colour.GOLD), game.hand(Colour.SILVER), margin
        if key not in seen:
            ours, order = odds(colour, game), 1 if colour == Colour.GOLD else -1
            assert sum(ours.values()) == pytest.approx(1)
            seen[key] = best(
                sum(p * worth(game.play(*(coin, answer)[::order])) for coin, p in ours.items())
                for answer in set(game.hand(colour.other))
            )
        return seen[key]

    return worth(game)


@pytest.mark.parametrize(("objective", "colour"), list(product(Objective, Colour)))
def test_a_best_response_gains_nothing_against_the_odds(objective, colour):
    forced = endings(5, lambda value: abs(value) == 1)
    for game in (*islice(endings(6, is_open), 2), *islice(forced, 2)):
        solution = solve(game, objective)
        held = against_best_response(game, objective, colour, solution.odds)
        assert held == pytest.approx(solution.value(), abs=1e-6)


def test_but_it_does_gain_the_win_against_play_for_the_margin():
    def gain(game):
        odds = solve(game, "margin").odds
        return solve(game).value() - against_best_response(game, "win", Colour.GOLD, odds)

    assert any(gain(game) > 0.05 for game in islice(endings(5, is_open), 5))


@pytest.mark.parametrize("objective", Objective)
def test_a_best_response_gains_nothing_over_ten_rounds(objective):
    assert gain_of_best_response(next(endings(10, is_open)), objective) < 1e-6


def test_every_position_has_the_value_that_a_solve_from_there_gives():
    """Careless bids lead back from forced positions, and the first solve has those too."""
    for start in islice(endings(7, lambda value: value == 1), 5):
        solution = solve(start)
        for rng in map(Random, range(12)):
            game = start
            while not game.finished:
                game = game.play(*(rng.choice(game.hand(colour)) for colour in Colour))
                assert solution.knows(game)
                assert solution.value(game) == pytest.approx(solve(game).value(), abs=1e-9)


@pytest.mark.parametrize("objective", Objective)
def test_it_answers_for_a_position_before_its_start(objective):
    game = played(1, left=5)
    assert solve(game, objective).value(game.undo()) == solve(game.undo(), objective).value()


def test_it_answers_for_a_game_that_parted_from_its_own_and_still_for_its_own():
    parting = played(1, left=5)
    one, other = (parting.play(*(parting.hand(c)[end] for c in Colour)) for end in (0, -1))
    solution = solve(one)
    assert not solution.knows(other)
    assert solution.value(other) == pytest.approx(solved(EVEN).value(other))
    assert solution.knows(one)


def test_a_solve_that_is_stopped_goes_on_from_where_it_was():
    shares = []

    def stop_each_time(share):
        shares.append(share)
        raise InterruptedError

    solution = charon.Solution(game := played(0, left=7), "win", stop_each_time)
    while not solution.knows(game):
        with pytest.raises(InterruptedError):
            solution.value()
    assert shares == sorted(shares)
    assert solution.value() == pytest.approx(solved(EVEN).value(game))


@pytest.mark.parametrize("objective", Objective)
def test_the_mirror_image_has_the_opposite_value(objective):
    game = next(endings(7, is_open))
    mirror = Game(EVEN.mirrored(), [bids[::-1] for bids in game.bids])
    assert solve(mirror, objective).value() == pytest.approx(-solve(game, objective).value())


def test_in_a_lost_game_the_margin_decides():
    for game in islice(endings(6, lambda value: value == -1), 4):
        by_margin = solve(game, "margin").odds(Colour.GOLD)
        assert solve(game).odds(Colour.GOLD) == pytest.approx(by_margin)


def test_in_a_won_game_the_margin_decides_only_among_bids_that_keep_the_win():
    tempted = 0
    for game in islice(endings(6, lambda value: value == 1), 25):
        solution = solve(game)
        risky = {gold for (gold, _), value in solution.outcomes().items() if value < 1}
        assert not risky & solution.odds(Colour.GOLD).keys()
        tempted += bool(risky & solve(game, "margin").odds(Colour.GOLD).keys())
    assert tempted


@pytest.mark.parametrize("objective", Objective)
def test_outcomes_are_the_values_one_round_on(objective):
    game = next(endings(5, is_open))
    solution = solve(game, objective)
    pairs = product(*(set(game.hand(colour)) for colour in Colour))
    assert solution.outcomes() == pytest.approx({p: solution.value(game.play(*p)) for p in pairs})


@pytest.mark.parametrize("objective", Objective)
def test_progress_climbs_to_one(objective):
    shares = []
    solve(next(endings(7, is_open)), objective, shares.append)
    assert shares == sorted(shares)
    assert (shares[0] < 0.2, shares[-1]) == (True, 1)


def test_a_finished_game_has_a_value_but_no_odds():
    game = played(0)
    assert solve(game, "margin").value() == game.score(Colour.GOLD) - game.score(Colour.SILVER)
    assert solve(game).value() == {"gold": 1, "draw": 0, "silver": -1}[game.result]
    with pytest.raises(IllegalBid, match="over"):
        solve(game).odds(Colour.GOLD)


def test_another_deal_is_refused():
    with pytest.raises(IllegalDeal, match="this solution is for 10S"):
        solve(played(0, left=2)).value(Game(EVEN.mirrored()))


def test_every_offered_name_is_there():
    assert all(getattr(charon, name).__name__ == name for name in charon.__all__)
    assert not hasattr(charon, "nonsense")


def test_the_tables_side_of_charon_never_loads_numpy():
    program = """
import queue, sys
from obolos.charon import fair_deals
from obolos.charon.process.client import Charon
from obolos.rules import Colour, Game
from obolos.model.effects import AskCharon
from obolos.model.sitting import Level

events = queue.Queue()
Charon(events.put).handle(AskCharon(1, Game(fair_deals()[0]), Colour.GOLD, Level.MEDIUM))
assert events.get().exact
assert "numpy" not in sys.modules
"""
    assert subprocess.run([sys.executable, "-c", program], capture_output=True).stderr == b""
