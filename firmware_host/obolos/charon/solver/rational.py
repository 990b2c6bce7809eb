"""One matrix game in exact fractions: slow, and the last resort when rounding defeats `single`."""

from __future__ import annotations

from fractions import Fraction


def solve(payoffs: list[list[float]]) -> tuple[float, list[float], list[float]]:
    """The value and both players' odds, by the simplex method. Bland's rule cannot cycle."""
    m, n = len(payoffs), len(payoffs[0])
    shift = 1 - Fraction(min(map(min, payoffs)))
    tableau = [
        [Fraction(payoff) + shift for payoff in row] + [Fraction(i == k) for k in (*range(m), i)]
        for i, row in enumerate(payoffs)
    ]
    tableau.append([Fraction(j < n) for j in range(n + m + 1)])
    basis = list(range(n, n + m))

    while gaining := [j for j in range(n + m) if tableau[m][j] > 0]:
        j = gaining[0]
        *_, i = min(
            (row[-1] / row[j], basis[i], i) for i, row in enumerate(tableau[:m]) if row[j] > 0
        )
        pivot_row = [cell / tableau[i][j] for cell in tableau[i]]
        tableau = [[a - row[j] * b for a, b in zip(row, pivot_row, strict=True)] for row in tableau]
        tableau[i], basis[i] = pivot_row, j

    total = -tableau[m][-1]
    rows = [float(-cell / total) for cell in tableau[m][n:-1]]
    columns = [float(tableau[basis.index(j)][-1] / total) if j in basis else 0.0 for j in range(n)]
    return float(1 / total - shift), rows, columns
