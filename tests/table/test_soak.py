"""Game after game on one table, on virtual time, with mishaps: every score right, memory flat."""

import gc
import sys
from random import Random

import pytest

from obolos.charon.stock import fair_deals
from obolos.model.events import Button, Lid, Read, ReaderFault, Shown, Tick
from obolos.model.facts import Memory
from obolos.model.seats import SEATS
from obolos.rules import COINS
from obolos.table.state import Fittings
from obolos.table.table import Table
from tests.support.soak import WHOLE
from tests.support.usual import COINS_ONLY, PHONE

GAMES = 100_000 if WHOLE else 100


class Marathon:
    """Sends only the events that matter, where a reader would send every idle poll."""

    def __init__(self):
        self.rng = Random(1)
        self.table = Table(
            Memory(COINS_ONLY), Fittings(), rng=Random(2), fair_stock=fair_deals()[:5]
        )
        self.now = 0

    def send(self, event, *args, after=5):
        self.now += after
        response = self.table.handle(event(*args, at=self.now))
        self.view = response.view
        if response.meanwhile:
            self.send(Shown)

    def read(self, seat, *uids, after=5):
        self.send(Read, seat, uids, self.now + after, after=after)

    def bid(self, seat, coin):
        self.send(Lid, seat, False)
        self.send(Lid, seat, True, after=20)
        self.read(seat, coin)
        mishap = self.rng.randrange(20)
        if mishap == 0:
            self.send(ReaderFault, seat)
            self.read(seat, coin)
        elif mishap == 1:
            self.read(seat, coin, PHONE)
            for _ in range(12):
                self.read(seat, coin, after=70)
        elif mishap < 6:
            self.read(seat)
        self.read(seat, coin, after=30)

    def game(self):
        """Play, and give the score as worked out here."""
        hands = [self.rng.sample(COINS_ONLY.tags[n : n + 13], len(COINS)) for n in (0, 13)]
        score = [0, 0]
        for card, *coins in zip(self.table.memory.sitting.game.deal, *hands, strict=True):
            for seat, coin in zip(SEATS, coins, strict=True):
                self.bid(seat, coin.uid)
            self.send(Tick, after=400)
            gold, silver = (coin.value for coin in coins)
            taker = card.faces == "silver" if gold == silver else silver > gold
            score[taker] += card.value - coins[not taker].value
            for seat in SEATS:  # by now the coins before these have been missed often enough
                self.read(seat)
        for seat in SEATS:
            self.send(Lid, seat, False)
            for _ in range(12):
                self.read(seat, after=70)
        return score

    def rematch(self):
        self.send(Button, SEATS[0], True)
        self.send(Button, SEATS[0], False, after=80)
        self.send(Tick, after=50)


def blocks():
    """Less Python's cache of attributes, which keeps up to 4,096 of their names by chance."""
    (sys._clear_internal_caches if sys.version_info >= (3, 13) else sys._clear_type_cache)()
    gc.collect()
    return sys.getallocatedblocks()


@pytest.mark.soak
@pytest.mark.timeout(0)
def test_game_after_game():
    marathon, wins = Marathon(), [0, 0]
    for number in range(1, GAMES + 1):
        score = marathon.game()
        end = marathon.view.picture.near
        assert marathon.table.memory.sitting.number == number
        assert list(end.score) == score
        if score[0] != score[1]:
            wins[score[1] < score[0]] += 1
        assert list(end.wins) == wins
        marathon.rematch()
        if number == GAMES // 10:
            early = blocks()
    growth = blocks() - early
    print(f"\n{GAMES} games on virtual time, all scored right; {growth:+} blocks of memory")
    assert growth < 80, "even one object kept for each game would show"
