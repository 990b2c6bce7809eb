from dataclasses import replace

from obolos.model.effects import Sound
from obolos.model.seats import Seat
from obolos.model.tags import Uid, is_random
from obolos.model.views import Notice
from obolos.table.modes.tag_prompt import TagPrompt
from obolos.table.secrecy import Withheld
from obolos.table.state import TableState
from obolos.words.messages import buttons, enrolment, players


class Identify(TagPrompt):
    """Says which piece a tag is. Offered only outside a game."""

    def __init__(self, state: TableState, seat: Seat) -> None:
        super().__init__(state, seat)
        self._answer = Notice(enrolment.identify())

    def shown(self, uid: Uid) -> None:
        self.state.sound(Sound.ACCEPTED)
        if tag := self.state.memory.enrolment.by_uid.get(uid):
            piece = enrolment.is_piece(kind=tag.kind)
            self._answer = Notice(piece, big=tag.value, coin=tag.colour is not None)
        elif player := self.state.memory.roster.by_token.get(uid):
            self._answer = Notice(players.is_token(name=self.state.name_of(player)))
        else:
            self._answer = Notice(
                enrolment.tag_unfit() if is_random(uid) else enrolment.is_unknown()
            )

    def withheld(self, coin: Withheld) -> None:
        self._answer = Notice(
            enrolment.their_coin() if coin is Withheld.IN_PLAY else enrolment.open_lids()
        )

    def prompt(self) -> Notice:
        has_hint = len(self._answer.message.lines()) > 2
        return self._answer if has_hint else replace(self._answer, hint=buttons.done())
