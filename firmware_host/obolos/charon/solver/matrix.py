"""Zero-sum matrix games, thousands at a time. The row player maximises.

A batch has the shape (rows, columns, games). The games lie along the last axis, so that each
NumPy call sweeps all of them in one contiguous run. `take` is told to clip, which is quicker than
checking indices that cannot be out of range.

Each answer is checked against both players' best responses, and one that fails is solved again by
`single`, which has the same method in its plain form.
"""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from obolos.charon.solver.single import GAP, LEAST_GAIN, LEAST_PIVOT, NEAR_TIE, Floats, equilibrium

Ints = NDArray[np.intp]

_NUDGE = 1e-14  # enough to break a tie, and too little to change a value

# Freeing one large block teaches glibc to keep that much heap. Otherwise it hands every batch's
# arrays back to the kernel, and faulting them in again takes a third of the time.
np.empty(8 << 20, dtype=np.uint8)


def values(games: Floats) -> Floats:
    """The value of each game in a batch."""
    worst_of_row, best_of_column = games.min(axis=1), games.max(axis=0)
    value: Floats = worst_of_row.max(axis=0)
    mixed = np.flatnonzero(best_of_column.min(axis=0) - value > LEAST_GAIN)  # no saddle point
    if mixed.size:
        low, high = float(worst_of_row.min()), float(best_of_column.max())
        value[mixed] = equilibria(games.take(mixed, axis=2, mode="clip"), low, high)[0]
    return value


def equilibria(games: Floats, low: float, high: float) -> tuple[Floats, Floats, Floats]:
    """The values, the rows' odds and the columns' odds of games with payoffs in that range."""
    span = high - low or 1.0
    with np.errstate(all="ignore"):  # a game that goes astray fails the check
        rows, columns = _simplex(games, low, span)
        floor = np.einsum("ijg,ig->jg", games, rows).min(axis=0)
        ceiling = np.einsum("ijg,jg->ig", games, columns).max(axis=0)
    value = (floor + ceiling) / 2
    for game in np.flatnonzero(~(ceiling - floor <= GAP * span)):
        value[game], rows[:, game], columns[:, game] = equilibrium(games[:, :, game])
    return value, rows, columns


def _simplex(games: Floats, low: float, span: float) -> tuple[Floats, Floats]:
    """Both players' odds: maximise Σy subject to Ay ≤ 1, with A shifted to lie above `span`.

    Most games need two or three pivots, so no tableau is kept. A pivot would take the product of
    its column and its row from the tableau. Those two are kept instead, and each later pivot
    works out only the one column and the one row that it needs.
    """
    m, n, count = games.shape
    games = np.ascontiguousarray(games)
    shift, along_row = span - low, np.arange(n)[:, None] * count
    going = np.arange(count)  # the games that are not yet solved
    # Each item has m numbers for a column and then n for a row. The first, the edge, holds the
    # tableau's right-hand side and its gains. The others are the pivots so far.
    kept = np.empty((3, m + n, count))
    # The choice that each of those m + n stands for, as an index into the odds. A pivot swaps two.
    labels = np.arange((m + n) * count)
    ended, edges = [going[:0]], [kept[0, :, :0]]

    # A safe first column, and ties that go to the choices which are best on average, save a third
    # of the pivots.
    games.sum(axis=1, out=kept[0, :m])
    games.sum(axis=0, out=kept[0, m:])
    entering = _largest(games.max(axis=0) * -m - kept[0, m:])
    kept[0] *= -_NUDGE / span
    kept[0] += 1

    for pivots in range(1, 4 * (m + n)):
        width = len(going)
        edge, now, each = kept[0], kept[pivots], np.arange(width)
        column, row = now[:m], now[m:]
        past = kept[1:pivots]
        flat_past = past.reshape(pivots - 1, now.size)

        enters, across = entering * count + going, (m + entering) * width + each
        games.reshape(m, -1).take(enters, axis=1, out=column, mode="clip")
        column += shift
        if pivots > 1:
            column -= np.einsum("kig,kg->ig", past[:, :m], flat_past.take(across, 1, mode="clip"))
        ratios = column - LEAST_PIVOT * span
        ratios /= np.abs(edge[:m]) + NEAR_TIE
        leaving = _largest(ratios)
        leaves, down = leaving * count + going, leaving * width + each
        games.take(leaving * (n * count) + going + along_row, out=row, mode="clip")
        row += shift
        if pivots > 1:
            row -= np.einsum("kjg,kg->jg", past[:, m:], flat_past.take(down, 1, mode="clip"))

        pivot = now.take(down)
        now.ravel()[across], now.ravel()[down] = pivot + span, pivot - span
        row /= pivot
        edge[:m] -= column * (edge.take(down) / pivot)
        edge[m:] -= row * edge.take(across)
        enters += m * count
        labels[leaves], labels[enters] = labels[enters], labels[leaves]

        more = edge[m:].max(axis=0) > LEAST_GAIN
        if pivots > 1 or not more.all():
            done, rest = (~more).nonzero()[0], more.nonzero()[0]
            ended.append(going[done])
            edges.append(edge.take(done, axis=1, mode="clip"))
            if not rest.size:
                break
            before, kept = kept[: pivots + 1], np.empty((pivots + 2, m + n, rest.size))
            before.take(rest, axis=2, out=kept[:-1], mode="clip")
            going = going[rest]
        entering = _largest(kept[0, m:])

    # A choice is played only if it has changed sides.
    labels = labels.reshape(m + n, count).take(np.concatenate(ended), axis=1, mode="clip")
    edge, is_column = np.concatenate(edges, axis=1), labels >= m * count
    edge[:m] *= is_column[:m]
    edge[m:] *= is_column[m:] - 1.0
    odds = np.zeros((m + n, count))
    odds.ravel()[labels] = np.maximum(edge, 0)
    rows, columns = odds[:m], odds[m:]
    return rows / rows.sum(axis=0), columns / columns.sum(axis=0)


def _largest(scores: Floats) -> Ints:
    """`argmax` down each column, several times quicker than NumPy's for a few long rows."""
    indices = np.arange(len(scores), dtype=np.uint8)[:, None]
    is_largest = (scores == scores.max(axis=0)).view(np.uint8)
    found: Ints = (is_largest * indices).max(axis=0).astype(np.intp)
    return found
