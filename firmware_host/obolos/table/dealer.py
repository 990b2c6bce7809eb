"""The rows that the table deals itself."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random

from obolos.model.settings import Settings
from obolos.model.sitting import Dealt, Sitting
from obolos.rules import Deal, Game


class Dealer:
    def __init__(self, rng: Random, fair_stock: Sequence[Deal], asked_for: Deal | None) -> None:
        self._rng = rng
        self._fair_stock = fair_stock
        self._asked_for = asked_for  # goes before any other row, once

    def replaces(self, stored: Sitting) -> bool:
        """At a start: whether a row that was asked for takes the place of this game."""
        if self._asked_for and (stored.over or stored.untouched):
            return True
        if self._asked_for == stored.game.deal:  # restarted with the same flags
            self._asked_for = None
        return False

    def deal(self, after: Sitting | None, settings: Settings) -> tuple[Sitting, Settings]:
        if self._asked_for is not None:
            row, dealt = self._asked_for, Dealt.ENTERED
            self._asked_for = None
        elif settings.fair_deals:
            # Walking the stock in order is what keeps a row from coming twice.
            index = settings.next_fair_deal
            if index is None:
                index = self._rng.randrange(len(self._fair_stock))
            row, dealt = self._fair_stock[index % len(self._fair_stock)], Dealt.FAIR
            settings = replace(settings, next_fair_deal=index + 1)
        else:
            row, dealt = Deal.shuffled(self._rng), Dealt.SHUFFLED
        sitting = after.followed_by(row, dealt) if after else Sitting(1, Game(row), dealt=dealt)
        return sitting, settings
