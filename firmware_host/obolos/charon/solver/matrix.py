"""Zero-sum matrix games, thousands at a time. The row player maximises.

A batch has the shape (rows, columns, games). The games lie along the last axis, so that each
NumPy call sweeps all of them in one contiguous run.

No answer of the floating-point simplex is trusted: each is checked against both players' best
responses, and one that fails is solved again from the other side, then in exact fractions.
"""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from obolos.charon.solver import rational

Floats = NDArray[np.float64]
Ints = NDArray[np.intp]

GAP = 1e-9  # what the two best responses may gain together, as a share of the payoffs' range
_PIVOT = 1e-9  # anything smaller is rounding noise
_GAIN = 1e-11
_NEAR_TIE = 1e-12

# Freeing one large block teaches glibc to keep that much heap. Otherwise it hands every batch's
# arrays back to the kernel, and faulting them in again takes a third of the time.
np.empty(8 << 20, dtype=np.uint8)


class Equilibrium(NamedTuple):
    value: float
    rows: Floats
    columns: Floats


def equilibrium(payoffs: Floats) -> Equilibrium:
    """One game's value, and the odds with which each player should choose."""
    games = np.asarray(payoffs, dtype=np.float64)[:, :, None]
    value, rows, columns = equilibria(games)
    return Equilibrium(float(value[0]), _tidy(rows[:, 0]), _tidy(columns[:, 0]))


def equilibria(games: Floats) -> tuple[Floats, Floats, Floats]:
    """The values of a batch, and the odds of its rows and of its columns."""
    return _mixed(games, float(games.min()), float(games.max()))


def values(games: Floats) -> Floats:
    """The value of each game in a batch."""
    worst_of_row, best_of_column = games.min(axis=1), games.max(axis=0)
    value: Floats = worst_of_row.max(axis=0)
    unsettled = np.flatnonzero(best_of_column.min(axis=0) - value > _GAIN)  # no saddle point
    if unsettled.size:
        low, high = float(worst_of_row.min()), float(best_of_column.max())
        value[unsettled] = _mixed(games.take(unsettled, axis=2), low, high)[0]
    return value


def _mixed(games: Floats, low: float, high: float) -> tuple[Floats, Floats, Floats]:
    """Checked values and odds of games whose payoffs lie between `low` and `high`."""
    span = high - low or 1.0
    with np.errstate(all="ignore"):  # a game that goes astray fails the check
        rows, columns = _simplex(games, low, span)
        value, failed = _check(games, rows, columns, span)
        if failed.size:
            again = games[:, :, failed]
            columns[:, failed], rows[:, failed] = _simplex(-again.transpose(1, 0, 2), -high, span)
            value, failed = _check(games, rows, columns, span)
    for game in failed:
        value[game], rows[:, game], columns[:, game] = rational.solve(games[:, :, game].tolist())
    return value, rows, columns


def _check(games: Floats, rows: Floats, columns: Floats, span: float) -> tuple[Floats, Ints]:
    """The values that these odds prove, and the games for which they prove none."""
    floor = np.einsum("ijg,ig->jg", games, rows).min(axis=0)
    ceiling = np.einsum("ijg,jg->ig", games, columns).max(axis=0)
    return (floor + ceiling) / 2, np.flatnonzero(~(ceiling - floor <= GAP * span))


def _simplex(games: Floats, low: float, span: float) -> tuple[Floats, Floats]:
    """Both players' odds: maximise Σy subject to Ay ≤ 1, with A shifted to lie above `span`.

    Most games need two or three pivots, so no tableau is kept. A pivot would take the product of
    its column and its row from the tableau. Those two are kept instead, and each later pivot
    works out only the one column and the one row that it needs.
    """
    m, n, count = games.shape
    games = np.ascontiguousarray(games)
    shift, along_row = span - low, np.arange(n)[:, None] * count
    going = each = np.arange(count)  # the games that are not yet solved
    # Each of these has m numbers for a column and then n for a row. The first holds the tableau's
    # right-hand side and its gains, and the others the pivots so far.
    kept = np.empty((3, m + n, count))
    kept[0, :m], kept[0, m:] = 1, 1
    final = np.zeros((m + n, count))  # the first of `kept`, as each game ended
    # The choice that each of the m + n stands for, as an index into `odds`. A pivot swaps two.
    labels = np.arange((m + n) * count)

    # Beginning with a safe column and the best answer to it saves a third of the pivots.
    entering = _largest(games.max(axis=0) * -m - games.sum(axis=0) / 2)
    for pivots in range(1, 4 * (m + n)):
        width = len(going)
        edge, past, now = kept[0], kept[1:pivots], kept[pivots]
        column, row = now[:m], now[m:]
        flat_past = past.reshape(pivots - 1, now.size)

        in_games, across = entering * count + going, (m + entering) * width + each[:width]
        games.reshape(m, -1).take(in_games, axis=1, out=column, mode="clip")
        column += shift
        if pivots == 1:
            leaving = _largest(column + games.sum(axis=1) * _NEAR_TIE / 100)
        else:
            column -= np.einsum("kig,kg->ig", past[:, :m], flat_past.take(across, axis=1))
            # The ratio test, upside down and with some slack: of near ties it takes the largest.
            leaving = _largest((column - _PIVOT * span) / (np.abs(edge[:m]) + _NEAR_TIE))
        down = leaving * width + each[:width]
        games.take(leaving * (n * count) + going + along_row, out=row, mode="clip")
        row += shift
        if pivots > 1:
            row -= np.einsum("kjg,kg->jg", past[:, m:], flat_past.take(down, axis=1))

        # With these two changes, the product also leaves the pivot's own row and column right.
        pivot = now.take(down)
        now.ravel()[across], now.ravel()[down] = pivot + span, pivot - span
        row /= pivot
        edge[:m] -= column * (edge.take(down) / pivot)
        edge[m:] -= row * edge.take(across)
        leaves, enters = leaving * count + going, in_games + m * count
        labels[leaves], labels[enters] = labels[enters], labels[leaves]

        entering = _largest(edge[m:])
        more = edge[m:].max(axis=0) > _GAIN
        done, rest = (~more).nonzero()[0], more.nonzero()[0]
        if pivots == 1 and not done.size:
            continue
        final[:, going[done]] = edge.take(done, axis=1)
        if not rest.size:
            break
        before, kept = kept[: pivots + 1], np.empty((pivots + 2, m + n, rest.size))
        before.take(rest, axis=2, out=kept[:-1], mode="clip")
        going, entering = going[rest], entering[rest]

    # A choice is played only if it has changed sides.
    moved = (labels >= m * count).reshape(final.shape)
    final[:m] *= moved[:m]
    final[m:] *= moved[m:] - 1.0
    odds = np.empty_like(final)
    odds.ravel()[labels] = np.maximum(final, 0).ravel()
    rows, columns = odds[:m], odds[m:]
    return rows / rows.sum(axis=0), columns / columns.sum(axis=0)


def _largest(scores: Floats) -> Ints:
    """`argmax` down each column, several times quicker than NumPy's for a few long rows."""
    indices = np.arange(len(scores), dtype=np.uint8)[:, None]
    is_largest = (scores == scores.max(axis=0)).view(np.uint8)
    found: Ints = (is_largest * indices).max(axis=0).astype(np.intp)
    return found


def _tidy(odds: Floats) -> Floats:
    kept = np.where(odds > _GAIN, odds, 0.0)
    return kept / float(kept.sum())
