"""Composes the view: a mode's picture, whatever covers it, the LEDs and the screen's light."""

from dataclasses import replace

from obolos.model.events import PinsHealth, StoreHealth
from obolos.model.messages import Message
from obolos.model.seats import SEATS, Seat
from obolos.model.settings import Reading
from obolos.model.views import Glow, Half, Light, Notice, Picture, TwoWay, View
from obolos.table import seat_view
from obolos.table.modes.mode import Mode
from obolos.table.pocket import HINT_MS
from obolos.table.state import TableState
from obolos.words.messages import enrolment, game, machine, marks

DIM_MS = 2 * 60_000
OFF_MS = 10 * 60_000
MARK_MS = 2000


class Presenter:
    def __init__(self, state: TableState) -> None:
        self._state = state
        self._stirred_at = self._unsaved_since = state.clock.now
        self._pins_work = True

    def stir(self) -> None:
        self._stirred_at = self._state.clock.now

    def hear(self, health: StoreHealth | PinsHealth) -> None:
        if isinstance(health, PinsHealth):
            self._pins_work = health.ok
        elif health.unsaved is not self._state.unsaved:
            self._state.hear_unsaved(health.unsaved)
            self._unsaved_since = self._state.clock.now

    def troubles(self) -> list[str]:
        works = {
            f"the {seat.section} reader is offline": not self._state.pocket(seat).broken
            for seat in SEATS
        } | {
            "the screen is offline": self._state.screen_works,
            "the GPIO pins are offline": self._pins_work,
            "not saving": self._state.unsaved is None,
        }
        return [trouble for trouble, ok in works.items() if not ok]

    def light(self) -> Light:
        clock = self._state.clock
        if not clock.reached(self._stirred_at + DIM_MS):
            return Light.BRIGHT
        return Light.OFF if clock.reached(self._stirred_at + OFF_MS) else Light.DIM

    def covers(self, mode: Mode) -> bool:
        """Whether a fault hides this mode's prompts. It hides both halves, or neither."""
        return self._fault(mode, Seat.NEAR) is not None

    def view(self, mode: Mode, beneath: Mode | None) -> View:
        light = self.light()
        near, far = (self._glow(mode, beneath, seat, light) for seat in SEATS)
        mark = self._mark() if light is not Light.OFF and mode.marked else None
        works = self._state.screen_works
        tutoring = (beneath or mode).tutoring
        picture, unsaved = self._picture(mode), self._state.unsaved
        return View(picture, (near, far), light, unsaved, mark, works, tutoring, self._readings())

    def locked(self) -> View:
        """The bids can no longer be changed, and cannot yet be shown."""
        notice = Notice(game.locked())
        view = View(TwoWay(notice, notice, self._state.in_play.solo), (Glow.SEALED, Glow.SEALED))
        return replace(
            view, unsaved=self._state.unsaved, mark=self._mark(), readings=self._readings()
        )

    def _readings(self) -> tuple[Reading, Reading]:
        return self._state.reading(Seat.NEAR), self._state.reading(Seat.FAR)

    def _mark(self) -> Message | None:
        """There is room for only a few words, so they take turns."""
        if self._state.unsaved is None:
            if self._state.memory.practice:
                return marks.practice()
            sitting = self._state.memory.sitting
            return marks.tutored() if sitting and sitting.tutored else None
        clock = self._state.clock
        turn = int((clock.now - self._unsaved_since) // MARK_MS)
        turn += clock.reached(self._unsaved_since + (turn + 1) * MARK_MS)
        why = marks.why_not_saving(cause=self._state.unsaved)
        turns = marks.not_saving(), why, marks.keep_power_on(), marks.go_and_check()
        return turns[turn % len(turns)]

    def _picture(self, mode: Mode) -> Picture:
        picture = mode.picture()
        if not isinstance(picture, TwoWay):
            return picture
        near, far = (self._over(mode, seat) or picture[seat] for seat in SEATS)
        return replace(picture, near=near, far=far)

    def _over(self, mode: Mode, seat: Seat) -> Half | None:
        """What covers the mode's own half, if anything."""
        state = self._state
        if state.result.holds(seat):
            return seat_view.reveal(state.in_play, seat)
        return state.announcer.showing(seat) or self._fault(mode, seat) or self._left(mode, seat)

    def _fault(self, mode: Mode, seat: Seat) -> Notice | None:
        fault = self._state.reader_trouble(seat, mode.readers, mode.without_a_reader)
        fault = fault if self._pins_work else Notice(machine.pins())
        return fault and replace(fault, bid=mode.kept_in_sight(seat))

    def _left(self, mode: Mode, seat: Seat) -> Notice | None:
        """A tag that lay there before the mode was listening will never arrive."""
        since = self._state.pocket(seat).lying_since
        if not (mode.awaits_tags and seat in mode.readers) or since is None:
            return None
        unheard = since <= mode.listening_since
        waited = unheard and self._state.clock.reached(mode.listening_since + HINT_MS)
        return Notice(enrolment.left_lying()) if waited else None

    def _glow(self, mode: Mode, beneath: Mode | None, seat: Seat, light: Light) -> Glow:
        if not self._state.screen_works:
            return Glow.SCREEN_FAULT
        if light is Light.OFF:
            return Glow.OFF
        if seat in mode.readers and self._state.pocket(seat).broken:
            return Glow.READER_FAULT
        glow = mode.glow(seat)
        return beneath.glow(seat) if glow is Glow.OFF and beneath else glow
