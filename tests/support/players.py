"""Two players at a stand. They keep the score themselves, and know what the glass should show."""

from __future__ import annotations

import time
from collections.abc import Mapping
from contextlib import suppress
from random import Random

from obolos.emulator.pieces import PRINTED
from obolos.model.seats import SEATS, Seat
from obolos.model.sitting import Played, Sitting
from obolos.model.tags import Tag
from obolos.model.views import Bid, Picture
from obolos.rules import Deal, Game
from obolos.screens import draw
from obolos.screens.showing import Showing
from obolos.table import seat_view
from obolos.table.antenna import GONE_MS
from obolos.words.language import language_of
from tests.support.stand import Seen, Stand
from tests.support.waiting import until

Bids = Mapping[Seat, Tag]

PARTS = ("gold reader", "silver reader", "screen", "GPIO header")


def first_game(seed: int = 0) -> Sitting:
    return Sitting(1, Game(Deal.shuffled(Random(seed))))


def pixels(picture: Picture, language: str | None = None) -> bytes:
    near, far = (Showing(language_of(language)) for _ in SEATS)
    return draw(picture, near=near, far=far).tobytes()


def bid_half(sitting: Sitting, seat: Seat, sealed: tuple[Seat, ...]) -> Bid:
    score = seat_view.pair(sitting.scores, seat)
    return Bid(seat_view.row(sitting, seat), seat in sealed, seat.other in sealed, score)


def bid_screen(sitting: Sitting, *sealed: Seat, language: str | None = None) -> bytes:
    return pixels(seat_view.two_way(lambda seat: bid_half(sitting, seat, sealed)), language)


def result_screen(sitting: Sitting) -> bytes:
    return pixels(seat_view.two_way(lambda seat: seat_view.reveal(sitting, seat)))


def end_screen(sitting: Sitting) -> bytes:
    return pixels(seat_view.two_way(lambda seat: seat_view.end(sitting, seat)))


def hand(sitting: Sitting, seat: Seat) -> list[Tag]:
    own = (coin for coin in PRINTED.coins if coin.colour is sitting.colour(seat))
    return [coin for coin in own if coin.uid not in sitting.spent]


def after(sitting: Sitting, bids: Bids) -> Sitting:
    gold, silver = bids[sitting.gold_seat], bids[sitting.gold_seat.other]
    return sitting.after(gold.value, silver.value, Played(gold.uid, silver.uid))


class Players:
    def __init__(self, stand: Stand, sitting: Sitting, seed: int = 0) -> None:
        self.stand, self.rig, self.sitting = stand, stand.rig, sitting
        self.luck = Random(seed)
        self._since = self._logged = 0

    def sit_down(self, *flags: str) -> None:
        """Start the service, and wait until it has all its parts."""
        self._since, self._logged = len(self.stand.frames), len(self.stand.log)
        self.stand.start(*flags)
        self.wait_for_every_part()

    def wait_for_every_part(self) -> None:
        def working() -> bool:
            log = self.stand.log[self._logged :]
            return all(f"{part} works" in log for part in PARTS)

        until(working, "every part to work")

    def wait_for_polls(self, count: int, seats: tuple[Seat, ...] = SEATS) -> None:
        chips = self.rig.chips
        goals = {seat: chips[seat].polls + count for seat in seats}
        until(lambda: all(chips[s].polls >= goals[s] for s in seats), "some polls")

    def choose(self) -> Bids:
        return {seat: self.luck.choice(hand(self.sitting, seat)) for seat in SEATS}

    def clear_up(self) -> None:
        self._since = len(self.stand.frames)
        for pocket in self.rig.pockets.values():
            pocket.open()
            pocket.clear()

    def let_the_table_notice(self) -> None:
        """That the pockets are empty: it takes both time and reads."""
        self.wait_for_polls(2)
        time.sleep(GONE_MS / 1000)
        self.wait_for_polls(3)

    def bid(self, seat: Seat, coin: Tag) -> None:
        self.rig.pockets[seat].drop(coin.uid)
        self.rig.pockets[seat].shut()

    def see(self, screen: bytes, what: str) -> Seen:
        """Wait for a screen that has come up since the pockets were last cleared."""
        return self.see_one_of([screen], what)

    def see_one_of(self, screens: list[bytes], what: str) -> Seen:
        def seen() -> Seen | None:
            return next(filter(None, (self.stand.shown(it, self._since) for it in screens)), None)

        return until(seen, what)

    def see_result(self, bids: Bids) -> Seen:
        self.sitting = after(self.sitting, bids)
        return self.see(result_screen(self.sitting), f"round {len(self.sitting.played)}'s result")

    def play_round(self, bids: Bids | None = None) -> None:
        bids = bids or self.choose()
        self.clear_up()
        for seat, coin in bids.items():
            self.bid(seat, coin)
        self.see_result(bids)

    def see_final_score(self) -> None:
        self.clear_up()
        self._since -= 1  # it comes up by itself for players who are slow to clear up
        self.see(end_screen(self.sitting), "the final score")

    def tap(self, seat: Seat) -> None:
        self.rig.press(seat)
        time.sleep(0.05)
        self.rig.release(seat)

    def rematch(self) -> None:
        """The table deals, so the players learn the row from the store and check the glass."""
        over = self.sitting
        self.see_final_score()

        def dealt() -> Sitting | None:
            stored = self.stand.stored.sitting
            return stored if stored and stored.number != over.number else None

        def tapped_and_dealt() -> Sitting | None:
            """A tap may be refused, but one too many would turn the new game's page."""
            self.let_the_table_notice()
            self.tap(Seat.NEAR)
            with suppress(AssertionError):
                return until(dealt, within=5)
            return None

        self.sitting = until(tapped_and_dealt, "a rematch")
        assert (self.sitting.number, self.sitting.wins) == (over.number + 1, over.wins)
        self.see(bid_screen(self.sitting), "the new row")
