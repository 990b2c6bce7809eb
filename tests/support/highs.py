"""The yardstick: the same matrix games, one at a time, through HiGHS."""

from __future__ import annotations

import highspy
import numpy as np

from obolos.charon.solver.single import Floats


class Highs:
    """Given every advantage that we have: it skips saddle points, and sets up its solver once."""

    def __init__(self) -> None:
        self._highs = highspy.Highs()  # type: ignore[no-untyped-call]
        self._highs.setOptionValue("output_flag", False)
        self._highs.setOptionValue("presolve", "off")  # which only slows so small a problem
        self._highs.setOptionValue("threads", 1)

    def values(self, games: Floats) -> Floats:
        found: Floats = games.min(axis=1).max(axis=0)
        for game in np.flatnonzero(games.max(axis=0).min(axis=0) - found > 1e-11):
            found[game] = self.value(games[:, :, game])
        return found

    def value(self, payoffs: Floats) -> float:
        """Maximise Σy subject to Ay ≤ 1, with A shifted to be positive."""
        m, n = payoffs.shape
        shift = 1 - float(payoffs.min())
        lp = highspy.HighsLp()
        lp.num_row_, lp.num_col_ = m, n
        lp.col_cost_, lp.col_lower_, lp.col_upper_ = [-1.0] * n, [0.0] * n, [np.inf] * n
        lp.row_lower_, lp.row_upper_ = [-np.inf] * m, [1.0] * m
        lp.a_matrix_.start_ = list(range(0, m * n + 1, m))
        lp.a_matrix_.index_ = list(range(m)) * n
        lp.a_matrix_.value_ = (payoffs.T + shift).ravel().tolist()
        self._highs.passModel(lp)
        self._highs.run()
        if self._highs.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            raise ArithmeticError(f"HiGHS found no optimum for {payoffs}")
        return -1 / self._highs.getObjectiveValue() - shift
