"""What a player does, in the words of the game."""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from obolos.emulator import pieces
from obolos.model.hand import GONE, HOLD, READ, TAP
from obolos.model.messages import Message
from obolos.model.seats import SEATS, Seat
from obolos.model.tags import Uid
from obolos.model.views import Glow, Half, Light, Menu, Notice, OneWay, Reveal, TwoWay
from obolos.model.wiring import SealBy
from obolos.rules import ROUNDS, Colour
from obolos.table.antenna import GONE_MISSES
from obolos.table.modes.plain_deal import VALUE_MS
from obolos.table.result_hold import HOLD_MS
from obolos.table.state import COUNTDOWN_MS
from obolos.testing import menus
from obolos.words.captions import caption
from obolos.words.language import ENGLISH, Language, language_of
from obolos.words.messages import dealing
from obolos.words.wording import label

if TYPE_CHECKING:
    from obolos.testing.table import SimulatedTable

_LID = 0.1  # seconds to move one, and for the table to believe it
_FAULT_GLOWS = (Glow.READER_FAULT, Glow.SCREEN_FAULT)


class SimulatedPlayer:
    """One seat's hands and eyes. Each step returns once the table has had time to answer it.

        table.gold.bids(4)
        table.silver.bids(7)
        table.gold.chooses("Undo last round")
        table.silver.agrees()

    `bids`, `coin`, `chooses`, `enters`, `agrees` and `declines` raise `StepFailed` if they cannot
    be done. The other steps are single moves, which expect nothing of the table.
    """

    def __init__(self, table: SimulatedTable, seat: Seat) -> None:
        self.table, self.seat, self._stage = table, seat, table.stage
        self.pocket = table.stage.pockets[seat]  # its moves take no time

    def __repr__(self) -> str:
        return self.seat.section.title()

    @property
    def other(self) -> SimulatedPlayer:
        return self.table.players[self.seat is Seat.NEAR]

    @property
    def colour(self) -> Colour:
        """Of this seat's coins, which is not its name once the players have swapped."""
        bidding = self._stage.memory.in_play
        return bidding.colour(self.seat) if bidding else Colour(self.seat.section)

    @property
    def text(self) -> str:
        """This player's half in words, in their language. It is empty while the screen is dark."""
        view, bidding = self._stage.view, self._stage.memory.in_play
        if not self._stage.on or view.light is Light.OFF:
            return ""
        words = caption(view, self.seat, self._language, charon=bool(bidding and bidding.solo))
        return "\n".join(part for part in words if part)

    @property
    def sees(self) -> Half | OneWay:
        """This player's half, or what fills the screen, as the table's own values."""
        picture = self._stage.view.picture
        return picture[self.seat] if isinstance(picture, TwoWay) else picture

    @property
    def glow(self) -> Glow:
        return self._stage.view.glows[self.seat is Seat.FAR]

    @property
    def offers(self) -> list[str]:
        """The labels of the menu that this player has open."""
        return [label(self._language, item) for item in self._menu.items] if self._menu else []

    def coin(self, value: int) -> Uid:
        """One of this player's coins, unspent if there is one."""
        memory, colour = self._stage.memory, self.colour
        own = pieces.coins(memory, colour) or [
            c for c in pieces.PRINTED.coins if c.colour is colour
        ]
        for coin in (*pieces.unspent(memory, colour), *own):
            if coin.value == value:
                return coin.uid
        raise self.table.failure(f"{self} has no coin worth {value!r}")

    def opens(self) -> None:
        self.pocket.open()
        self._stage.wait(_LID / 2)

    def shuts(self) -> None:
        self.pocket.shut()
        self._stage.wait(_LID)

    def lays(self, *tags: Uid) -> None:
        """In the pocket, beside whatever lies there."""
        for tag in tags:
            self.pocket.drop(tag)
        self._stage.let_it_read(self.seat, 2, 0.1)

    def clears(self) -> None:
        """Open the lid and empty the pocket. A result gets the time that it needs to go."""
        self.opens()
        self._takes(*self.pocket.tags)
        self._stage.until(lambda: not isinstance(self.sees, Reveal), HOLD_MS / 1000)

    def shows(self, tag: Uid) -> None:
        """Lay a card or a token on the pocket, and take it away again."""
        self.lays(tag)
        self._takes(tag)

    def puts_in(self, *tags: Uid) -> None:
        """Open the lid, swap what is inside for these, and shut it."""
        self.opens()
        self.pocket.clear()
        for tag in tags:
            self.pocket.drop(tag)
        self._stage.wait(_LID)
        self.shuts()

    def presses(self, seconds: float) -> None:
        self._stage.move_button(self.seat, True)
        try:
            self._stage.wait(min(seconds, READ))  # time for a look that makes up for a lost edge
            self._stage.leap(max(0, seconds - READ))
        finally:
            self._stage.move_button(self.seat, False)
        self._stage.wait(TAP)

    def taps(self, times: int = 1) -> None:
        for _ in range(times):
            self.presses(TAP)

    def holds(self) -> None:
        self.presses(HOLD)

    def seals(self, value: int) -> None:
        """The moves of a bid, whatever comes of them."""
        stage = self._stage
        coin = self.coin(value)
        if stage.build.seal is SealBy.TIME:
            self._takes(*(tag for tag in self.pocket.tags if tag == coin))  # it has to be laid anew
            self.puts_in(coin)
            return
        self.puts_in(coin)
        if not (self.seat in stage.build.lids and stage.memory.settings.lids):
            self.lays()  # the tap means a seal only once the coin has been read
            self.taps()

    def enters(self, value: int) -> None:
        """A plain card that faces this player: hold the button, and let go at its value."""
        stage, before = self._stage, self._stage.memory

        def is_up() -> bool:
            sees = self.sees
            running = isinstance(sees, Notice) and sees.message.say is dealing.running
            return isinstance(sees, Notice) and running and sees.big == value

        stage.move_button(self.seat, True)
        try:
            last = len(before.draft.cards) == ROUNDS - 1
            stage.wait(HOLD)
            for _ in range(0 if last else 2 * ROUNDS):
                if not is_up():
                    stage.wait(VALUE_MS / 2000)
            came = last or is_up()
        finally:
            stage.move_button(self.seat, False)
        stage.wait(TAP)
        if not came:
            raise self.table.failure(f"the card {value!r} did not come up for {self}")

    def bids(self, value: int) -> None:
        """Seal a coin. The second bid of a round returns once the result is shown."""
        table, stage = self.table, self._stage
        bidding = stage.memory.in_play
        if not (stage.on and bidding) or bidding.game.finished:
            raise table.failure(f"{self} cannot bid, since no game is being played")
        if self.seat not in bidding.players:
            raise table.failure(f"{self} cannot bid, since Charon has that seat")
        if value not in (hand := bidding.game.hand(self.colour)):
            raise table.failure(f"{self} cannot bid {value!r}, and has {' '.join(map(str, hand))}")

        def revealed() -> bool:
            now = stage.memory.in_play
            return bool(now and len(now.game.bids) > len(bidding.game.bids))

        timed = stage.build.seal is SealBy.TIME
        grace = max(stage.build.grace_ms, COUNTDOWN_MS * timed) / 1000
        self.seals(value)
        self._expect(
            lambda: revealed() or self.glow is Glow.SEALED or self._is_asked,
            f"{self}'s {value} did not seal",
        )
        if self._is_asked or self.other._is_asked:  # the question has that LED, so it tells no seal
            stage.until(revealed, grace + _LID * (1 + 2 * timed))
        elif bidding.solo or self.other.glow is Glow.SEALED:
            self._expect(revealed, "both have bid, but no result came", grace)

    def chooses(self, *labels: str) -> None:
        """Choose each item in turn, from the menu that is open or from wherever it is.

        The first words of a label will do. A question that follows is left for the test to answer.
        """
        for wanted in labels:
            if not self._menu:
                self._open_menu()
            assert self._menu
            item = menus.item_named(self._menu, wanted, self._language)
            for each in [item] if item else self._way_to(wanted):
                self._select(each)

    def agrees(self) -> None:
        """Choose Yes, in the question that waits for this player's answer."""
        if not self._is_asked:
            raise self.table.failure(f"no question waits for {self}'s answer")
        if not (isinstance(self.sees, Notice) and self.sees.yes):
            self.taps()
        self.holds()

    def declines(self) -> None:
        """Either player may."""
        if not (self._is_asked or self.other._is_asked):
            raise self.table.failure("no question waits for an answer")
        if isinstance(self.sees, Notice) and self.sees.yes:
            self.taps()
        self.holds()

    @property
    def _language(self) -> Language:
        return language_of(self._stage.view.reading(self.seat).language)

    @property
    def _menu(self) -> Menu | None:
        sees = self.sees
        return (
            sees if self._stage.on and isinstance(sees, Menu) and sees.facing is self.seat else None
        )

    @property
    def _is_asked(self) -> bool:
        return self._stage.on and self.glow is Glow.YOUR_TURN and isinstance(self.sees, Notice)

    def _expect(self, condition: Callable[[], object], otherwise: str, more: float = 0) -> None:
        stage = self._stage

        def hopeless() -> bool:
            return bool(stage.faults.active) and self.glow in _FAULT_GLOWS

        stage.until(lambda: condition() or hopeless(), stage.patience + more)
        if not condition():
            raise self.table.failure(otherwise)

    def _takes(self, *tags: Uid) -> None:
        for tag in tags:
            self.pocket.take(tag)
        if tags:
            self._stage.let_it_read(self.seat, GONE_MISSES + 1, GONE)

    def _open_menu(self) -> None:
        if self._stage.view.light is Light.OFF:
            self.taps()  # a waking press does nothing else
        if self._is_asked or self.other._is_asked:
            raise self.table.failure(f"{self} cannot open the menu while a question waits")
        self.holds()
        if not self._menu:
            raise self.table.failure(f"{self} cannot open the menu now")

    def _way_to(self, wanted: str) -> menus.Way:
        """From the menu that is open, if it leads there, or else from the top."""
        stage = self._stage
        dead = tuple(seat for seat in SEATS if stage.service.devices.health()[0][seat].problem)
        twin = menus.Twin(stage.memory, stage.service.devices.fittings, dead, self.seat)
        ways = menus.ways_to(twin, wanted, self._language)
        if not ways:
            raise self.table.failure(f"{self}'s menu has no item {wanted!r} now")
        if len(ways) > 1:
            named = "; ".join(" → ".join(label(ENGLISH, item) for item in way) for way in ways[:4])
            raise self.table.failure(f"{wanted!r} is in several of {self}'s menus, as in {named}")
        (way,) = ways
        while menu := self._menu:
            if starts := [place for place, item in enumerate(way) if item in menu.items]:
                return way[starts[-1] :]
            self._select(menu.items[-1])  # the way out
        self._open_menu()
        return way

    def _select(self, item: Message) -> None:
        for _ in self.offers:
            if self._menu and self._menu.chosen == item:
                self.holds()
                return
            self.taps()
        raise self.table.failure(f"{self} cannot reach {label(ENGLISH, item)!r}")
