"""Giving a lost or dead coin's place to a spare tag."""

from functools import partial

from obolos.model.effects import Sound
from obolos.model.facts import Why
from obolos.model.seats import Seat
from obolos.model.tags import Uid, is_random
from obolos.model.views import Notice
from obolos.table.modes.confirm import Confirm
from obolos.table.modes.mode import Aside
from obolos.table.modes.tag_prompt import TagPrompt
from obolos.table.secrecy import Withheld
from obolos.table.state import TableState
from obolos.words.messages import enrolment, questions


class ReplacingCoin(TagPrompt):
    """The five 10s look alike, so the player shows the others: the lost one is what remains.

    If several are lost, each gets a spare. No coin is ever revoked by a guess.
    """

    def __init__(
        self, state: TableState, seat: Seat, value: int, unseen: list[Uid] | None = None
    ) -> None:
        super().__init__(state, seat)
        self._colour, self._value = state.sitting.colour(seat), value
        coins = state.memory.enrolment.coins
        alike = [t.uid for t in coins if t.colour is self._colour and t.value == value]
        # The first to replace is one that is still to be bid.
        self._unseen = unseen or sorted(alike, key=lambda uid: uid in state.sitting.spent)
        self._all_lost = False

    @property
    def _searching(self) -> bool:
        return len(self._unseen) > 1 and not self._all_lost

    def shown(self, uid: Uid) -> None:
        state = self.state
        if uid in self._unseen and len(self._unseen) > 1:
            self._unseen.remove(uid)
            state.sound(Sound.ACCEPTED)
        elif self._searching:
            state.refuse(Notice(enrolment.not_a_ten()), self.seat)
        elif is_random(uid):
            state.refuse(Notice(enrolment.tag_unfit()), self.seat)
        elif state.memory.uses(uid):
            state.refuse(Notice(enrolment.not_a_spare()), self.seat)
        else:
            lost = self._unseen.pop(0)
            retagged = state.memory.enrolment.retagged(lost, uid)
            state.save(Why.REPLACE, retagged, state.sitting.retagged(lost, uid))
            state.sound(Sound.ACCEPTED)
            replaced = Notice(enrolment.replaced(), big=self._value, coin=True)
            state.announcer.say(self.seat, replaced)
            if not self._unseen:
                self.leave()

    def withheld(self, coin: Withheld) -> None:
        wrong = enrolment.not_a_ten if self._searching else enrolment.not_a_spare
        say = wrong if coin is Withheld.IN_PLAY else enrolment.open_lids
        self.state.refuse(Notice(say()), self.seat)

    def hold(self, seat: Seat) -> None:
        if seat is self.seat and self._searching and not self.state.pocket(seat).broken:
            question = Notice(questions.tens_lost(count=len(self._unseen)))
            yes, no = (partial(self._going_on, all_lost=it) for it in (True, False))
            self.leave(Confirm(self.state, seat, lambda _: question, yes, no))
        else:
            super().hold(seat)

    def _going_on(self, *, all_lost: bool) -> Aside:
        following = ReplacingCoin(self.state, self.seat, self._value, self._unseen)
        following._all_lost = all_lost
        return following

    def prompt(self) -> Notice:
        if self._searching:
            return Notice(enrolment.show_tens(count=len(self._unseen) - 1))
        return Notice(enrolment.show_spare(colour=self._colour), big=self._value, coin=True)
