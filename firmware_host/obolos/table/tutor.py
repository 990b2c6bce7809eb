"""In solo, if it is wanted: the odds before a bid, and a word on it afterwards."""

from obolos.model.effects import AskTutor
from obolos.model.events import Tutored
from obolos.model.facts import Memory, Why
from obolos.model.sitting import Bidding, Mark
from obolos.model.views import Hint, Judged, Tutoring
from obolos.table.state import TableState


def waits_to_speak(memory: Memory) -> bool:
    """The tutor is on for a real game in which it has said nothing, so that game is still rated."""
    sitting = memory.sitting
    wanted = sitting and sitting.solo and memory.settings.tutor and not memory.practice
    return bool(sitting and wanted and not (sitting.tutored or sitting.over))


def let_speak(state: TableState) -> None:
    """The game is marked for good, before the word is shown."""
    if waits_to_speak(state.memory):
        state.note(Why.TUTOR, state.sitting.marked(Mark.TUTORED))


class Tutor:
    """It is told only the rounds already shown, and speaks of every coin alike."""

    def __init__(self, state: TableState) -> None:
        self._state = state
        self._asked: AskTutor | None = None
        self._judged: Judged | None = None
        self._told = False

    @property
    def listens(self) -> bool:
        return self._asked is not None

    @property
    def tutoring(self) -> Tutoring | None:
        if self._asked is None or waits_to_speak(self._state.memory):
            return None
        answer, card = self._answer(), self._asked.game.card
        return Tutoring(Hint(card.value, answer.odds) if answer and card else None, self._judged)

    def step(self) -> None:
        state, bidding = self._state, self._state.in_play
        if not (state.memory.settings.tutor and bidding.solo):
            self._asked = self._judged = None
            return
        (seat,) = bidding.players
        asked = self._asked
        if not asked or asked.game is not bidding.game:
            self._judged, self._told = self._judge(bidding), False
            self._asked = AskTutor(bidding.game, bidding.colour(seat))
            state.ask(self._asked)
            if self._judged:
                let_speak(state)
        result_gone = not (state.result.holds(seat) or state.pocket(seat).keeps_result)
        if self._judged and result_gone and not self._told:
            self._told = True
            state.announcer.say(seat, self._judged, each_ms=5000)

    def _answer(self) -> Tutored | None:
        answer, asked = self._state.answer(Tutored), self._asked
        fits = answer and asked and (answer.game, answer.colour) == (asked.game, asked.colour)
        return answer if fits else None

    def _judge(self, bidding: Bidding) -> Judged | None:
        answer = self._answer()
        if not (answer and bidding.begun and answer.game == bidding.game.undo()):
            return None
        coin = bidding.game.rounds[-1].bid(answer.colour)
        return Judged(coin, next((each for each in answer.lessons if each.coin == coin), None))
