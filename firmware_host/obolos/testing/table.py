"""A table under test, and all that can happen to it that is not a player's move."""

from __future__ import annotations

import os
import subprocess
import sys
from collections.abc import Callable, Collection, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL.Image import Image

from obolos.config import DEFAULT_GRACE_MS
from obolos.emulator import pieces
from obolos.model.effects import Save
from obolos.model.events import Dated
from obolos.model.facts import Why
from obolos.model.languages import LANGUAGES
from obolos.model.seats import SEATS, Seat
from obolos.model.tags import Uid
from obolos.model.wiring import SealBy
from obolos.rules import Deal, Game
from obolos.service.loop import HOUSEKEEPING_MS
from obolos.store.history import stored_memory
from obolos.store.journal import Store
from obolos.testing.charon import ScriptedCharon
from obolos.testing.errors import StepFailed
from obolos.testing.player import SimulatedPlayer
from obolos.testing.stage import Build, Stage
from obolos.testing.virtual import VirtualStage

_HOUSEKEEPING = HOUSEKEEPING_MS / 1000  # seconds within which the table looks at its folder


class SimulatedTable:
    """What `open_table` gives. `gold` has the near seat, and `silver` the far one.

        with open_table() as table:
            table.gold.bids(4)
            table.silver.bids(7)
            table.restart()
            assert table.game.bids == ((4, 7),)

    A step that cannot be done raises `StepFailed`. On virtual time, `faults.set` raises
    `NeedsWires` for a fault that exists only on a wire.
    """

    def __init__(self, stage: Stage) -> None:
        self.stage, self.faults, self.data = stage, stage.faults, stage.build.data
        self.gold, self.silver = self.players = [SimulatedPlayer(self, seat) for seat in SEATS]
        self._tokens: list[Uid] = []

    @property
    def game(self) -> Game:
        """The latest game, as it is read from the data folder."""
        if not (sitting := stored_memory(self.data).sitting):
            raise self.failure("no game is stored")
        return sitting.game

    @property
    def on(self) -> bool:
        return self.stage.on

    @property
    def date(self) -> datetime | None:
        """None, as on a Pi with no network, until it is set. It then moves on with the time."""
        seconds = self.stage.clock.date()
        return None if seconds is None else datetime.fromtimestamp(seconds, UTC)

    @date.setter
    def date(self, date: datetime | None) -> None:
        clock = self.stage.clock
        clock.date_at_zero = None if date is None else date.timestamp() - clock.now() / 1000
        self.stage.post(Dated(clock.date()))

    @property
    def disk_full(self) -> bool:
        """While it is set, the table can save nothing."""
        return self.stage.disk_full

    @disk_full.setter
    def disk_full(self, full: bool) -> None:
        self.stage.disk_full = full
        self.wait(_HOUSEKEEPING)

    def picture(self) -> Image:
        """The panel's 128×64 pixels, upright for Gold."""
        return self.stage.picture()

    def wait(self, seconds: float) -> None:
        """Days take no longer than seconds do: on wires, only the first five really pass."""
        if not 0 <= seconds < 1e10:
            raise ValueError(f"cannot wait for {seconds!r} seconds")
        self.stage.wait(seconds)

    def until(self, condition: Callable[[], object]) -> None:
        """Let time pass until the condition holds."""
        if not self.stage.until(condition, self.stage.patience):
            raise self.failure(f"what was awaited did not happen in {self.stage.patience:g} s")

    def cut_power(self) -> None:
        """Nothing is closed in good order. Coins, lids and faults stay as they are."""
        self.stage.cut()

    def restart(self, deal: Deal | str | None = None) -> None:
        """A power cut, unless the table is off already, and a new start."""
        row = _row(deal)
        self.stage.cut()
        self.stage.start(row)

    def card(self, value: int) -> Uid:
        """A tagged card."""
        for card in (*self.stage.memory.enrolment.cards, *pieces.PRINTED.cards):
            if card.value == value:
                return card.uid
        raise self.failure(f"no card is worth {value!r}")

    def token(self, name: str | None = None) -> Uid:
        """A new spare tag, on which a phone may have written a name."""
        self._tokens.append(uid := pieces.new_token(self.stage.memory, but=self._tokens))
        if name is not None:
            self.stage.stickers.write_text(uid, name)
        return uid

    def deal_tagged(self, deal: Deal | str) -> None:
        """Show each card to the pocket of the player whom Charon faces."""
        for card in Deal.parse(deal) if isinstance(deal, str) else deal:
            self.players[self.gold.colour is not card.faces].shows(self.card(card.value))

    def deal_plain(self, deal: Deal | str) -> None:
        """Enter each card with the button of the player whom it faces, once the screen asks."""
        for card in Deal.parse(deal) if isinstance(deal, str) else deal:
            self.players[self.gold.colour is not card.faces].enters(card.value)

    def clear_up(self) -> None:
        self.silver.pocket.open()
        self.silver.pocket.clear()
        for player in self.players:
            player.clears()

    def charon_bids(self, *values: int) -> None:
        """Give Charon the next coins that he is to seal. A restart makes him forget them."""
        charon, bidding = self.stage.service.charon, self.stage.memory.in_play
        if not isinstance(charon, ScriptedCharon):
            raise self.failure("with solver=True, Charon chooses his own bids")
        if not (bidding and bidding.solo) or bidding.game.finished:
            raise self.failure("Charon is not playing")
        if not charon.give(values):
            raise self.failure(f"Charon does not have the coins {values}")
        self.wait(0)

    def run(self, *arguments: object, input: str = "") -> subprocess.CompletedProcess[str]:
        """Run an `obolos` command with this table's `--data`. The table goes on meanwhile."""
        command = [sys.executable, "-m", "obolos", *map(str, arguments), "--data", str(self.data)]
        with ThreadPoolExecutor(1) as pool:
            ran = pool.submit(
                subprocess.run,
                command,
                input=input,
                capture_output=True,
                encoding="utf-8",
                env=os.environ | {"PYTHONUTF8": "1"},
            )
            # Time passes only for what the command writes, so that a slow start changes nothing.
            seen = _names(self.data)
            while wait([ran], timeout=0.01).not_done:
                if seen != (seen := _names(self.data)):
                    self.wait(_HOUSEKEEPING)
        self.wait(_HOUSEKEEPING)
        return ran.result()

    def failure(self, why: str) -> StepFailed:
        """An error to raise, which shows what both players see."""
        blank = "The screen is dark." if self.on else "The table is off."
        halves = (f"\n  {p} sees: " + (p.text or blank).replace("\n", " | ") for p in self.players)
        return StepFailed(why + "".join(halves))


@contextmanager
def open_table(
    deal: Deal | str | None = None,
    *,
    wires: bool = False,
    data: Path | str | None = None,
    language: str | None = "en",
    lids: bool | Collection[Seat] = True,
    grace_ms: int = DEFAULT_GRACE_MS,
    seal: str = "button",
    enrolled: bool = True,
    solver: bool = False,
    seed: int = 0,
    strict: bool = False,
) -> Iterator[SimulatedTable]:
    """A table with its pieces enrolled, in English, for two people.

        with open_table("10S 14G 2G 13S 7G 5G 8G 9S 12S 6S 3S 11G 4S") as table:
            assert "Bid for the 10" in table.gold.text

    With `wires`, the real drivers run on emulated chips; without, it runs on virtual time.
    docs/testing.md has the other options. A bad deal raises `IllegalDeal`, and a data folder that
    another table has open raises `AlreadyRunning`.
    """
    row = _row(deal)
    if language is not None and language not in LANGUAGES:
        raise ValueError(f"there is no language {language!r}: choose from {', '.join(LANGUAGES)}")
    if seal not in tuple(SealBy):
        raise ValueError(f"there is no seal {seal!r}: choose from {', '.join(SealBy)}")
    with ExitStack() as stack:
        scratch = Path(stack.enter_context(TemporaryDirectory(prefix="obolos-")))
        folder = scratch / "data" if data is None else Path(data).absolute()
        seats = () if seal == SealBy.TIME else SEATS if lids is True else tuple(lids or ())
        build = Build(folder, seats, grace_ms, language, seed, solver, strict, SealBy(seal))
        stage: Stage
        if wires:  # only now: the drivers are slow to import
            from obolos.emulator.hardware.rig import Rig
            from obolos.testing.wired import WiredStage

            stage = WiredStage(build, stack.enter_context(Rig(scratch / "rig", seed=seed)))
        else:
            stage = VirtualStage(build)
        if enrolled:
            with Store(folder, durable=False) as store:
                if not store.memory.enrolment.tags:
                    store.save([Save(Why.IMPORT, (pieces.PRINTED,))])
        stack.callback(stage.stop)
        stage.start(row)
        yield SimulatedTable(stage)


def _row(deal: Deal | str | None) -> Deal | None:
    return Deal.parse(deal) if isinstance(deal, str) else deal


def _names(data: Path) -> set[tuple[str, str]]:
    return {(folder, name) for folder, _, names in os.walk(data) for name in names}
