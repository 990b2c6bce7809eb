from collections import Counter
from functools import cache
from itertools import islice, pairwise, product
from random import Random
from statistics import fmean

import pytest

from obolos.charon import Bot, Level, levels
from obolos.model.level_ratings import RATINGS
from obolos.model.sitting import LADDER
from obolos.rules import Colour, Deal, Game
from tests.support.positions import EVEN, endings, is_open, played, solved


@cache
def odds_of(bot, game, colour):
    return bot.odds(game, colour).items()


def golds_chance(game, gold, silver):
    """Exact, so that no luck of the draw can pass or fail a test."""
    if game.finished:
        return {"gold": 1, "draw": 0.5, "silver": 0}[game.result]
    odds = product(odds_of(gold, game, Colour.GOLD), odds_of(silver, game, Colour.SILVER))
    return sum(p * q * golds_chance(game.play(g, s), gold, silver) for (g, p), (s, q) in odds)


def test_each_level_does_better_than_the_one_below_in_close_endings():
    """Whole games take too long here: `bench.solver_levels` holds each step to 60–75%."""
    games = [*islice(endings(3, is_open), 6)]
    for lower, upper in pairwise(Bot(level, solution=solved(EVEN)) for level in LADDER):
        edges = [golds_chance(it, upper, lower) - golds_chance(it, lower, upper) for it in games]
        assert fmean(edges) > 0.01, upper.level


def test_the_ratings_make_each_step_60_to_75_percent():
    assert sorted(RATINGS, key=RATINGS.get) == list(Level)
    for lower, upper in pairwise(LADDER):
        assert 0.6 <= 1 / (1 + 10 ** ((RATINGS[lower] - RATINGS[upper]) / 400)) <= 0.75


@pytest.mark.parametrize("level", Level)
@pytest.mark.parametrize("left", range(1, 14))
def test_odds_are_over_the_coins_in_hand(level, left):
    game = played(left, left)
    advice = levels.rule_of_thumb(game, Colour.SILVER)
    odds = levels.odds_at(level, game, Colour.SILVER, advice)
    assert odds.keys() == set(game.hand(Colour.SILVER))
    assert sum(odds.values()) == pytest.approx(1)


def test_perfect_play_takes_the_advice_as_it_is():
    advice = {3: 0.25, 9: 0.75}
    assert levels.odds_at(Level.PERFECT, played(0, 13), Colour.GOLD, advice) == advice


@pytest.mark.parametrize(("first", "coin"), [(0, 10), (12, 2)])
def test_the_rule_of_thumb_is_high_coins_on_low_cards(first, coin):
    deal = Deal.parse(" ".join(f"{value}G" for value in range(2, 15))).swapped(0, first)
    odds = levels.rule_of_thumb(Game(deal), Colour.GOLD)
    assert max(odds, key=odds.get) == coin


def test_draws_follow_the_odds():
    rng = Random(0)
    drawn = Counter(levels.draw({3: 0.25, 9: 0.75}, rng) for _ in range(2000))
    assert drawn == pytest.approx({3: 500, 9: 1500}, abs=70)
