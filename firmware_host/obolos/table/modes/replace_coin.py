"""Giving a lost or dead coin's place to a spare tag."""

from obolos.model.effects import Sound
from obolos.model.facts import Why
from obolos.model.seats import Seat
from obolos.model.tags import Uid, is_random
from obolos.model.views import Notice
from obolos.table.modes.tag_prompt import TagPrompt
from obolos.table.secrecy import Withheld
from obolos.table.state import TableState
from obolos.words.messages import enrolment


class ReplacingCoin(TagPrompt):
    """The five 10s look alike, so the player shows the others: the lost one is what remains."""

    def __init__(self, state: TableState, seat: Seat, value: int) -> None:
        super().__init__(state, seat)
        self._colour, self._value = state.sitting.colour(seat), value
        coins = state.memory.enrolment.coins
        suspects = [t.uid for t in coins if t.colour is self._colour and t.value == value]
        # If several are missing, the first to replace is one that is still to be bid.
        self._suspects = sorted(suspects, key=lambda uid: uid in state.sitting.spent)

    def shown(self, uid: Uid) -> None:
        state = self.state
        if len(self._suspects) > 1:
            if uid in self._suspects:
                self._suspects.remove(uid)
                state.sound(Sound.ACCEPTED)
            else:
                state.refuse(Notice(enrolment.not_a_ten()), self.seat)
        elif is_random(uid):
            state.refuse(Notice(enrolment.tag_unfit()), self.seat)
        elif state.memory.uses(uid):
            state.refuse(Notice(enrolment.not_a_spare()), self.seat)
        else:
            (lost,) = self._suspects
            retagged = state.memory.enrolment.retagged(lost, uid)
            state.save(Why.REPLACE, retagged, state.sitting.retagged(lost, uid))
            state.sound(Sound.ACCEPTED)
            state.announcer.say(self.seat, Notice(enrolment.replaced(), big=self._value))
            self.leave()

    def withheld(self, coin: Withheld) -> None:
        wrong = enrolment.not_a_ten if len(self._suspects) > 1 else enrolment.not_a_spare
        say = wrong if coin is Withheld.IN_PLAY else enrolment.open_lids
        self.state.refuse(Notice(say()), self.seat)

    def hold(self, seat: Seat) -> None:
        if seat is self.seat:
            del self._suspects[1:]

    def prompt(self) -> Notice:
        if to_go := len(self._suspects) - 1:
            return Notice(enrolment.show_tens(count=to_go))
        return Notice(enrolment.show_spare(colour=self._colour), big=self._value)
