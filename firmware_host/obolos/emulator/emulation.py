"""The service on its rig, with a player's gestures at each seat. Clears up after each round."""

from __future__ import annotations

import asyncio
from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory

from obolos.emulator import disk, pieces
from obolos.emulator.changes import Changes
from obolos.emulator.gestures import Gestures
from obolos.emulator.hand import GONE
from obolos.emulator.hardware.rig import Rig
from obolos.emulator.opponents import FIRST_OPPONENT, OPPONENTS, opponent_in, solo_for
from obolos.emulator.scoreboard import EmulatedScoreboard
from obolos.emulator.service_thread import FolderChange, ServiceThread
from obolos.model.facts import Memory, Setup
from obolos.model.requests import Asked, Asker, Refused, Who
from obolos.model.seats import SEATS, Seat
from obolos.model.sitting import Bidding, Practice
from obolos.model.tags import Uid
from obolos.model.views import OneWay
from obolos.rules import Colour, Deal
from obolos.table.actions.games import NewMatch
from obolos.table.requests import request_for
from obolos.words.messages import page_refusals

# Seconds
LINGER = 2.8  # a result stays up this long, unless the player bids again
PATIENCE = 3.0  # for the table to answer a gesture
SLOWEST_SAVE = 30.0

_ENROLLING = (Setup.WIRING, Setup.COINS, Setup.CARDS)


class Emulation:
    def __init__(self, rig: Rig, service: ServiceThread, changes: Changes) -> None:
        self.rig = rig
        self.service = service
        self.changes = changes
        self.gestures = {seat: Gestures(seat, rig, service, changes) for seat in SEATS}
        self.written: dict[Uid, str] = {}  # the stickers that a name has been written on
        self.windows: Counter[Seat] = Counter()
        self._waiting_choice: tuple[str, Asker] | None = None  # for a first boot to end
        self._rearranging = asyncio.Lock()
        self._asking = False

    @property
    def opponent(self) -> str:
        """As stored. During a first boot: whom the game after it will be against."""
        if self._waiting_choice:
            return self._waiting_choice[0]
        sitting = self.service.memory.sitting
        return opponent_in(sitting) if sitting else FIRST_OPPONENT

    @property
    def enrolling(self) -> bool:
        """Nobody can bid just now."""
        memory = self.service.memory
        return not memory.enrolment.tags or memory.draft.setup in _ENROLLING

    def seated(self, seat: Seat) -> bool:
        """Whether this seat is a person's. A window on Charon's is shown nothing."""
        sitting = self.service.memory.in_play
        return sitting is None or seat in sitting.players

    def colour(self, seat: Seat) -> Colour:
        sitting = self.service.memory.in_play
        return sitting.colour(seat) if sitting else Colour(seat.section)

    def could_bid(self, seat: Seat, uid: Uid) -> bool:
        """Whether this piece would be a secret if it lay in that seat's pocket."""
        memory = self.service.memory
        tag = memory.enrolment.by_uid.get(uid)
        spent = memory.in_play is not None and uid in memory.in_play.spent
        return tag is not None and tag.colour is self.colour(seat) and not spent

    def pick_up(self, seat: Seat, uid: Uid) -> None:
        """Take a piece from wherever it lies.

        Whoever reaches for a coin of the other's hand makes them take back their bid, whichever
        coin that is. Otherwise finding a coin there, or not, would give the bid away.
        """
        taken = {uid}
        if self.could_bid(seat.other, uid):
            theirs = self.rig.pockets[seat.other].tags
            taken |= {each for each in theirs if self.could_bid(seat.other, each)}
        for pocket in self.rig.pockets.values():
            for each in taken.intersection(pocket.tags):
                pocket.open()  # nothing comes out through a shut lid
                pocket.take(each)

    async def bid(self, seat: Seat, uid: Uid) -> None:
        gestures = self.gestures[seat]
        if uid in self.rig.pockets[seat.other].tags or self.could_bid(seat.other, uid):
            self.pick_up(seat, uid)
        await (gestures.lay(uid) if gestures.by_hand else gestures.bid(uid))

    async def play_again(self, seat: Seat) -> None:
        """Clear both pockets and tap, as at the real table."""
        ended = self.service.memory.in_play
        if not (ended and ended.game.finished):
            return
        if isinstance(self.service.view.picture, OneWay):
            raise Refused(page_refusals.menu_open())
        await self._empty_both()
        for _ in range(3):  # a tap may only wake the screen, or come before the coins are missed
            if await self.changes.until(lambda: self.service.memory.in_play != ended, GONE):
                return
            await self.gestures[seat].tap()

    async def swap_colours(self) -> None:
        """Lay a coin of the other colour in each pocket, Charon's too, and take them back."""
        memory = self.service.memory
        if not memory.in_play or memory.in_play.begun or not memory.enrolment.tags:
            raise Refused(page_refusals.too_late_to_swap())
        await self._empty_both()
        await asyncio.sleep(GONE)
        for seat, gestures in self.gestures.items():
            await gestures.lay(pieces.coins(memory, self.colour(seat.other))[0].uid)
        await self.changes.until(lambda: self.service.memory.in_play != memory.in_play, PATIENCE)
        await self._empty_both()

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
                    await self._empty_both()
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

    async def restart(self, meanwhile: FolderChange | None = None) -> None:
        """Switch the table off and on. Coins stay where they lie, unless the set may change."""
        async with self._rearranging:
            if meanwhile in (disk.blank, disk.enrol):
                await self._empty_both()  # first: a coin that is not enrolled is shown face up
            await asyncio.to_thread(self.service.restart, meanwhile)

    async def switch_on(self) -> None:
        if self.service.switched_off:
            await self.restart()

    async def follow(self) -> None:
        """Do what a change in the game calls for, for as long as the emulator runs."""
        seen = self.service.memory.in_play

        def moved() -> bool:
            return self.service.memory.in_play != seen

        def due_choice() -> tuple[str, Asker] | None:
            ready = self.service.memory.in_play and not self.enrolling
            return self._waiting_choice if ready else None

        while True:
            await self.changes.until(lambda: moved() or due_choice())
            if choice := due_choice():
                with suppress(Refused):  # the chooser then shows who does sit there
                    await self.choose_opponent(*choice)
            before, seen = seen, self.service.memory.in_play
            if before is None or seen is None:
                continue
            helped = [each for each in self.gestures.values() if not each.by_hand]
            if seen.solo and seen.players != before.players:
                await self.gestures[seen.solo.seat].empty()  # whoever left took their coin along
            elif _practice_from(seen) != _practice_from(before):
                pass  # another game, with no round of its own to clear up
            elif _rounds_added(before, seen) > 0:
                shown = (seen.played[-1].gold, seen.played[-1].silver)
                for gestures in helped:
                    await gestures.if_holding(shown, gestures.pocket.open)
                await self.changes.until(moved, LINGER)
                for gestures in helped:
                    await gestures.if_holding(shown, gestures.pocket.clear)
            elif _rounds_added(before, seen) < 0:
                for gestures in helped:
                    await gestures.empty()

    async def _empty_both(self) -> None:
        for gestures in self.gestures.values():
            await gestures.empty()


def _hands(memory: Memory) -> object:
    """This changes whenever other coins can be bid, or by somebody else."""
    now = memory.in_play
    return now and (now.number, _practice_from(now), now.game.bids, now.solo)


def _practice_from(bidding: Bidding) -> int | None:
    return bidding.from_round if isinstance(bidding, Practice) else None


def _rounds_added(before: Bidding, after: Bidding) -> int:
    return len(after.played) - (len(before.played) if before.number == after.number else 0)


@asynccontextmanager
async def open_emulation(
    data: Path,
    *,
    opponent: str | None = None,
    deal: Deal | None = None,
    seed: int | None = None,
    blank: bool = False,
    language: str | None = None,
    share_on: str | None = None,
    scoreboard_port: int = 0,
) -> AsyncIterator[Emulation]:
    """With no `opponent`, the stored one plays on."""
    (disk.blank if blank else disk.enrol)(data)
    if opponent is None and not disk.holds_a_game(data):
        opponent = FIRST_OPPONENT
    changes = Changes()
    scoreboard = EmulatedScoreboard(changes, scoreboard_port, share_on)
    with TemporaryDirectory(prefix="obolos-") as wires, Rig(Path(wires), seed=seed or 0) as rig:
        rig.on_change(changes.announce)
        service = ServiceThread(rig.config_path, data, seed, changes.announce, scoreboard, language)
        await asyncio.to_thread(service.start, deal)
        emulation = Emulation(rig, service, changes)
        following = asyncio.create_task(emulation.follow())
        try:
            if opponent:
                await emulation.choose_opponent(opponent, Asker(Who.OWNER))
            async with scoreboard.running(service, language):
                yield emulation
        finally:
            following.cancel()
            disk.set_full(False)  # so that what has been waiting is saved
            await asyncio.to_thread(service.stop)
