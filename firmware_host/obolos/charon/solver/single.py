"""One zero-sum matrix game, for a bid or its review. The row player maximises.

No answer of the floating-point simplex is trusted. Each is checked against both players' best
responses, and one that fails is solved again in exact fractions.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.float64]

GAP = 1e-9  # what the two best responses may gain together, as a share of the payoffs' range
LEAST_PIVOT = 1e-9  # anything smaller is rounding noise
LEAST_GAIN = 1e-11
NEAR_TIE = 1e-12


class Equilibrium(NamedTuple):
    value: float
    rows: Floats
    columns: Floats


def equilibrium(payoffs: Floats) -> Equilibrium:
    """The game's value, and the odds with which each player should choose."""
    payoffs = np.asarray(payoffs, dtype=np.float64)
    worst_of_row, best_of_column = payoffs.min(axis=1), payoffs.max(axis=0)
    row, column = int(worst_of_row.argmax()), int(best_of_column.argmin())
    low = worst_of_row.min()
    span = best_of_column.max() - low
    if best_of_column[column] - worst_of_row[row] <= LEAST_GAIN * span:  # a saddle point
        rows, columns = map(np.zeros, payoffs.shape)
        rows[row] = columns[column] = 1
        return Equilibrium(float(worst_of_row[row]), rows, columns)
    with np.errstate(all="ignore"):  # a game that goes astray fails the check
        rows, columns = _simplex((payoffs - low) / span + 1, column)
    floor, ceiling = (rows @ payoffs).min(), (payoffs @ columns).max()
    if ceiling - floor <= GAP * span:
        return Equilibrium(float(floor + ceiling) / 2, rows, columns)
    from obolos.charon.solver import rational  # it is seldom needed, and slow to load

    value, *odds = rational.solve(payoffs.tolist())
    return Equilibrium(value, *map(np.array, odds))


def _simplex(payoffs: Floats, entering: int) -> tuple[Floats, Floats]:
    """Both players' odds: maximise Σy subject to Ay ≤ 1, beginning with that column."""
    m, n = payoffs.shape
    tableau = np.ones((m + 1, n + 1))
    tableau[:m, :n] = payoffs
    limits, gains = tableau[:m, n], tableau[m, :n]
    labels = list(range(m + n))  # the choice that each row, and then each column, stands for
    for _ in range(4 * (m + n)):
        column = tableau[:, entering].copy()
        # The ratio test, upside down and with some slack: of near ties it takes the largest pivot.
        leaving = int(((column[:m] - LEAST_PIVOT) / (abs(limits) + NEAR_TIE)).argmax())
        pivot = column[leaving]
        row = tableau[leaving] / pivot
        # With these two changes, one update also leaves the pivot's own row and column right.
        row[entering], column[leaving] = 1 + 1 / pivot, pivot - 1
        tableau -= column[:, None] * row
        labels[leaving], labels[m + entering] = labels[m + entering], labels[leaving]
        if not gains[entering := int(gains.argmax())] > LEAST_GAIN:
            break

    odds = np.zeros(m + n)
    for index, weight in enumerate(limits.tolist() + (-gains).tolist()):
        if weight > LEAST_GAIN and (index < m) != (labels[index] < m):  # it has changed sides
            odds[labels[index]] = weight
    return odds[:m] / odds[:m].sum(), odds[m:] / odds[m:].sum()
