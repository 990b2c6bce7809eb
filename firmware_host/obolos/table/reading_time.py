"""How long a half must stay up for all of it to be shown.

The table knows no fonts and no translations, so these are upper bounds, counted in turns. The tests
hold every message to them in every language.
"""

from obolos.model.views import TURN_MS, Bid, End, Half, Notice, Reveal, Rounds

LINE = 27  # letters of English in a sentence that fits one line of ordinary print


def reading_ms(half: Half, *, large: bool) -> float:
    match half:
        case Notice():
            return TURN_MS * _turns(half, large)
        case End():
            return TURN_MS * (5 if half.both_legs else 4) * (2 if large else 1)
        case Bid() | Reveal() | Rounds():
            return 0
        case _:  # a review, a lesson or the tutor's word
            return TURN_MS * (4 if large else 1)


def _turns(notice: Notice, large: bool) -> int:
    lines = (*notice.message.lines(), *(notice.hint.lines() if notice.hint else ()))
    long_advice = len(lines[1]) > LINE
    if large:
        turns = len(lines) + long_advice + bool(notice.progress or notice.row) + 1
        return turns if notice.yes is None else 2 * turns
    hints = len(lines) - 2
    return hints + bool(long_advice or notice.progress or notice.row)
