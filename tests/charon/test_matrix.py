from functools import cache
from unittest.mock import Mock

import numpy as np
import pytest

from obolos.charon.solver import matrix, rational, single
from tests.support.highs import Highs

KINDS = {
    "random": lambda rng, shape: rng.normal(size=shape) * 20,
    "win, draw or lose": lambda rng, shape: rng.integers(-1, 2, shape).astype(float),
    "mostly won": lambda rng, shape: np.minimum(rng.uniform(-1, 4, shape), 1),
    "repeated rows": lambda rng, shape: rng.normal(size=shape)[rng.integers(0, shape[0], shape[0])],
    "near ties": lambda rng, shape: rng.integers(0, 2, shape) + rng.normal(size=shape) * 1e-9,
    "rank two": lambda rng, shape: np.einsum(
        "ikg,kjg->ijg",
        rng.normal(size=(shape[0], 2, shape[2])),
        rng.normal(size=(2, *shape[1:])),
    ),
}


def assert_solved(games):
    highs = Highs()
    expected = [highs.value(games[:, :, game]) for game in range(games.shape[2])]
    values, rows, columns = matrix.equilibria(games, games.min(), games.max())
    assert matrix.values(games) == pytest.approx(expected, abs=1e-6)
    assert values == pytest.approx(expected, abs=1e-6)
    for game, value in zip(games.transpose(2, 0, 1), expected, strict=True):
        alone = single.equilibrium(game)
        proved = alone.value, min(alone.rows @ game), max(game @ alone.columns)
        assert proved == pytest.approx([value] * 3, abs=1e-6)
    for odds in (rows, columns):
        assert odds.min() >= 0
        assert odds.sum(axis=0) == pytest.approx(1)
    assert (games * rows[:, None]).sum(axis=0).min(axis=0) == pytest.approx(values, abs=1e-7)
    assert (games * columns[None]).sum(axis=1).max(axis=0) == pytest.approx(values, abs=1e-7)


@pytest.mark.parametrize("kind", KINDS)
def test_it_agrees_with_highs(kind):
    rng = np.random.default_rng(1)
    for shape in [(1, 1), (1, 5), (4, 1), (2, 2), (3, 7), (5, 5), (8, 4), (9, 9)]:
        assert_solved(KINDS[kind](rng, (*shape, 40)))


def test_a_game_with_one_payoff_throughout():
    assert_solved(np.full((3, 4, 2), -7.0))


def test_a_wrong_answer_of_the_simplex_is_caught_and_mended(monkeypatch):
    # Ties this near lead the simplex astray in one game of five, and a second try mends some.
    rng = np.random.default_rng(2)
    games = rng.integers(0, 2, (6, 6, 100)) + rng.normal(size=(6, 6, 100)) * 3e-9
    monkeypatch.setattr(rational, "solve", exactly := Mock(wraps=rational.solve))
    values, rows, columns = matrix.equilibria(games, games.min(), games.max())
    assert (games * rows[:, None]).sum(axis=0).min(axis=0) == pytest.approx(values, abs=single.GAP)
    assert (games * columns).sum(axis=1).max(axis=0) == pytest.approx(values, abs=single.GAP)
    assert 0 < exactly.call_count < 30


def test_an_answer_that_is_not_a_number_is_caught_and_mended():
    tiny = 1e-310  # whose reciprocal overflows
    _, rows, columns = matrix.equilibria(np.diag([3 * tiny, tiny])[:, :, None], 0, 3 * tiny)
    assert [*rows.ravel(), *columns.ravel()] == pytest.approx([0.25, 0.75, 0.25, 0.75])


@pytest.mark.parametrize("kind", KINDS)
def test_the_exact_last_resort_agrees_with_highs(kind):
    for game in KINDS[kind](np.random.default_rng(3), (5, 6, 5)).transpose(2, 0, 1):
        value, rows, columns = rational.solve(game.tolist())
        assert value == pytest.approx(Highs().value(game), abs=1e-6)
        assert (min(rows @ game), max(game @ columns)) == pytest.approx((value, value), abs=1e-12)


# Rhoads and Bartholdi, Games 3(4), 2012, as recomputed exactly in
# github.com/MateuszZacharecki/Linear-optimization-Spring-2023.
GOOFSPIEL = {
    1: [0.0470, 0.8327, 0.1203, 0, 0],
    2: [0.1855, 0, 0.7375, 0.0770, 0],
    3: [0.1182, 0.1188, 0, 0.7630, 0],
    4: [0.1226, 0.0735, 0.1915, 0.2043, 0.4081],
    5: [0.1123, 0.0241, 0, 0, 0.8636],
}


def test_it_reproduces_the_first_bids_of_five_card_goofspiel():
    def payoffs(mine, yours, prizes, prize):
        return [
            [
                prize * np.sign(a - b) + worth(mine - {a}, yours - {b}, prizes - {prize})
                for b in sorted(yours)
            ]
            for a in sorted(mine)
        ]

    @cache
    def worth(mine, yours, prizes):
        if not prizes:
            return 0.0
        games = np.array([payoffs(mine, yours, prizes, prize) for prize in prizes])
        return matrix.values(games.transpose(1, 2, 0)).mean()

    five = frozenset(GOOFSPIEL)
    for prize, published in GOOFSPIEL.items():
        found = single.equilibrium(payoffs(five, five, five, prize))
        assert found.rows == pytest.approx(published, abs=6e-5)
        assert found.columns == pytest.approx(published, abs=6e-5)
