"""Every coin of many seeded positions is judged, and each verdict is checked from the rules."""

from collections import Counter
from itertools import product
from random import Random
from textwrap import wrap

import numpy as np
import pytest
from highspy import Highs

from obolos.charon import Review, ReviewedRound, levels, solve
from obolos.charon.findings import verdict
from obolos.charon.hindsight import review_with
from obolos.charon.mistakes import Choice, lessons_for_each_coin
from obolos.model.lessons import Lesson, Reason
from obolos.rules import Colour, Deal, Game
from obolos.words.language import ENGLISH
from obolos.words.lessons import why
from tests.support.positions import EVEN, endings, played, solved

GAMES = 24


@pytest.fixture(scope="module")
def solution():
    return solved(EVEN)


class Bidder:
    """One player's view of a position, worked out from the rules and the solver's values."""

    def __init__(self, solution, game, colour):
        self.solution, self.game, self.colour = solution, game, colour
        self.mine, self.theirs = (sorted(set(game.hand(c))) for c in (colour, colour.other))
        self.their_odds = solution.odds(colour.other, game)
        self.sign = 1 if colour is Colour.GOLD else -1
        self.wins, self.margins = solution.outcomes(game), solution.by_margin.outcomes(game)
        self.value = self.sign * solution.value(game)
        self.lessons = lessons_for_each_coin(solution, game, colour)

    def pair(self, mine, their):
        return (mine, their)[:: self.sign]

    def round(self, mine, their):
        return self.game.play(*self.pair(mine, their)).rounds[-1]

    def takes(self, mine, their):
        return self.round(mine, their).taker is self.colour

    def lead_now(self, mine, their):
        return self.round(mine, their).points * (-1 if self.takes(mine, their) else 1)

    def lead_at_the_end(self, mine, their):
        return -self.sign * self.margins[self.pair(mine, their)]

    def wins_for_sure(self, mine):
        return min(self.sign * self.wins[self.pair(mine, t)] for t in self.theirs) > 1 - 1e-9

    def on_average(self, measure, mine):
        return sum(often * measure(mine, their) for their, often in self.their_odds.items())


@pytest.fixture(scope="module")
def bidders(solution):
    """From games of perfect, sensible and random bids, on a fair row and late in shuffled ones."""
    found = []
    for seed in range(GAMES):
        rng, known, game = Random(seed), solution, Game(EVEN)
        if seed % 4:
            game = played(seed, left=7, start=Game(Deal.shuffled(rng)))
            known = solve(game)
        while not game.finished:
            found += [Bidder(known, game, colour) for colour in Colour]
            game = game.play(
                *(
                    levels.draw(known.odds(colour, game), rng)
                    if rng.random() < 0.7
                    else rng.choice(game.hand(colour))
                    for colour in Colour
                )
            )
    # Few won games have a sure win that costs points.
    for game in endings(6, lambda value: value == 1):
        choice = Choice(solution, game, Colour.GOLD)
        if max(map(choice.points, choice.odds)) > 0.05:
            break
    return [*found, Bidder(solution, game, Colour.GOLD)]


def is_true(it, lesson):
    coin, better, card = lesson.coin, lesson.better, it.game.card
    parting = [t for t in it.their_odds if it.takes(coin, t) != it.takes(better, t)]

    def later(mine):
        return it.on_average(it.lead_at_the_end, mine) - it.on_average(it.lead_now, mine)

    match lesson.reason:
        case Reason.SURE_WIN:
            return it.wins_for_sure(better) and not it.wins_for_sure(coin)
        case Reason.LOSES_ANYWAY:
            return better < coin and it.on_average(it.takes, coin) < 0.5
        case Reason.TIE_LOSES:
            return coin in it.their_odds and card.faces is it.colour.other and card.value < coin
        case Reason.TIE_TAKES:
            return better in parting and card.faces is it.colour and card.value < better
        case Reason.COSTLY_CARD:
            return better < coin and any(card.value > their for their in parting)
        case Reason.CHEAP_CARD:
            gains = (it.lead_now(better, t) - it.lead_now(coin, t) for t in parting)
            return better > coin and max(gains) > 0
        case Reason.WORTH_KEEPING:
            return later(better) > later(coin)
    return lesson.reason is Reason.UNCLEAR


def test_every_reason_is_true_of_its_position(bidders):
    told = [(it, lesson) for it in bidders for lesson in it.lessons]
    assert [(it.game, lesson) for it, lesson in told if not is_true(it, lesson)] == []
    counts = Counter((it.colour, lesson.reason) for it, lesson in told)
    assert counts.keys() == set(product(Colour, Reason))
    assert sum(counts[colour, Reason.UNCLEAR] for colour in Colour) < len(told) / 4


def test_the_better_coin_is_perfect_and_a_perfect_coin_has_no_lesson(bidders):
    for it in bidders:
        odds = it.solution.odds(it.colour, it.game)
        assert odds.keys() >= {lesson.better for lesson in it.lessons}
        assert odds.keys().isdisjoint(lesson.coin for lesson in it.lessons)


def test_points_alone_make_a_lesson_only_in_a_decided_game(bidders):
    values = {it.value for it in bidders for lesson in it.lessons if not lesson.chance}
    assert values == {-1, 1}


def test_points_that_the_win_calls_for_are_no_mistake(bidders):
    spent = set()
    for it in bidders:
        choice = Choice(it.solution, it.game, it.colour)
        for coin in choice.odds:
            if choice.points(coin) > 0.05:
                assert choice.lesson(coin) is None
                spent.add({1: "won", -1: "lost"}.get(it.value, "open"))
    assert spent == {"open", "won"}


def worst_case(leads, row):
    """By HiGHS: the least that a row gets from any of the opponent's perfect mixes."""
    lp = Highs()
    lp.setOptionValue("threads", 1)  # the first solver in a process sets it for all
    lp.silent()
    odds, value = [lp.addVariable(0, 1) for _ in leads[0]], lp.addVariable(-999, 999)
    gets = [lp.qsum(round(a, 9) * y for a, y in zip(each, odds, strict=True)) for each in leads]
    lp.addConstr(lp.qsum(odds) == 1)
    for each in gets:
        lp.addConstr(each <= value)
    lp.minimize(value)
    lp.addConstr(value <= (best := lp.val(value)) + 1e-9)
    lp.minimize(gets[row])
    return best - lp.getObjectiveValue()


def test_points_are_judged_against_the_perfect_opponent_who_punishes_most(bidders):
    for it in bidders[::11]:
        leads = np.array([[it.lead_at_the_end(m, t) for t in it.theirs] for m in it.mine])
        points = list(map(Choice(it.solution, it.game, it.colour).points, it.mine))
        wanted = [worst_case(leads, row) for row in range(len(leads))]
        assert points == pytest.approx(wanted, abs=1e-3)


def test_a_won_game_is_judged_among_the_coins_that_keep_it_won(bidders):
    spared = 0
    for it in (each for each in bidders if each.value == 1):
        safe = list(filter(it.wins_for_sure, it.mine))
        leads = np.array([[it.lead_at_the_end(m, t) for t in it.theirs] for m in safe])
        choice = Choice(it.solution, it.game, it.colour)
        assert all(choice.lesson(coin).chance for coin in it.mine if coin not in safe)
        for row, coin in enumerate(safe):
            if coin not in choice.odds and choice.points(coin) and worst_case(leads, row) < 1e-6:
                assert choice.lesson(coin) is None
                spared += 1
    assert spared


@pytest.mark.parametrize("colour", Colour)
def test_the_tutor_and_the_review_agree(solution, colour):
    found = review_with(solution, played(0))
    assert verdict(found).lessons[colour]
    for lesson in verdict(found).lessons[colour]:
        before = Game(EVEN, found.game.bids[: lesson.round - 1])
        assert lesson in lessons_for_each_coin(solution, before, colour)
        assert (lesson.card, lesson.coin) == (
            before.card.value,
            found.game.rounds[lesson.round - 1].bid(colour),
        )


@pytest.mark.parametrize("colour", Colour)
@pytest.mark.parametrize(
    ("costs", "rounds"),
    [
        ([(0.1, 0), (0, 9), (0.3, 1), (0.2, 0)], [3, 4, 1]),
        ([(0, 2), (0.004, 1), (0, 7), (0.01, 0)], [4, 3, 1]),
        ([(0.001, 0), (0, 0.04)], []),
    ],
)
def test_three_lessons_at_most_by_chance_and_then_by_points(colour, costs, rounds):
    game = played(0)

    def reviewed(number, chance, points):
        lesson = Lesson(number, 2, 2, 3, chance, points)
        both = dict.fromkeys(Colour, points)
        return ReviewedRound(number, game.rounds[0], 0.5, 0.5, {}, {}, both, {colour: lesson})

    brief = verdict(Review(game, tuple(reviewed(n, *each) for n, each in enumerate(costs, 1))))
    assert [lesson.round for lesson in brief.lessons[colour]] == rounds
    assert brief.points == {colour: sum(points for _, points in costs), colour.other: 0}


@pytest.mark.parametrize("reason", Reason)
def test_a_reason_fits_two_lines_of_the_screen(reason):
    for coin, better in product((2, 10), repeat=2):
        lines = wrap(why(ENGLISH, Lesson(13, 14, coin, better, 1, 1, reason)), 25)
        assert len(lines) == (0 if reason is Reason.UNCLEAR else 2)
