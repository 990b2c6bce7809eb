"""What the screen shows while the service looks after the table, and then of its answer."""

from obolos.model.events import Unsaved
from obolos.model.messages import Say
from obolos.model.seats import Seat
from obolos.model.upkeep import About, Ailment, BackedUp, Checked, SwitchingOff, Upkeep
from obolos.model.views import Link, Notice, Picture, TwoWay
from obolos.table.modes.booklet import Booklet
from obolos.table.modes.mode import Aside
from obolos.table.state import TableState
from obolos.words.messages import machine

LINE = 25  # letters that fit a line of a page, whatever the letters
ASK_AGAIN_MS = 2000


class _Waiting(Aside):
    """Asks the service for something, and says so until the answer comes."""

    idle_ms = 120_000
    request: Upkeep
    waiting: Say[[]]

    def __init__(self, state: TableState, seat: Seat) -> None:
        super().__init__(state)
        self.seat = seat
        state.ask_afresh(self.request, About, Checked, BackedUp, SwitchingOff)

    def tap(self, seat: Seat) -> None:
        self.leave()

    def picture(self) -> Picture:
        notice = self.notice()
        return TwoWay(notice, notice)

    def notice(self) -> Notice:
        return Notice(self.waiting())


class AskingAbout(_Waiting):
    request, waiting, plays_on = Upkeep.ABOUT, machine.looking, True

    def step(self) -> None:
        if about := self.state.answer(About):
            page = machine.about(
                version=about.version,
                model=about.model.replace("Raspberry ", "")[:LINE] or "-",
                count=about.games,
                free="?" if about.free_bytes is None else about.free_bytes // 10**6,
                address=about.address or "",
            )
            self.leave(Booklet(self.state, self.seat, [page]))


class Checking(_Waiting):
    request, waiting = Upkeep.CHECK, machine.checking

    def step(self) -> None:
        if not (checked := self.state.answer(Checked)):
            return
        count = len(checked.ailments)
        written = checked.report
        pages = [
            machine.checked(count=count, written=written)
            if count
            else machine.all_well(written=written)
        ]
        sd_card = checked.sd_card
        pages += [
            machine.ailment(ailment=self._told(it), sd_card=sd_card) for it in checked.ailments
        ]
        self.leave(Booklet(self.state, self.seat, [*pages, machine.not_tried()]))

    def _told(self, ailment: Ailment) -> Ailment:
        """The store knows better than the check why it is not saving."""
        full = ailment is Ailment.DISK_UNWRITABLE and self.state.unsaved is Unsaved.FULL
        return Ailment.DISK_FULL if full else ailment


class BackingUp(_Waiting):
    request, waiting = Upkeep.BACK_UP, machine.backing_up

    def notice(self) -> Notice:
        done = self.state.answer(BackedUp)
        return Notice(machine.backed_up(written=done.backup)) if done else super().notice()


class Stopping(_Waiting):
    request, waiting = Upkeep.SWITCH_OFF, machine.backing_up

    def tap(self, seat: Seat) -> None:
        """It is too late to stop."""

    @property
    def marked(self) -> bool:
        """The mark says to keep the power on, and the goodbye says to pull the plug."""
        return self.state.answer(SwitchingOff) is None

    def notice(self) -> Notice:
        if not (off := self.state.answer(SwitchingOff)):
            return super().notice()
        return Notice(machine.switching_off(written=off.backup, computer=off.computer))


class Addressing(_Waiting):
    """The scoreboard takes a moment to start, and the network may come later still."""

    request, waiting, plays_on = Upkeep.ABOUT, machine.looking, True

    def __init__(self, state: TableState, seat: Seat) -> None:
        super().__init__(state, seat)
        self._asked_at = state.clock.now

    def step(self) -> None:
        about, clock = self.state.answer(About), self.state.clock
        if about and not about.scoreboard and clock.reached(self._asked_at + ASK_AGAIN_MS):
            self._asked_at = clock.now
            self.state.ask(Upkeep.ABOUT)

    def picture(self) -> Picture:
        about = self.state.answer(About)
        return (
            Link(self.seat, about.scoreboard) if about and about.scoreboard else super().picture()
        )

    def notice(self) -> Notice:
        about = self.state.answer(About)
        return (
            Notice(machine.no_scoreboard(online=bool(about.address))) if about else super().notice()
        )
