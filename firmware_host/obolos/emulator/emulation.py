"""The service on its rig, with a player's gestures at each seat. Clears up after each round."""

from __future__ import annotations

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

from obolos.browser.changes import Changes
from obolos.browser.hosted import HostedTable, Json, practice_from
from obolos.browser.opponents import FIRST_OPPONENT
from obolos.browser.scoreboard import OwnScoreboard
from obolos.browser.service_thread import FolderChange, ServiceThread
from obolos.browser.windows import Window
from obolos.config import load_config
from obolos.emulator import disk, pieces
from obolos.emulator.gestures import Gestures
from obolos.emulator.hardware.rig import Rig
from obolos.emulator.moves import MOVES
from obolos.emulator.scene import EmulatedScene
from obolos.model.hand import GONE
from obolos.model.requests import Asker, Refused, Who
from obolos.model.seats import SEATS, Seat
from obolos.model.sitting import Bidding
from obolos.model.tags import Uid
from obolos.rules import Deal
from obolos.service.surroundings import Surroundings
from obolos.words.messages import page_refusals

# Seconds
LINGER = 2.8  # a result stays up this long, unless the player bids again
PATIENCE = 3.0  # for the table to answer a gesture


class Emulation(HostedTable):
    template = "emulator.html"
    moves = MOVES

    def __init__(self, rig: Rig, service: ServiceThread, changes: Changes) -> None:
        super().__init__(service, changes)
        self.rig = rig
        self.gestures: dict[Seat, Gestures] = {
            seat: Gestures(rig.pockets[seat], self.fingers[seat], service, changes)
            for seat in SEATS
        }
        self.written: dict[Uid, str] = {}  # the stickers that a name has been written on

    def push(self, seat: Seat, down: bool) -> None:
        (self.rig.press if down else self.rig.release)(seat)

    def scene(self, window: Window) -> Json:
        return EmulatedScene(self, window).whole()

    def when_off(self, window: Window) -> Json:
        return EmulatedScene(self, window).drawer() if window.has_drawer else {}

    def spare_token(self) -> Uid:
        return pieces.new_token(self.service.memory, self.written)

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

    async def swap_colours(self) -> None:
        """Lay a coin of the other colour in each pocket, Charon's too, and take them back."""
        memory = self.service.memory
        if not memory.in_play or memory.in_play.begun or not memory.enrolment.tags:
            raise Refused(page_refusals.too_late_to_swap())
        await self.clear_away()
        await asyncio.sleep(GONE)
        for seat, gestures in self.gestures.items():
            await gestures.lay(pieces.coins(memory, self.colour(seat.other))[0].uid)
        await self.changes.until(lambda: self.service.memory.in_play != memory.in_play, PATIENCE)
        await self.clear_away()

    async def restart(self, meanwhile: FolderChange | None = None) -> None:
        """Switch the table off and on. Coins stay where they lie, unless the set may change."""
        async with self._rearranging:
            if meanwhile in (disk.blank, disk.enrol):
                await self.clear_away()  # first: a coin that is not enrolled is shown face up
            await asyncio.to_thread(self.service.restart, meanwhile)

    async def follow(self) -> None:
        """Clear up after each round, for as long as the emulator runs."""
        seen = self.service.memory.in_play

        def moved() -> bool:
            return self.service.memory.in_play != seen

        while True:
            await self.changes.until(moved)
            before, seen = seen, self.service.memory.in_play
            if before is None or seen is None:
                continue
            helped = [each for each in self.gestures.values() if not each.by_hand]
            if seen.solo and seen.players != before.players:
                await self.gestures[seen.solo.seat].empty()  # whoever left took their coin along
            elif practice_from(seen) != practice_from(before):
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

    async def clear_away(self) -> None:
        for gestures in self.gestures.values():
            await gestures.empty()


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
    scoreboard = OwnScoreboard(changes, scoreboard_port, share_on)
    with TemporaryDirectory(prefix="obolos-") as wires, Rig(Path(wires), seed=seed or 0) as rig:
        rig.on_change(changes.announce)
        config = load_config(rig.config_path)
        given = Surroundings(store=disk.FillableStore)
        service = ServiceThread(config, data, seed, changes.announce, scoreboard, language, given)
        emulation = Emulation(rig, service, changes)
        async with emulation.running(scoreboard, deal):
            following = asyncio.create_task(emulation.follow())
            try:
                if opponent:
                    await emulation.choose_opponent(opponent, Asker(Who.OWNER))
                yield emulation
            finally:
                following.cancel()
                disk.set_full(False)  # so that what has been waiting is saved
