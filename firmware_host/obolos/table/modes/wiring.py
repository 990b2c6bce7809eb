"""The wiring check. Each step is asked of one side, so an answer from the other means a swap."""

from dataclasses import replace

from obolos.model.effects import Sound, SwapReaders
from obolos.model.facts import Draft, Fact, Setup, Why
from obolos.model.seats import SEATS, Seat
from obolos.model.views import Glow, Half, Notice, TwoWay
from obolos.model.wiring import WiredPart
from obolos.table import seat_view
from obolos.table.modes.mode import Mode
from obolos.table.pocket import SETTLE_MS
from obolos.table.secrecy import Arrival
from obolos.table.state import TableState
from obolos.words.messages import buttons, enrolment, pockets, wiring

_PROMPTS = {
    WiredPart.BUTTONS: wiring.check_button,
    WiredPart.LEDS: wiring.check_led,
    WiredPart.LIDS: wiring.check_lid,
    WiredPart.READERS: wiring.check_reader,
}
_TELLS_READERS_CROSSED = (
    WiredPart.READERS,
    Seat.NEAR,
    Seat.FAR,
)  # the part, who is asked, who answers


class WiringCheck(Mode):
    without_a_reader = buttons.skip_check

    def __init__(self, state: TableState) -> None:
        super().__init__(state)
        # Buttons first: the LEDs are checked with them.
        fitted = {
            WiredPart.BUTTONS: SEATS if state.fittings.wired else (),
            WiredPart.LEDS: state.fittings.leds,
            WiredPart.LIDS: state.fittings.lids,
            WiredPart.READERS: SEATS,
        }
        self._checks = [(part, seat) for part, seats in fitted.items() for seat in seats]
        self._crossed = False  # the readers are to be swapped, once no tag would come along
        self._shut_at = {seat: state.pocket(seat).shut_at for seat in SEATS}

    @property
    def _passed(self) -> int:
        # The config may have lost a part since the draft was stored.
        return min(self.state.memory.draft.checks, len(self._checks) - 1)

    @property
    def _check(self) -> tuple[WiredPart, Seat]:
        return self._checks[self._passed]

    @property
    def readers(self) -> tuple[Seat, ...]:
        part, seat = self._check
        return (seat,) if part is WiredPart.READERS else ()

    @property
    def awaits_tags(self) -> bool:
        return True

    def tap(self, seat: Seat) -> None:
        self._answer(seat, WiredPart.BUTTONS, WiredPart.LEDS)

    def arrive(self, seat: Seat, tags: list[Arrival]) -> None:
        if not self.state.cross_talk:
            self._answer(seat, WiredPart.READERS)

    def step(self) -> None:
        if self._crossed and all(self.state.pocket(seat).empty for seat in SEATS):
            self.state.ask(SwapReaders())
            self._go_to(self._passed + 1)
        for seat in SEATS:
            shut_at = self.state.pocket(seat).shut_at
            if shut_at is None or shut_at == self._shut_at[seat]:
                continue
            if self.state.clock.reached(shut_at + SETTLE_MS):
                self._shut_at[seat] = shut_at
                self._answer(seat, WiredPart.LIDS)

    def hold(self, seat: Seat) -> None:
        if self._check[0] is WiredPart.LIDS:
            after_lids = len(self._checks) - len(SEATS)
            self._go_to(after_lids, replace(self.state.memory.settings, lids=False))
        else:
            self._go_to(self._passed + 1)

    def _answer(self, seat: Seat, *parts: WiredPart) -> None:
        part, asked = self._check
        if part not in parts or self._crossed:
            return
        if self.state.fittings.learns_readers and (*self._check, seat) == _TELLS_READERS_CROSSED:
            self.state.sound(Sound.ACCEPTED)
            self._crossed = True
            return
        if seat is not asked:
            self.state.refuse(Notice(wiring.swapped(part=part)), *SEATS)
            return
        self.state.sound(Sound.ACCEPTED)
        if part is WiredPart.LIDS:
            self._go_to(self._passed + 1, replace(self.state.memory.settings, lids=True))
        else:
            self._go_to(self._passed + 1)

    def _go_to(self, check: int, *facts: Fact) -> None:
        self._crossed = False
        if check < len(self._checks):
            draft = Draft(Setup.WIRING, checks=check)
        else:
            draft = Draft() if self.state.memory.enrolment.tags else Draft(Setup.COINS)
        self.state.save(Why.DRAFT, draft, *facts)
        self.listen_afresh()

    def picture(self) -> TwoWay:
        return seat_view.two_way(self._half)

    def _half(self, seat: Seat) -> Half:
        if self.state.cross_talk:
            return Notice(pockets.cross_talk())
        if self._crossed:
            return Notice(enrolment.left_lying())
        part, asked = self._check
        # Both halves ask about an LED, so that the screen does not give the answer away.
        say = _PROMPTS[part] if seat is asked or part is WiredPart.LEDS else wiring.check_wait
        return Notice(say(step=self._passed + 1, steps=len(self._checks)))

    def glow(self, seat: Seat) -> Glow:
        return Glow.YOUR_TURN if self._check == (WiredPart.LEDS, seat) else Glow.OFF
