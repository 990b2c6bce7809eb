"""A review in tenths of a percent, rounded so that its figures add up on paper."""

from __future__ import annotations

from dataclasses import dataclass

from obolos.charon.chances import CERTAIN, tenths
from obolos.charon.findings import Review, ReviewedRound
from obolos.rules import Colour


@dataclass(frozen=True)
class LedgerLine:
    """What moved one player's chance in a round, and where it ended."""

    round: ReviewedRound
    mistakes: dict[Colour, int]  # that player's lower it, and the other's raise it
    luck: int
    chance: int

    def for_the_other(self) -> LedgerLine:
        mistakes = {colour: -change for colour, change in self.mistakes.items()}
        return LedgerLine(self.round, mistakes, -self.luck, CERTAIN - self.chance)

    def cost(self, colour: Colour) -> int:
        return abs(self.mistakes[colour])


@dataclass(frozen=True)
class Ledger:
    """The deal, both players' mistakes and luck add up to the outcome, exactly."""

    deal: int
    lines: tuple[LedgerLine, ...]

    @classmethod
    def of(cls, review: Review, side: Colour) -> Ledger:
        """Silver's is made from Gold's, so that the two players read the same figures."""
        deal, lines = tenths(review.deal), tuple(map(_line, review.rounds))
        if side is Colour.GOLD:
            return cls(deal, lines)
        return cls(CERTAIN - deal, tuple(line.for_the_other() for line in lines))

    def mistakes(self, colour: Colour) -> int:
        return sum(line.mistakes[colour] for line in self.lines)

    @property
    def luck(self) -> int:
        return sum(line.luck for line in self.lines)

    @property
    def outcome(self) -> int:
        return self.lines[-1].chance


def _line(each: ReviewedRound) -> LedgerLine:
    """Rounding the running total, and not each step, keeps every sum exact."""
    after_gold = each.before - each.cost[Colour.GOLD]
    steps = each.before, after_gold, after_gold + each.cost[Colour.SILVER], each.after
    start, gold, silver, end = map(tenths, steps)
    return LedgerLine(
        each, {Colour.GOLD: gold - start, Colour.SILVER: silver - gold}, end - silver, end
    )
