"""The table: routes each event to the pockets and the current mode, and says what follows.

Invariants:
- A round is resolved only in `TableState`, which asks for it to be saved in the same step.
- Until then, views and effects depend on a coin's `TagStatus`, never on its value, and a mode
  learns of tags only through `secrecy`.
- Nothing is taken unseen: while a fault covers a mode's prompt, its tags and taps are dropped.
- The same events always give the same responses.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from math import inf
from random import Random

from obolos.model import events
from obolos.model.effects import Effect, Sound
from obolos.model.facts import Draft, GivenAway, Memory, Setup, Why
from obolos.model.messages import Say
from obolos.model.requests import Asked, Who
from obolos.model.seats import SEATS, Seat
from obolos.model.upkeep import PowerDipped, RestoreFailed, WentBack
from obolos.model.views import Half, Light, Notice, View
from obolos.rules import Colour, Deal
from obolos.table import seat_view
from obolos.table.actions.players import seat_by_token
from obolos.table.announcer import LATE_MS
from obolos.table.button import Gesture, PushButton
from obolos.table.dealer import Dealer
from obolos.table.modes.home import home
from obolos.table.modes.languages import FirstLanguage
from obolos.table.modes.main_menu import main_menu
from obolos.table.modes.mode import Aside, Mode
from obolos.table.modes.play import Play
from obolos.table.presenter import OFF_MS, Presenter
from obolos.table.requests import answer
from obolos.table.state import Fittings, TableState
from obolos.words.messages import buttons, game, machine


@dataclass(frozen=True, slots=True)
class Response:
    """All that follows from one event. Every `Save` among the effects comes before the view."""

    view: View
    effects: tuple[Effect, ...]
    alarm: float  # when a `Tick` is next due
    urgent: frozenset[Seat]  # the pockets worth reading without a pause
    # With a round: what to show if storing it is slow. `Shown` must follow as `view` goes up.
    meanwhile: View | None = None
    awaited: Seat | None = None  # the round waits for nothing but this seat's lid


class Table:
    def __init__(
        self,
        memory: Memory,
        fittings: Fittings,
        *,
        rng: Random,
        fair_stock: Sequence[Deal],
        deal: Deal | None = None,
        now: float = 0.0,
        language: str | None = None,
    ) -> None:
        """Take up where `memory` left off. The first `handle` gives the effects of doing so."""
        self._state = state = TableState(memory, fittings, Dealer(rng, fair_stock, deal), now)
        self._presenter = Presenter(state)
        self._buttons = {seat: PushButton(state.clock) for seat in SEATS}
        self._late_until = dict.fromkeys(SEATS, -inf)
        self._reader_fault = False
        self._aside: Aside | None = None
        self._at_rest: Response | None = None
        if language:
            for seat in SEATS:
                state.hear_suggestion(events.LanguageSuggested(seat, language))
        self._resume()

    @property
    def memory(self) -> Memory:
        return self._state.memory

    def troubles(self) -> list[str]:
        return self._presenter.troubles()

    def handle(self, event: events.Event) -> Response:
        state, clock = self._state, self._state.clock
        if self._at_rest and self._changes_nothing(event):
            clock.drift_to(event.at)
            return self._at_rest
        was_storing = state.result.storing
        while clock.alarm <= event.at:  # what fell due earlier happens first
            clock.move_to(clock.alarm)
            self._step()
        clock.move_to(event.at)
        self._hear(event)
        self._step()
        view, urgent = self._presenter.view(self._mode, self._beneath), state.urgent()
        awaited = self._awaited()
        self._at_rest = Response(view, (), clock.alarm, urgent, awaited=awaited)
        locked = self._presenter.locked() if state.result.storing and not was_storing else None
        return Response(view, state.take_effects(), clock.alarm, urgent, locked, awaited)

    def _awaited(self) -> Seat | None:
        """Never in a menu or before the first result, where a tag that is only tapped counts."""
        state = self._state
        if not isinstance(self._mode, Play) or not state.in_play.begun or state.in_play.solo:
            return None
        unsealed = [seat for seat in SEATS if not state.sealed(seat)]
        under_lids = all(p.has_lid and not p.keeps_result for p in map(state.pocket, SEATS))
        return unsealed[0] if under_lids and len(unsealed) == 1 else None

    @property
    def _mode(self) -> Mode:
        return self._aside or self._home

    @property
    def _beneath(self) -> Mode | None:
        """The mode that goes on under an aside."""
        return self._home if self._aside and self._aside.plays_on else None

    def _changes_nothing(self, event: events.Event) -> bool:
        """An idle table's polls are nearly all its work, so they skip the rest."""
        if not isinstance(event, events.Read) or event.uids or self._state.clock.alarm <= event.at:
            return False
        return self._state.pocket(event.seat).empty

    def _resume(self) -> None:
        state = self._state
        if state.memory.sitting and state.memory.enrolment.tags:
            bidding = state.in_play
            if not state.memory.practice and state.dealer.replaces(state.sitting):
                state.deal()
            elif bidding.begun and not bidding.abandoned:
                state.keep_result()
                if bidding.under_way and home(state.memory) is Play:
                    for seat in SEATS:
                        last = seat_view.reveal(bidding, seat)
                        state.announcer.say(seat, last, self._resumed(seat))
        blank = not state.memory.enrolment.tags and state.memory.draft.setup is Setup.NONE
        unasked = blank and state.fittings.wired and not state.reading(Seat.NEAR).language
        if blank and not (state.fittings.wired or state.fittings.learns_readers):
            state.note(Why.DRAFT, Draft(Setup.COINS))  # there is nothing to check
        self._aside = FirstLanguage(state) if unasked else None
        self._home = home(state.memory)(state)
        self._settle()

    def _resumed(self, seat: Seat) -> Half:
        bidding = self._state.in_play
        return Notice(game.resumed(round=len(bidding.played) + 1), row=seat_view.row(bidding, seat))

    def _hear(self, event: events.Event) -> None:
        state = self._state
        match event:
            case events.Read():
                self._read(event)
            case events.ReaderFault(seat=seat):
                state.hear_fault(seat)
            case events.Lid(seat=seat):
                was_shut = state.pocket(seat).shut
                state.hear_lid(event)
                if state.pocket(seat).shut != was_shut:
                    self._stir()
            case events.Button(seat=seat, down=down):
                if down and (light := self._presenter.light()) is not Light.BRIGHT:
                    # A tap only wakes the screen, but a dim one can be read, so a hold is meant.
                    self._buttons[seat].ignore_this_press(but_for_a_hold=light is Light.DIM)
                if self._aside and seat in self._aside.seats:  # a hold must not be cut short
                    self._aside.touch()
                self._stir()
                self._buttons[seat].edge(down)
            case events.CharonBid():
                state.hear_charon(event)
            case events.Answer():
                state.hear_answer(event)
                if isinstance(event, events.Reviewed):
                    self._keep_points(event)
            case events.LanguageSuggested():
                state.hear_suggestion(event)
            case events.Dated():
                state.hear_date(event)
            case events.Shown():
                state.hear_shown()
            case Asked():
                self._answer(event)
            case events.Recalled(memory=memory):
                state.recall(memory)
                state.lapse(*SEATS)
                self._resume()
            case events.Restored():
                self._tell(
                    machine.restored if state.memory.enrolment.tags else machine.not_restored
                )
            case events.HistoriesMet():
                self._tell(machine.two_sets_of_games)
            case WentBack():
                self._tell(machine.went_back)
            case RestoreFailed():
                self._tell(machine.restore_failed)
            case PowerDipped():
                self._tell(machine.weak_power)
            case events.StoreHealth() | events.PinsHealth():
                self._presenter.hear(event)
            case events.ScreenHealth(ok=ok):
                state.hear_screen(ok)
        self._settle()

    def _answer(self, request: Asked) -> None:
        """What only touches the roster or a setting leaves an open menu alone."""
        state, before = self._state, self._state.memory
        if request.asker.who is not Who.COMMAND:
            self._stir()
        aside = answer(state, request)
        now = state.memory
        if aside or now.in_play is not before.in_play or now.enrolment is not before.enrolment:
            self._sweep_aside()
            self._aside = aside

    def _tell(self, news: Say[[]]) -> None:
        """It stays until somebody plays or taps."""
        for seat in SEATS:
            self._state.announcer.say(seat, Notice(news(), hint=buttons.to_go_on()), each_ms=OFF_MS)

    def _keep_points(self, reviewed: events.Reviewed) -> None:
        """A review may come after the rematch has begun. One of a practice is never stored."""
        memory, points = self._state.memory, reviewed.verdict.points
        given = GivenAway(reviewed.game, *(round(points[colour], 3) for colour in Colour))
        practice = memory.practice and memory.practice.game == given.game
        if given != memory.given_away and not practice:
            self._state.note(Why.GIVEN_AWAY, given)

    def _read(self, read: events.Read) -> None:
        state, mode = self._state, self._mode
        if not (arrivals := state.hear_read(read, mode.asker)):
            return
        self._stir()
        if state.result.storing or not state.screen_works or self._presenter.covers(mode):
            mode.listen_afresh()
            return
        if self._aside:
            self._aside.touch()
        state.keep_time(in_use=True)
        mode.arrive(read.seat, arrivals)
        if mode.seats_tokens:
            self._aside = seat_by_token(state, read.seat, arrivals)

    def _stir(self) -> None:
        state, asleep = self._state, self._presenter.light() is Light.OFF
        if asleep and isinstance(self._mode, Play) and state.in_play.begun:
            for seat in SEATS:
                state.announcer.say(seat, self._resumed(seat))
        self._presenter.stir()

    def _step(self) -> None:
        state = self._state
        if state.settle_lids():
            self._stir()
        for seat, button in self._buttons.items():
            # While a round is being stored, a press is aimed at a screen that is no longer true.
            if (gesture := button.gesture()) and not state.result.storing:
                self._gesture(seat, gesture)
                self._settle()
        if not state.result.storing:
            self._step_modes()
        fault = any(state.pocket(seat).broken for seat in self._mode.readers)
        if fault and not self._reader_fault:
            state.sound(Sound.READER_FAULT)
        self._reader_fault = fault

    def _step_modes(self) -> None:
        state = self._state
        if aside := self._aside:
            aside.step()
            if aside.timed_out:
                self._sweep_aside()
            self._settle()
        if self._aside is None or self._aside.plays_on:
            before = state.memory
            self._home.step()
            if state.memory is not before:  # the aside was about the position before
                self._sweep_aside()
                self._presenter.stir()
                self._settle()
                self._home.step()

    def _sweep_aside(self) -> None:
        """It goes without being dismissed, so a tap that is on its way must do nothing."""
        for seat in self._aside.seats if self._aside else ():
            self._late_until[seat] = self._state.clock.now + LATE_MS
        self._aside = None

    def _gesture(self, seat: Seat, gesture: Gesture) -> None:
        state, mode = self._state, self._mode
        if gesture is Gesture.LET_GO:
            mode.let_go(seat)
        elif not state.screen_works:  # nobody should work a menu blind
            state.sound(Sound.SCREEN_FAULT)
        elif gesture is Gesture.TAP:
            self._tap(seat)
        elif self._asks_for_languages(seat):
            self._buttons[seat.other].ignore_this_press()
            self._aside = FirstLanguage(state)
        elif mode.hold_opens_menu:
            state.announcer.hush(*SEATS)
            state.result.release(*SEATS)
            self._late_until[seat] = -inf
            self._aside = main_menu(state, seat)
        else:
            mode.hold(seat)

    def _asks_for_languages(self, seat: Seat) -> bool:
        """Both buttons are held, where there is no menu yet to put a wrong language right."""
        no_coins = not self._state.memory.enrolment.tags
        return no_coins and self._aside is None and self._buttons[seat.other].down

    def _tap(self, seat: Seat) -> None:
        state, aside = self._state, self._aside
        if state.clock.now < self._late_until[seat]:
            return
        state.result.release(seat)
        if self._presenter.covers(self._mode):
            state.announcer.hush(seat)
        elif self._news_hides(seat):
            state.announcer.hush(*SEATS)
        elif not (
            aside and aside.plays_on and seat not in aside.seats and state.seal_by_button(seat)
        ):
            self._mode.tap(seat)

    def _news_hides(self, seat: Seat) -> bool:
        """It says that a tap goes on, so that tap must not step back in what lies beneath."""
        half = self._state.announcer.showing(seat)
        news = isinstance(half, Notice) and half.hint == buttons.to_go_on()
        return news and not (self._aside or isinstance(self._home, Play))

    def _settle(self) -> None:
        """Move on to the modes that the last happening calls for."""
        state = self._state
        if self._aside:
            self._aside = self._aside.next
        if self._home.opens:
            self._aside, self._home.opens = self._home.opens, None
        sitting = state.memory.sitting
        if state.memory.enrolment.tags and (sitting is None or sitting.abandoned):
            state.deal()
        if type(self._home) is not (wanted := home(state.memory)):
            self._home = wanted(state)
            if wanted is Play:  # a tag laid down while setting up is not a bid
                state.lapse(*SEATS)
