"""The last reveal, then the final score, taking turns with the review once that is ready."""

from itertools import accumulate

from obolos.model.effects import AskRatings
from obolos.model.events import Rated, Reviewed
from obolos.model.facts import Draft, Setup, Why
from obolos.model.seats import SEATS, Seat
from obolos.model.sitting import Dealt
from obolos.model.views import Glow, Half, Notice, Outcome, TwoWay
from obolos.rules import Game
from obolos.table import seat_view
from obolos.table.actions.games import EndPractice
from obolos.table.modes.mode import Mode
from obolos.table.modes.tagged_deal import start_tagged_deal
from obolos.table.reading_time import reading_ms
from obolos.table.secrecy import Arrival
from obolos.table.state import TableState

LAST_REVEAL_MS = 4000  # at most: nobody should have to clear up to learn who won
FIRST_REVIEW_MS = 9000  # from the last result to the review's first turn
REVIEW_MS = 6000


class GameOver(Mode):
    hold_opens_menu = True
    seats_tokens = True

    def __init__(self, state: TableState) -> None:
        super().__init__(state)
        self._score_at = state.clock.now + LAST_REVEAL_MS
        self._review_at = state.clock.now + FIRST_REVIEW_MS
        self._reviewing: Game | None = None
        self._rating: object = None
        self._refusals: dict[Seat, Notice] = {}

    @property
    def readers(self) -> tuple[Seat, ...]:
        return ()  # a dead reader must not hide the score; a tap names it

    def tap(self, seat: Seat) -> None:
        state = self.state
        if state.announcer.lately_shown(seat) not in (None, self._refusals.get(seat)):
            state.announcer.hush(seat)
        elif state.memory.practice:
            EndPractice().choose(state, seat)
        elif refusal := state.why_not_clear(seat, state.in_play.players):
            self._refusals[seat] = refusal
            state.announcer.say(seat, refusal)
        else:
            plain = state.sitting.real_cards and state.sitting.dealt is not Dealt.TAGGED
            state.deal()
            if plain:  # they will shuffle again, and the table cannot see it
                state.save(Why.DRAFT, Draft(Setup.PLAIN_DEAL))

    def arrive(self, seat: Seat, tags: list[Arrival]) -> None:
        start_tagged_deal(self.state, seat, tags)

    def step(self) -> None:
        state, sitting = self.state, self.state.sitting
        state.watch_pockets()
        if state.clock.reached(self._score_at):  # so that the solver never competes with a reveal
            self._ask_review()
        # A game that waits for the disk would be left out of the rating.
        if self._rating != self._book and not (state.memory.practice or state.unsaved):
            self._rating = self._book
            if sitting.counts and any(sitting.player_ids[seat] for seat in SEATS):
                state.ask_afresh(AskRatings(sitting), Rated)

    @property
    def _book(self) -> object:
        """A rating follows a correction, an earlier game that is put right, and a merger."""
        memory = self.state.memory
        return memory.sitting, memory.filed, memory.roster.mergers

    def _ask_review(self) -> None:
        sitting = self.state.sitting
        if self._reviewing is not sitting.game and not self.state.memory.practice:
            self._reviewing = sitting.game
            self.state.ask_review(sitting.game)

    def picture(self) -> TwoWay:
        return seat_view.for_players(self.state.in_play, self._half)

    def _half(self, seat: Seat) -> Half:
        state, bidding = self.state, self.state.in_play
        if state.pocket(seat).keeps_result and not state.clock.reached(self._score_at):
            return seat_view.reveal(bidding, seat)
        reviewed, rated = state.answer(Reviewed), state.answer(Rated)
        current = self._rating == self._book
        ratings = rated.ratings if rated and rated.sitting == bidding and current else ()
        yours = ((after, after - before) for each, before, after in ratings if each is seat)
        end = seat_view.end(bidding, seat, next(yours, None))
        if not (
            reviewed and reviewed.game == bidding.game and state.clock.reached(self._review_at)
        ):
            return end
        review = seat_view.review(bidding, seat, reviewed.verdict)
        return self._in_turn([review, *reviewed.verdict.lessons[bidding.colour(seat)], end], seat)

    def _in_turn(self, pages: list[Half], seat: Seat) -> Half:
        clock, large = self.state.clock, self.state.reading(seat).large_print
        ends = list(accumulate(max(REVIEW_MS, reading_ms(page, large=large)) for page in pages))
        began = self._review_at + (clock.now - self._review_at) // ends[-1] * ends[-1]
        return pages[sum(clock.reached(began + end) for end in ends) % len(pages)]

    def glow(self, seat: Seat) -> Glow:
        lost = seat_view.end(self.state.in_play, seat).verdict is Outcome.LOST
        return Glow.OFF if lost else Glow.WINS
