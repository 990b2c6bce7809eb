"""The end of a game: the winner, each score as cards − coins, and the match.

After a mirror rematch the winner is the pair's, and each score is the first game's + this one's.
"""

from __future__ import annotations

from obolos.model.views import End, Outcome, Pair
from obolos.screens.canvas import Canvas, trimmed
from obolos.screens.layout import FOOT, WHOLE, WIDTH
from obolos.screens.lettering import BIG, SMALL, TEXT
from obolos.screens.pieces import owned, score
from obolos.screens.showing import Showing
from obolos.words import play as words
from obolos.words.language import Language, number

SIDE = WIDTH // 2
OUTCOME_ROOM = 70


def draw_end(canvas: Canvas, end: End, showing: Showing) -> None:
    _, alone = showing.language.gettext, canvas.height == WHOLE
    lost_to_him = alone and end.verdict is Outcome.LOST
    outcome = _(words.CHARON_WINS if lost_to_him else words.OUTCOMES[end.verdict])
    extras = _extras(end, showing.language)
    if showing.large:
        _large(canvas, end, showing, outcome, extras)
    elif alone:
        _against_charon(canvas, end, showing, outcome, extras)
    else:
        _half(canvas, end, showing, outcome, extras)


def _half(canvas: Canvas, end: End, showing: Showing, outcome: str, extras: list[str]) -> None:
    BIG.left(canvas, outcome, 0, 2, OUTCOME_ROOM)
    lines = [trimmed(SMALL.set(canvas, each, WIDTH - OUTCOME_ROOM - 2)) for each in extras]
    together = 2 if all(line.height <= 5 for line in lines) else 1
    leaves = [lines[at : at + together] for at in range(0, len(lines), together)]
    for place, line in enumerate(showing.in_turn(leaves)):
        canvas.put(line, WIDTH - line.width, 7 * place if together == 2 else 3)
    for side, name in enumerate(words.SIDES):
        x, total = (SIDE + 3) * side, score(canvas, _shown(end)[side], 14)
        SMALL.right(canvas, showing.language.gettext(name), x + 31, 16, 31)
        SMALL.right(canvas, _sum(end, side), x + 31, FOOT)
        canvas.put(total, x + 34, 14)


def _against_charon(
    canvas: Canvas, end: End, showing: Showing, outcome: str, extras: list[str]
) -> None:
    BIG.centre(canvas, outcome, 2)
    for side, name in enumerate(words.SIDES_WITH_CHARON):
        x = SIDE * side
        TEXT.centre(canvas, showing.language.gettext(name).upper(), 15, x, SIDE)
        canvas.middle(score(canvas, _shown(end)[side], 14), x, 25, SIDE, 14)
        SMALL.centre(canvas, _sum(end, side).removesuffix("="), 41, x, SIDE)
    pairs = ["   ".join(extras[at : at + 2]) for at in range(0, len(extras), 2)]
    line = showing.in_turn([SMALL.set(canvas, pair) for pair in pairs])
    canvas.put(line, (WIDTH - line.width) // 2, WHOLE - 7)


def _large(canvas: Canvas, end: End, showing: Showing, outcome: str, extras: list[str]) -> None:
    """A half has one line for words, so the winner alternates with each of the extras."""
    alone = canvas.height == WHOLE
    heads = [outcome] if alone else [each for extra in extras for each in (outcome, extra)]
    for y, texts in (0, heads), (WHOLE - 14, extras if alone else []):
        if lines := [BIG.set(canvas, text.upper()) for text in texts]:
            canvas.middle(showing.in_turn(lines), 0, y, WIDTH, 14)
    height, y = (20, 18) if alone else (14, 14)
    for side, points in enumerate(_shown(end)):
        total = owned(score(canvas, points, height), yours=not side, width=13)
        canvas.middle(total, SIDE * side, y, SIDE, height)


def _shown(end: End) -> Pair:
    return end.both_legs or end.score


def _sum(end: End, side: int) -> str:
    if end.both_legs:
        this = end.score[side]
        return f"{number(end.both_legs[side] - this)}{'+' * (this >= 0)}{number(this)}="
    return f"{end.cards[side]}−{end.coins[side]}="


def _extras(end: End, language: Language) -> list[str]:
    _ = language.gettext
    if end.practice:
        return [_(words.END_PRACTICE)]
    you, them = (str(wins) if wins < 1000 else f"{min(wins // 1000, 99)}K" for wins in end.wins)
    extras = [_(words.TALLY, you=you, them=them), _(words.REMATCH)]
    if end.both_legs:
        you, them = map(number, end.score)
        extras[:0] = _(words.BOTH_GAMES), _(words.THIS_GAME, you=you, them=them)
    if end.rating:
        rating, change = end.rating[0], number(end.rating[1], plus=True)
        extras.insert(2 if end.both_legs else 0, _(words.RATING, rating=rating, change=change))
    return extras
