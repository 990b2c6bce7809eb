"""A running table that a page shows. `obolos emulate` has one kind, and `obolos laptop` another."""

from __future__ import annotations

import asyncio
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import AsyncIterator, Mapping
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from obolos.browser.changes import Changes
from obolos.browser.finger import Finger
from obolos.browser.opponents import OPPONENTS, PERSON, opponent_in, solo_for
from obolos.browser.scoreboard import OwnScoreboard
from obolos.browser.service_thread import ServiceThread
from obolos.browser.windows import Window
from obolos.model.events import LanguageSuggested
from obolos.model.facts import Memory, Setup
from obolos.model.hand import GONE
from obolos.model.languages import LANGUAGES
from obolos.model.requests import Asked, Asker, Refused
from obolos.model.seats import SEATS, Seat
from obolos.model.sitting import Bidding, Practice
from obolos.model.tags import Uid
from obolos.model.views import OneWay
from obolos.rules import Colour, Deal
from obolos.table.actions.games import NewMatch
from obolos.table.requests import request_for
from obolos.words.messages import page_refusals

if TYPE_CHECKING:
    from obolos.browser.actions import Move

Json = dict[str, Any]

SLOWEST_SAVE = 30.0  # seconds

_ENROLLING = (Setup.WIRING, Setup.COINS, Setup.CARDS)


class HostedTable(ABC):
    template: ClassVar[str]  # in web/, where it extends index.html
    moves: ClassVar[Mapping[str, Move[Any]]]  # besides those that every page has

    def __init__(self, service: ServiceThread, changes: Changes) -> None:
        self.service = service
        self.changes = changes
        self.fingers = {seat: Finger(partial(self.push, seat), changes) for seat in SEATS}
        self._open: list[Window] = []  # oldest first
        self._waiting_choice: tuple[str, Asker] | None = None  # for a first boot to end
        self._rearranging = asyncio.Lock()
        self._asking = False

    @abstractmethod
    def push(self, seat: Seat, down: bool) -> None:
        """Move that seat's button."""

    @abstractmethod
    def scene(self, window: Window) -> Json:
        """The table itself, as that window sees it."""

    def when_off(self, window: Window) -> Json:
        """What that window still shows while the table is switched off."""
        return {}

    def spare_token(self) -> Uid | None:
        """For a player who is added on the page."""
        return None

    async def clear_away(self) -> None:
        """Empty both pockets, unless real hands have to."""

    def seats_at(self, window: Window) -> tuple[Seat, ...]:
        """Whose screen and button that window is."""
        return (window.seat,) if window.has_hand else ()

    @asynccontextmanager
    async def running(self, scoreboard: OwnScoreboard, deal: Deal | None) -> AsyncIterator[None]:
        await asyncio.to_thread(self.service.start, deal)
        choosing = asyncio.create_task(self._choose_when_ready())
        try:
            async with scoreboard.running(self.service, self.service.language):
                yield
        finally:
            choosing.cancel()
            await asyncio.to_thread(self.service.stop)

    @property
    def windows(self) -> Counter[Seat]:
        """How many are open at each seat."""
        return Counter(seat for window in self._open for seat in self.seats_at(window))

    def opened(self, window: Window) -> None:
        self._open.append(window)
        self._lend_language(window)
        self.changes.announce()

    def _lend_language(self, window: Window) -> None:
        seats, code = self.seats_at(window), window.language.code
        for seat in seats if code in LANGUAGES else ():
            self.service.suggest(LanguageSuggested(seat, code, own_window=len(seats) == 1))

    async def closed(self, window: Window) -> None:
        self._open.remove(window)
        remaining = [it for it in self._open if self.seats_at(it) == self.seats_at(window)]
        if remaining and remaining[-1].language is not window.language:
            self._lend_language(remaining[-1])
        self.changes.announce()
        for seat in self.seats_at(window):  # it may have closed in the middle of a press
            await self.fingers[seat].release()

    @property
    def opponent(self) -> str:
        """As stored. During a first boot: whom the game after it will be against."""
        if self._waiting_choice:
            return self._waiting_choice[0]
        sitting = self.service.memory.sitting
        return opponent_in(sitting) if sitting else PERSON

    @property
    def enrolling(self) -> bool:
        """Nobody can bid just now."""
        memory = self.service.memory
        return not memory.enrolment.tags or memory.draft.setup in _ENROLLING

    def seated(self, seat: Seat) -> bool:
        """Whether this seat is a person's. A window on Charon's is shown nothing."""
        sitting = self.service.memory.in_play
        return sitting is None or seat in sitting.players

    def is_charons(self, window: Window) -> bool:
        """Whether he has every seat of that window's."""
        seats = self.seats_at(window)
        return bool(seats) and not any(map(self.seated, seats))

    def colour(self, seat: Seat) -> Colour:
        sitting = self.service.memory.in_play
        return sitting.colour(seat) if sitting else Colour(seat.section)

    async def play_again(self, seat: Seat) -> None:
        """Clear both pockets and tap, as at the real table."""
        ended = self.service.memory.in_play
        if not (ended and ended.game.finished):
            return
        if isinstance(self.service.view.picture, OneWay):
            raise Refused(page_refusals.menu_open())
        await self.clear_away()
        for _ in range(3):  # a tap may only wake the screen, or come before the coins are missed
            if await self.changes.until(lambda: self.service.memory.in_play != ended, GONE):
                return
            await self.fingers[seat].tap()

    async def choose_opponent(self, opponent: str, chooser: Asker) -> None:
        """During a first boot the choice waits for the game after it."""
        sitting = self.service.memory.sitting
        waits = sitting is None or self.enrolling
        self._waiting_choice = (opponent, chooser) if waits else None
        if sitting and not waits and opponent != opponent_in(sitting):
            solo = solo_for(opponent, sitting, chooser.seat)
            asker = chooser._replace(seat=solo.seat.other) if solo else chooser
            await self.ask(request_for(NewMatch(OPPONENTS[opponent]), asker))

    async def ask(self, request: Asked) -> None:
        """Returns once the table has done it, or raises `Refused`."""
        async with self._rearranging:
            if self.service.switched_off:
                raise Refused(page_refusals.switched_off())
            hands, self._asking = _hands(self.service.memory), True
            try:
                async with asyncio.timeout(SLOWEST_SAVE):
                    answered = await asyncio.shield(asyncio.wrap_future(self.service.ask(request)))
                if answered.refusal:
                    raise Refused(answered.refusal)
                if _hands(self.service.memory) != hands:
                    await self.clear_away()
            except TimeoutError as error:
                raise Refused(page_refusals.no_answer()) from error
            finally:
                self._asking = False
                self.changes.announce()

    async def answered(self) -> None:
        """Wait before looking: in another game, a coin that still lies there may be no secret."""
        await self.changes.until(lambda: not self._asking)

    async def settled(self) -> None:
        """Wait until nothing is being rearranged."""
        async with self._rearranging:
            pass

    async def switch_on(self) -> None:
        async with self._rearranging:
            if self.service.switched_off:
                await asyncio.to_thread(self.service.restart)

    async def _choose_when_ready(self) -> None:
        def due() -> tuple[str, Asker] | None:
            ready = self.service.memory.in_play and not self.enrolling
            return self._waiting_choice if ready else None

        while await self.changes.until(due) and (choice := due()):
            with suppress(Refused):  # the chooser then shows who does sit there
                await self.choose_opponent(*choice)


def _hands(memory: Memory) -> object:
    """This changes whenever other coins can be bid, or by somebody else."""
    now = memory.in_play
    return now and (now.number, practice_from(now), now.game.bids, now.solo)


def practice_from(bidding: Bidding) -> int | None:
    return bidding.from_round if isinstance(bidding, Practice) else None
