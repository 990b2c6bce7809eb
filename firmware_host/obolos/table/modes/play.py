"""Bidding: the mode of an ordinary game."""

from obolos.model.effects import Ponder, Sound
from obolos.model.facts import Why
from obolos.model.messages import Message, Say
from obolos.model.seats import SEATS, Seat
from obolos.model.sitting import Sitting
from obolos.model.views import Bid, Cards, Glow, Half, Notice, Tutoring, TwoWay
from obolos.table import seat_view
from obolos.table.modes.mode import Mode
from obolos.table.modes.tagged_deal import start_tagged_deal
from obolos.table.opening import with_opening
from obolos.table.pocket import Problem
from obolos.table.secrecy import Arrival
from obolos.table.state import TableState
from obolos.table.tutor import Tutor, let_speak
from obolos.words.messages import buttons, game, pockets

PONDER_MS = 1500  # after the first reveal, so that starting the solver never competes with it

_MISTAKES = {
    Problem.STRANGER: pockets.stranger,
    Problem.CARD: pockets.card,
    Problem.TOKEN: pockets.token,
    Problem.SPENT: pockets.spent,
    Problem.CROWDED: pockets.crowded,
    Problem.SPENT_BESIDE: pockets.spent_beside,
}
_REMINDERS = {
    Problem.LEFT_INSIDE: pockets.left_inside,
    Problem.NOTHING_READ: pockets.nothing_read,
    Problem.LID_NOT_OPENED: pockets.lid_not_opened,
    Problem.LID_REOPENED: pockets.lid_reopened,
    Problem.NOT_TAPPED: pockets.not_tapped,
    Problem.NOT_LIFTED: pockets.not_lifted,
}


class Play(Mode):
    hold_opens_menu = True
    seats_tokens = True
    without_a_reader = buttons.use_open_bids

    def __init__(self, state: TableState) -> None:
        super().__init__(state)
        self._pages = dict.fromkeys(SEATS, 0)
        self._problems: dict[Seat, Problem | None] = dict.fromkeys(SEATS)
        # The moments at which a lid was shut and nothing was read, since that seat's last seal.
        self._unread: dict[Seat, set[float | None]] = {seat: set() for seat in SEATS}
        self._scolded: set[Seat] = set()
        self._mix_up: Say[[]] | None = None  # between the two readers
        self._count: int | None = None
        self._begun_at: float | None = None
        self._pondered = False
        self._tutor = Tutor(state)

    @property
    def tutoring(self) -> Tutoring | None:
        return self._tutor.tutoring

    @property
    def readers(self) -> tuple[Seat, ...]:
        return self.state.in_play.players

    def tap(self, seat: Seat) -> None:
        state = self.state
        if state.seal_by_button(seat):
            return
        if state.announcer.showing(seat):
            state.announcer.hush(seat)
        elif seat in state.in_play.players:
            self._pages[seat] = (self._pages[seat] + 1) % (len(self._other_pages(seat)) + 1)
            if self._turned_to(seat) == Notice(game.tutor_thinks()):
                let_speak(state)

    def arrive(self, seat: Seat, tags: list[Arrival]) -> None:
        if not self.state.in_play.begun:
            start_tagged_deal(self.state, seat, tags)

    def step(self) -> None:
        state = self.state
        self._swap_colours_if_both_did()
        for seat in state.watch_pockets():
            state.sound(Sound.SEALED)
            state.announcer.hush(seat)
            self._unread[seat].clear()
        crossed = pockets.readers_crossed if state.readers_crossed else None
        self._mix_up = pockets.cross_talk if state.cross_talk else crossed
        for seat in state.in_play.players:
            self._watch(seat)
        if self._count != (count := state.countdown) and count:
            state.sound(Sound.COUNTDOWN)
        self._count = count
        self._ponder()
        self._tutor.step()
        if state.resolve_sealed():
            self._pages = dict.fromkeys(SEATS, 0)

    def _watch(self, seat: Seat) -> None:
        state, pocket = self.state, self.state.pocket(seat)
        if (problem := pocket.problem()) is not self._problems[seat]:
            self._problems[seat] = problem
            if problem is Problem.NOTHING_READ:
                self._unread[seat].add(pocket.shut_at)
            if problem in _REMINDERS:  # a page may be turned over it, but must not hide its coming
                self._pages[seat] = 0
        if not self._mistake(seat):
            self._scolded.discard(seat)
        # Coins pass an open pocket all the time, so the sound waits for the lid.
        elif seat not in self._scolded and (pocket.covered() or not pocket.has_lid):
            self._scolded.add(seat)
            state.sound(Sound.MISTAKE)
            state.announcer.hush(seat)

    def _mistake(self, seat: Seat) -> Message | None:
        if self._mix_up:
            return self._mix_up()
        problem = self._problems[seat]
        if problem is None or seat not in self.state.in_play.players:
            return None
        if problem in (Problem.CARD, Problem.TOKEN) and not self.state.in_play.begun:
            return None  # it has done its work, and is about to be lifted
        if problem is Problem.FOREIGN:
            return pockets.foreign(colour=self.state.in_play.colour(seat))
        return _MISTAKES[problem]() if problem in _MISTAKES else None

    def _swap_colours_if_both_did(self) -> None:
        state, sitting = self.state, self.state.sitting
        if not (sitting.begun or state.memory.practice) and state.colours_crossed:
            state.save(Why.COLOURS, sitting.with_colours_swapped())
            for seat in SEATS:
                state.announcer.say(
                    seat, Notice(game.now_playing(colour=state.in_play.colour(seat)))
                )

    def _ponder(self) -> None:
        state = self.state
        if not state.in_play.begun:
            self._begun_at, self._pondered = None, False
        elif self._begun_at is None:
            self._begun_at = state.clock.now
        elif not self._pondered and state.clock.reached(self._begun_at + PONDER_MS):
            self._pondered = True
            state.ask(Ponder(state.in_play.game))

    def picture(self) -> TwoWay:
        return seat_view.for_players(self.state.in_play, self._half)

    def _half(self, seat: Seat) -> Half:
        bidding = self.state.in_play
        row = seat_view.row(bidding, seat)
        if mistake := self._mistake(seat):
            return Notice(mistake, row=None if mistake.say is pockets.readers_crossed else row)
        if count := self.state.countdown:
            return Notice(pockets.counting(count=count), row=row)
        if page := self._turned_to(seat):
            return page
        if (problem := self._problems[seat]) and (reminder := _REMINDERS.get(problem)):
            again = problem is Problem.NOTHING_READ and len(self._unread[seat]) > 1
            return Notice(pockets.never_read() if again else reminder(), row=row)
        if self.state.pocket(seat).keeps_result:
            return seat_view.reveal(bidding, seat)
        return with_opening(self.kept_in_sight(seat), self.state, seat)

    def kept_in_sight(self, seat: Seat) -> Bid:
        bidding, sealed = self.state.in_play, self.state.sealed
        row, score = seat_view.row(bidding, seat), seat_view.pair(bidding.scores, seat)
        # Until the first result, the players may want to check their cards against the screen's.
        on_table = isinstance(bidding, Sitting) and bidding.real_cards and bidding.begun
        return Bid(row, sealed(seat), sealed(seat.other), score, on_table)

    def _turned_to(self, seat: Seat) -> Half | None:
        page = self._pages[seat]
        return next(iter(self._other_pages(seat)[page - 1 :]), None) if page else None

    def _other_pages(self, seat: Seat) -> list[Half]:
        bidding, tutoring = self.state.in_play, self.tutoring
        hint = (tutoring and tutoring.hint) or Notice(game.tutor_thinks())
        hints: list[Half] = [hint] if self._tutor.listens else []
        large = self.state.reading(seat).large_print
        cards = [Cards(seat_view.row(bidding, seat))] if large else []
        return [*cards, *hints, seat_view.hands(bidding, seat), seat_view.rounds(bidding, seat)]

    def glow(self, seat: Seat) -> Glow:
        bidding = self.state.in_play
        if self._mistake(seat):
            return Glow.MISTAKE
        if self.state.sealed(seat):
            return Glow.SEALED
        if seat in bidding.players and self.state.pocket(seat).keeps_result:
            takes = bidding.game.rounds[-1].taker is bidding.colour(seat)
            return Glow.TAKES if takes else Glow.OFF
        return Glow.OFF
