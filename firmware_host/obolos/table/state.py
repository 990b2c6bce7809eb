"""What every mode shares. A mode asks it, and has it do things; it writes to none of it."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Final, NamedTuple, TypeVar, cast

from obolos.model import events
from obolos.model.effects import AskReview, Effect, Save, Sound
from obolos.model.evening import Evening, Seating
from obolos.model.facts import Fact, Memory, Why
from obolos.model.languages import LANGUAGES
from obolos.model.messages import Say
from obolos.model.players import Player
from obolos.model.seats import SEATS, BySeat, Seat
from obolos.model.settings import Reading
from obolos.model.sitting import Played, Practice, Sitting
from obolos.model.tags import Uid
from obolos.model.views import Notice
from obolos.model.wiring import SealBy
from obolos.rules import Colour, Game
from obolos.table.announcer import Announcer
from obolos.table.calendar import Calendar
from obolos.table.charon_seat import CharonSeat
from obolos.table.clock import Clock
from obolos.table.dealer import Dealer
from obolos.table.pocket import PocketFromOutside
from obolos.table.pockets import Pockets
from obolos.table.result_hold import ResultHold
from obolos.table.secrecy import Arrival
from obolos.words.messages import buttons, machine, pockets
from obolos.words.names import on_screen

A = TypeVar("A", bound=events.Answer)

COUNTDOWN_MS, COUNTS = 1500, 3


@dataclass(frozen=True, slots=True)
class Fittings:
    """How this table was built."""

    lids: tuple[Seat, ...] = SEATS
    leds: tuple[Seat, ...] = SEATS
    grace_ms: float = 400
    seal: SealBy = SealBy.BUTTON
    wired: bool = True  # by hand, so that its buttons are worth checking
    learns_readers: bool = False  # whose is whose, from the wiring check

    @property
    def timed(self) -> bool:
        return self.seal is SealBy.TIME


class _Coin(NamedTuple):
    value: int
    uid: Uid | None = None


class TableState:
    def __init__(self, memory: Memory, fittings: Fittings, dealer: Dealer, now: float) -> None:
        self._memory = memory
        self._effects: list[Effect] = []
        self._answers: dict[type[events.Answer], events.Answer] = {}
        self._review_asked: Game | None = None
        self._screen_works = True
        self._unsaved: events.Unsaved | None = None
        self._suggested: dict[Seat, events.LanguageSuggested] = {}
        self.past_game: Sitting | None = None  # the stored game that the latest request named
        self.fittings: Final = fittings
        self.dealer: Final = dealer
        self.clock: Final = Clock(now)
        self.announcer: Final = Announcer(self.clock, self.reading)
        self.result: Final = ResultHold(self.clock)
        self._pockets = Pockets(self.clock, lambda: self._memory)
        self._charon = CharonSeat(self.clock, self.ask)
        self._calendar = Calendar(self.clock)
        self._fit_lids()

    # What a mode may ask

    @property
    def memory(self) -> Memory:
        return self._memory

    @property
    def sitting(self) -> Sitting:
        """The real game, which waits while there is practice."""
        assert self._memory.sitting, "a row is dealt as soon as there are coins"
        return self._memory.sitting

    @property
    def in_play(self) -> Sitting | Practice:
        return self._memory.practice or self.sitting

    def language(self, seat: Seat) -> str:
        language = self.reading(seat).language
        return language if language and language in LANGUAGES else next(iter(LANGUAGES))

    def reading(self, seat: Seat) -> Reading:
        reading, suggested = self._memory.reading(seat), self._suggested.get(seat)
        if not suggested:
            return reading
        player = self._memory.seated(seat)
        chosen = (player and player.language) if suggested.own_window else reading.language
        return replace(reading, language=chosen or suggested.language)

    def name_of(self, player: Player) -> str:
        return on_screen(player, self._memory.roster)

    def answer(self, kind: type[A]) -> A | None:
        """The latest of this kind. It may be to an older question."""
        return cast(A | None, self._answers.get(kind))

    @property
    def screen_works(self) -> bool:
        return self._screen_works

    @property
    def unsaved(self) -> events.Unsaved | None:
        return self._unsaved

    @property
    def cross_talk(self) -> bool:
        return self._pockets.cross_talk

    @property
    def colours_crossed(self) -> bool:
        return self._pockets.colours_crossed

    @property
    def readers_crossed(self) -> bool:
        return not self.in_play.solo and self._pockets.readers_crossed

    def pocket(self, seat: Seat) -> PocketFromOutside:
        return self._pockets[seat]

    def sealed(self, seat: Seat) -> bool:
        if seat in self.in_play.players:
            return self._pockets[seat].sealed_at is not None
        return self._charon.bid is not None

    def reader_trouble(self, seat: Seat, readers: Iterable[Seat], hint: Say[[]]) -> Notice | None:
        """What to tell this seat, if one of these readers is offline."""
        if not (broken := [each for each in readers if self._pockets[each].broken]):
            return None
        return Notice(
            machine.your_reader() if seat in broken else machine.their_reader(), hint=hint()
        )

    def why_not_clear(self, seat: Seat, seats: tuple[Seat, ...]) -> Notice | None:
        """A dead reader cannot vouch for an empty pocket, and clearing it would not help."""
        if all(self._pockets[each].empty for each in seats):
            return None
        return self.reader_trouble(seat, seats, buttons.table_waits) or Notice(
            pockets.clear_pockets()
        )

    # What a mode may have done

    def note(self, why: Why, *facts: Fact) -> None:
        """Store something that the players did not do, and leave the screen as it is."""
        self._effects.append(Save(why, facts))
        before = self._memory.sitting
        for fact in facts:
            self._memory = self._memory.with_fact(fact)
        # A game that leaves the table early is reviewed now, while the solver still has its deal.
        left = before and self.sitting.number != before.number
        if before and left and before.game.finished and before.game is not self._review_asked:
            self.ask_review(before.game)

    def save(self, why: Why, *facts: Fact) -> None:
        self.note(why, *facts)
        self.announcer.hush(*SEATS)
        self.result.release(*SEATS)
        self._fit_lids()

    def ask(self, request: Effect) -> None:
        self._effects.append(request)

    def ask_review(self, game: Game) -> None:
        self._review_asked = game
        self.ask(AskReview(game))

    def ask_afresh(self, request: Effect, *stale: type[events.Answer]) -> None:
        for kind in stale:
            self._answers.pop(kind, None)
        self.ask(request)

    def sound(self, sound: Sound) -> None:
        # With no screen, sound is how the table names the part.
        if self._memory.settings.sound or sound is Sound.SCREEN_FAULT:
            self._effects.append(sound)

    def refuse(self, notice: Notice, *seats: Seat) -> None:
        self.sound(Sound.MISTAKE)
        for seat in seats:
            self.announcer.say(seat, notice)

    def reset_to(self, why: Why, bidding: Sitting | Practice, *facts: Fact) -> None:
        """Change the position other than by a bid. A coin sealed before was meant for another."""
        self.save(why, bidding, *facts)
        self._start_afresh()

    def begin(self, sitting: Sitting, *facts: Fact) -> None:
        """Put a new row on the table, for whoever sits there now."""
        memory = self._memory
        if not memory.sitting or memory.sitting.over:  # a game on paper may have the next number
            sitting = replace(sitting, number=memory.highest_number + 1)
        self.reset_to(Why.DEAL, sitting.played_by(memory.seating.player_ids), *facts)

    def deal(self) -> None:
        sitting, settings = self.dealer.deal(self._memory.sitting, self._memory.settings)
        self.begin(sitting, *([settings] if settings != self._memory.settings else []))

    def reseat(self, change: Callable[[Seating], Seating]) -> None:
        """Change who sits here. A game that is not over becomes theirs."""
        memory, sitting = self._memory, self._memory.sitting
        facts: list[Fact] = []
        if sitting and not sitting.over:
            theirs = sitting.played_by(change(Seating(sitting.player_ids)).player_ids)
            if theirs != sitting:
                facts += filter(None, (theirs, memory.practice))  # the practice goes on
        if (seating := change(memory.seating)) != memory.seating or facts:
            if seating != Seating() and not memory.evening.has_results:
                facts.append(self._calendar.stamped(memory.evening))
            self.note(Why.SEATING, seating, *facts)
        if sitting and self.sitting.game.deal != sitting.game.deal:  # a mirror's, by changing ends
            self._start_afresh()

    def sit_down(self, seat: Seat) -> None:
        """Somebody is about to take this seat."""
        self.keep_time(in_use=True, sitting_down=True)
        self._calendar.note_seated(seat)

    def keep_time(self, *, in_use: bool, sitting_down: bool = False) -> None:
        """Begin a new evening, with clear seats, if this one is over.

        Nothing is stored for an idle table with nobody named. A game under way keeps its players.
        """
        memory, calendar, evening = self._memory, self._calendar, self._memory.evening
        if memory.seating == Seating() and not (in_use and evening.has_results):
            return
        # Whoever sits down after a game means to play the next, and must outlast this.
        sitting = memory.sitting
        between = sitting and not (sitting.under_way if sitting_down else sitting.begun)
        new_game = between and (in_use or calendar.settled)
        if calendar.lapsed(evening) or (
            new_game and evening.has_results and calendar.cannot_tell(evening)
        ):
            self._end_evening()

    def evening_with_a_result(self) -> Evening:
        """To be stored with that result."""
        if self._calendar.lapsed(self._memory.evening):
            self._end_evening()
        return replace(self._calendar.stamped(self._memory.evening), has_results=True)

    def lapse(self, *seats: Seat) -> None:
        """Whatever lies in these pockets is not a bid."""
        for seat in seats:
            self._pockets[seat].lapse()

    def seal_by_button(self, seat: Seat) -> bool:
        """False if the tap meant something else."""
        in_play = self._memory.in_play
        return in_play is not None and seat in in_play.players and self._pockets[seat].tap()

    def watch_pockets(self) -> list[Seat]:
        """Bring the players' pockets and Charon up to date. Gives those that have just sealed."""
        self._charon.follow(self.in_play)
        return [seat for seat in self.in_play.players if self._pockets[seat].step()]

    @property
    def countdown(self) -> int | None:
        """From COUNTS down to 1, while every coin lies sealed by time."""
        if not self.fittings.timed or (sealed_at := self._all_sealed_at()) is None:
            return None
        moments = (sealed_at + self._grace_ms * n / COUNTS for n in range(1, COUNTS))
        return COUNTS - sum(map(self.clock.reached, moments))

    def resolve_sealed(self) -> bool:
        """Play the round if every bid has been sealed for the grace. False if it has to wait."""
        if (sealed_at := self._all_sealed_at()) is None:
            return False
        in_play = {seat: self._pockets[seat] for seat in self.in_play.players}
        seals = {seat: seal for seat, pocket in in_play.items() if (seal := pocket.seal)}
        due = sealed_at + self._grace_ms
        if not (self.clock.reached(due) and all(p.still_holds(due) for p in in_play.values())):
            return False
        tags = self._memory.enrolment.by_uid
        coins = {seat: _Coin(tags[seal.coin].value, seal.coin) for seat, seal in seals.items()}
        return self._resolve(coins, ready_since=sealed_at)

    def resolve_open(self, bids: Mapping[Seat, int], ready_since: float) -> bool:
        """Play the round with bids entered by button. False if it has to wait for Charon."""
        if resolved := self._resolve({s: _Coin(bid) for s, bid in bids.items()}, ready_since):
            self._start_afresh()  # no coin will leave a pocket to say that the result was seen
        return resolved

    # What only `Table` does

    def hear_read(self, read: events.Read, asker: Seat | None) -> list[Arrival]:
        return self._pockets.read(read, asker)

    def hear_lid(self, lid: events.Lid) -> None:
        self._pockets[lid.seat].lid(lid.shut, lid.at)

    def hear_fault(self, seat: Seat) -> None:
        self._pockets[seat].fault()

    def hear_charon(self, bid: events.CharonBid) -> None:
        self._charon.hear(bid)

    def hear_suggestion(self, suggested: events.LanguageSuggested) -> None:
        self._suggested[suggested.seat] = suggested

    def forget_suggestion(self, seat: Seat) -> None:
        self._suggested.pop(seat, None)

    def hear_unsaved(self, cause: events.Unsaved | None) -> None:
        self._unsaved = cause

    def hear_date(self, dated: events.Dated) -> None:
        self._calendar.hear(dated.seconds)
        self.keep_time(in_use=False)

    def hear_answer(self, answer: events.Answer) -> None:
        """The review of an earlier game must not displace that of the game on the table."""
        sitting = self._memory.sitting
        if not isinstance(answer, events.Reviewed) or (sitting and answer.game == sitting.game):
            self._answers[type(answer)] = answer

    def hear_screen(self, works: bool) -> None:
        if works != self._screen_works:
            self._screen_works = works
            self.result.screen(works=works)
            if not works:
                self.sound(Sound.SCREEN_FAULT)

    def hear_shown(self) -> None:
        """A lid that was shut before the result could be seen seals nothing for the next card."""
        if self.result.storing:
            self.result.shown()
            self._pockets.lapse()

    def settle_lids(self) -> bool:
        """True if one has now been open for too long to be a spike."""
        opened = [pocket.settle_lid() for pocket in self._pockets.values()]
        return any(opened)

    def recall(self, memory: Memory) -> None:
        """Start again from what the store turned out to hold."""
        self._memory = memory
        self._fit_lids()

    def keep_result(self) -> None:
        """Hold the last round on each half until its pocket has been cleared."""
        played, gold_seat = self.in_play.played[-1], self.in_play.gold_seat
        self._pockets[gold_seat].reveal(played.gold)
        self._pockets[gold_seat.other].reveal(played.silver)

    def urgent(self) -> frozenset[Seat]:
        """The pockets worth reading without a pause."""
        seats = self._memory.in_play.players if self._memory.in_play else SEATS
        due = self._screen_works and all(self._pockets[seat].seal for seat in seats)
        return frozenset(
            seat
            for seat, pocket in self._pockets.items()
            if pocket.urgent or (due and not pocket.has_lid)
        )

    def take_effects(self) -> tuple[Effect, ...]:
        effects, self._effects = tuple(self._effects), []
        return effects

    def _end_evening(self) -> None:
        """Somebody who has only just sat down is the first of the next evening, and stays."""
        memory, sitting, calendar = self._memory, self._memory.sitting, self._calendar
        seated = memory.seating.player_ids
        staying = BySeat(*(seated[seat] if calendar.just_seated(seat) else 0 for seat in SEATS))
        evening = Evening(memory.latest_evening + 1)
        calendar.forget()
        facts: list[Fact] = [evening if staying == BySeat() else calendar.stamped(evening)]
        if sitting and not sitting.begun and sitting.player_ids != staying:
            facts += filter(None, (sitting.played_by(staying), memory.practice))
        self.note(Why.EVENING, Seating(staying), *facts)

    @property
    def _grace_ms(self) -> float:
        return max(self.fittings.grace_ms, COUNTDOWN_MS if self.fittings.timed else 0)

    def _all_sealed_at(self) -> float | None:
        players = self.in_play.players
        times = [seal.at for seat in players if (seal := self._pockets[seat].seal)]
        return max(times) if len(times) == len(players) and not self.cross_talk else None

    def _resolve(self, coins: dict[Seat, _Coin], ready_since: float) -> bool:
        bidding, exact = self.in_play, True
        if not self._screen_works:
            return False
        if bidding.solo:
            self._charon.follow(bidding)
            self._charon.awaited_since(ready_since)
            if (bid := self._charon.bid) is None:
                return False
            coins[bidding.solo.seat], exact = _Coin(bid.coin), bid.exact
        gold, silver = coins[bidding.gold_seat], coins[bidding.gold_seat.other]
        self.keep_time(in_use=True)
        after = self.in_play.after(gold.value, silver.value, Played(gold.uid, silver.uid, exact))
        if isinstance(after, Practice):
            self.save(Why.ROUND, after)
        else:
            evening = self.evening_with_a_result()
            dated = replace(after, evening=evening.number, date=evening.date or after.date)
            self.save(Why.ROUND, dated, evening)
        game = self.in_play.game
        takes = Sound.RESULT if game.rounds[-1].taker is Colour.GOLD else Sound.SILVER_TAKES
        self.sound(Sound.END if game.finished else takes)
        self.keep_result()
        self.result.begin(bidding.players)
        return True

    def _start_afresh(self) -> None:
        for pocket in self._pockets.values():
            pocket.forget_result()

    def _fit_lids(self) -> None:
        for seat, pocket in self._pockets.items():
            pocket.timed = self.fittings.timed
            pocket.fit_lid(self._memory.settings.lids and seat in self.fittings.lids)
