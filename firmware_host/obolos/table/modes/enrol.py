"""Enrolling the coins or the cards, in order.

The old set stands until the new one is whole. The draft outlasts the last piece, so that a tap can
still step back from that one.
"""

from abc import abstractmethod
from dataclasses import replace
from functools import partial

from obolos.model.effects import Sound
from obolos.model.facts import Draft, Setup, Why
from obolos.model.messages import Say
from obolos.model.seats import SEATS, Seat
from obolos.model.tags import CARD_SET, COIN_SET, Enrolment, Kind, Tag, Uid, is_random
from obolos.model.views import Notice, TwoWay
from obolos.rules import Colour
from obolos.table.modes.confirm import Confirm
from obolos.table.modes.mode import Mode
from obolos.table.secrecy import Arrival, Withheld
from obolos.words.messages import buttons, enrolment, questions


class _Enrol(Mode):
    pieces: tuple[tuple[Kind, int], ...]
    not_this_coin: Say[[]]

    @abstractmethod
    def _kept(self) -> tuple[Tag, ...]:
        """Tags that are not being enrolled, and cannot be taken over."""

    @abstractmethod
    def _prompt(self, done: int) -> Notice: ...

    @property
    def _uids(self) -> tuple[Uid, ...]:
        return self.state.memory.draft.uids

    @property
    def _whole(self) -> bool:
        return len(self._uids) == len(self.pieces)

    def step(self) -> None:
        self.hold_opens_menu = not self.state.memory.enrolment.tags  # no game to go back to
        self.without_a_reader = buttons.to_menu if self.hold_opens_menu else buttons.to_stop

    @property
    def awaits_tags(self) -> bool:
        return not self._whole

    def arrive(self, seat: Seat, tags: list[Arrival]) -> None:
        if self._whole:
            self._after_the_last(tags)
        elif uid := self._fit(tags, self._tags(self._uids) + self._kept()):
            draft = replace(self.state.memory.draft, uids=(*self._uids, uid))
            if len(draft.uids) < len(self.pieces):
                self.state.save(Why.DRAFT, draft)
            else:
                pieces = self._tags(draft.uids) + self._kept()
                coins_first = sorted(pieces, key=lambda tag: tag.kind is Kind.CARD)
                self.state.save(Why.ENROL, Enrolment(tuple(coins_first)), draft)

    def _after_the_last(self, tags: list[Arrival]) -> None:
        """Whoever lays another piece has begun to play."""
        if tags != [self._uids[-1]]:
            self.state.save(Why.DRAFT, Draft())

    def _tags(self, uids: tuple[Uid, ...]) -> tuple[Tag, ...]:
        return tuple(Tag(uid, *piece) for uid, piece in zip(uids, self.pieces, strict=False))

    def _fit(self, tags: list[Arrival], known: tuple[Tag, ...]) -> Uid | None:
        """The tag, if it can be the next piece. Otherwise the players are told why not."""
        state, uid = self.state, tags[0]
        if len(tags) > 1:
            refusal = enrolment.tags_crowded()
        elif isinstance(uid, Withheld):
            refusal = self.not_this_coin()
        elif is_random(uid):
            refusal = enrolment.tag_unfit()
        elif uid in state.memory.roster.by_token:
            refusal = enrolment.not_a_spare()
        elif tag := next((each for each in known if each.uid == uid), None):
            refusal = enrolment.tag_repeated(kind=tag.kind, value=tag.value)
        else:
            state.sound(Sound.ACCEPTED)
            return uid
        state.refuse(Notice(refusal), *SEATS)
        return None

    def tap(self, seat: Seat) -> None:
        if self._uids:
            self.state.save(Why.DRAFT, replace(self.state.memory.draft, uids=self._uids[:-1]))

    def hold(self, seat: Seat) -> None:
        stop = partial(self.state.save, Why.DRAFT, Draft())
        if self._whole or not self._uids:
            stop()
        else:
            question = Notice(questions.stop_enrolling())
            self.opens = Confirm(self.state, seat, lambda _: question, stop)

    def picture(self) -> TwoWay:
        done = len(self._uids)
        prompt = self._prompt(done)
        if not self._whole:
            back = buttons.back_or_menu if self.hold_opens_menu else buttons.back_or_stop
            hint = back if done else self.without_a_reader
            prompt = replace(prompt, progress=(done, len(self.pieces)), hint=hint())
        return TwoWay(prompt, prompt)


class EnrolCoins(_Enrol):
    pieces = COIN_SET
    not_this_coin = enrolment.open_lids

    def _kept(self) -> tuple[Tag, ...]:
        return self.state.memory.enrolment.cards

    def _after_the_last(self, tags: list[Arrival]) -> None:
        """A coin may be a first bid by now, so none is named, nor told from another."""
        state = self.state
        if self._kept():
            state.save(Why.DRAFT, Draft())
        elif any(isinstance(it, Withheld) or it in self._uids for it in tags):
            state.refuse(Notice(enrolment.coin_not_card()), *SEATS)
        elif uid := self._fit(tags, ()):
            state.save(Why.DRAFT, Draft(Setup.CARDS, uids=(uid,)))

    def _prompt(self, done: int) -> Notice:
        if self._whole and self._kept():
            return Notice(enrolment.all_enrolled())
        if self._whole:
            return Notice(enrolment.offer_cards(), big=CARD_SET[0][1])
        kind, value = self.pieces[done]
        say = enrolment.next_coin if done else enrolment.first_coin
        return Notice(say(colour=Colour(kind)), big=value, coin=True)


class EnrolCards(_Enrol):
    pieces = CARD_SET
    not_this_coin = enrolment.coin_not_card

    def _kept(self) -> tuple[Tag, ...]:
        return self.state.memory.enrolment.coins

    def _prompt(self, done: int) -> Notice:
        if self._whole:
            return Notice(enrolment.all_enrolled())
        return Notice(enrolment.next_card(), big=self.pieces[done][1])
