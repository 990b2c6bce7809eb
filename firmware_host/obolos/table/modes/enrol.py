"""Enrolling the coins or the cards, in order. The old set stands until the new one is whole."""

from abc import abstractmethod
from dataclasses import replace

from obolos.model.effects import Sound
from obolos.model.facts import Draft, Setup, Why
from obolos.model.messages import Say
from obolos.model.seats import SEATS, Seat
from obolos.model.tags import CARD_SET, COIN_SET, Enrolment, Kind, Tag, Uid, is_random
from obolos.model.views import Notice, TwoWay
from obolos.rules import Colour
from obolos.table.modes.mode import Mode
from obolos.table.secrecy import Arrival, Withheld
from obolos.table.state import TableState
from obolos.words.messages import enrolment


class _Enrol(Mode):
    pieces: tuple[tuple[Kind, int], ...]
    not_this_coin: Say[[]]

    @abstractmethod
    def _kept(self) -> tuple[Tag, ...]:
        """Tags that are not being enrolled, and cannot be taken over."""

    @abstractmethod
    def _finish(self, tags: tuple[Tag, ...]) -> None: ...

    @abstractmethod
    def _prompt(self, done: int) -> Notice: ...

    def _tags(self, uids: tuple[Uid, ...]) -> tuple[Tag, ...]:
        return tuple(Tag(uid, *piece) for uid, piece in zip(uids, self.pieces, strict=False))

    @property
    def awaits_tags(self) -> bool:
        return True

    def arrive(self, seat: Seat, tags: list[Arrival]) -> None:
        state, draft, uid = self.state, self.state.memory.draft, tags[0]
        known = {tag.uid: tag for tag in self._tags(draft.uids) + self._kept()}
        if len(tags) > 1:
            state.refuse(Notice(enrolment.tags_crowded()), *SEATS)
        elif isinstance(uid, Withheld):
            state.refuse(Notice(self.not_this_coin()), *SEATS)
        elif is_random(uid):
            state.refuse(Notice(enrolment.tag_unfit()), *SEATS)
        elif uid in state.memory.roster.by_token:
            state.refuse(Notice(enrolment.not_a_spare()), *SEATS)
        elif tag := known.get(uid):
            state.refuse(Notice(enrolment.tag_repeated(kind=tag.kind, value=tag.value)), *SEATS)
        else:
            state.sound(Sound.ACCEPTED)
            draft = replace(draft, uids=(*draft.uids, uid))
            if len(draft.uids) < len(self.pieces):
                state.save(Why.DRAFT, draft)
            else:
                self._finish(self._tags(draft.uids))

    def tap(self, seat: Seat) -> None:
        if (draft := self.state.memory.draft).uids:
            self.state.save(Why.DRAFT, replace(draft, uids=draft.uids[:-1]))
        else:
            self.hold(seat)

    def hold(self, seat: Seat) -> None:
        if self.state.memory.enrolment.tags:  # with no coins there is nothing else to do
            self.state.save(Why.DRAFT, Draft())

    def picture(self) -> TwoWay:
        prompt = self._prompt(len(self.state.memory.draft.uids))
        return TwoWay(prompt, prompt)


class EnrolCoins(_Enrol):
    pieces = COIN_SET
    not_this_coin = enrolment.open_lids

    def __init__(self, state: TableState) -> None:
        super().__init__(state)
        self.hold_opens_menu = not state.memory.enrolment.tags  # there is no game to go back to

    def _kept(self) -> tuple[Tag, ...]:
        return self.state.memory.enrolment.cards

    def _finish(self, tags: tuple[Tag, ...]) -> None:
        cards = self._kept()
        self.state.save(
            Why.ENROL, Enrolment(tags + cards), Draft() if cards else Draft(Setup.CARDS)
        )

    def _prompt(self, done: int) -> Notice:
        kind, value = self.pieces[done]
        if not done:
            say = enrolment.first_coin
        else:
            say = enrolment.coin_again if self.state.memory.enrolment.tags else enrolment.next_coin
        return Notice(say(colour=Colour(kind)), big=value, progress=(done, len(self.pieces)))


class EnrolCards(_Enrol):
    pieces = CARD_SET
    not_this_coin = enrolment.coin_not_card

    def _kept(self) -> tuple[Tag, ...]:
        return self.state.memory.enrolment.coins

    def _finish(self, tags: tuple[Tag, ...]) -> None:
        self.state.save(Why.ENROL, Enrolment(self._kept() + tags), Draft())

    def _prompt(self, done: int) -> Notice:
        _, value = self.pieces[done]
        if not done:
            return Notice(enrolment.offer_cards(), big=value)
        return Notice(enrolment.next_card(), big=value, progress=(done, len(self.pieces)))
