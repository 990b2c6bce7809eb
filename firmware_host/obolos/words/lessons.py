"""Why a coin was better. The screen, the page and the review all say it in these words."""

from __future__ import annotations

from obolos.model.lessons import Lesson, Reason
from obolos.words.declaring import translatable
from obolos.words.language import Language

_WHY = {
    # Translators: why a bid was a mistake, on two lines of 25 letters. Either player may read it.
    # {better} is the value of the coin to have bid, and {coin} of the one that was bid.
    # No article or ending may depend on the number.
    Reason.SURE_WIN: translatable("The {better} kept a sure win; the {coin} put it at risk."),
    # Translators: why a bid was a mistake, on two lines of 25 letters. {better} is a lower coin.
    # No article or ending may depend on the number.
    Reason.LOSES_ANYWAY: translatable("The {better} would likely lose the card too, for less."),
    # Translators: why a bid was a mistake, on two lines of 25 letters. A tie is of equal coins.
    # No article or ending may depend on the number.
    Reason.TIE_LOSES: translatable("A tie would lose both the card and the {coin}."),
    # Translators: why a bid was a mistake, on two lines of 25 letters. {better} is a coin.
    # No article or ending may depend on the number.
    Reason.TIE_TAKES: translatable("With the {better}, even a tie would take the card."),
    # Translators: why a bid was a mistake, on two lines of 25 letters. {coin} was too high.
    # No article or ending may depend on the number.
    Reason.COSTLY_CARD: translatable("The {coin} risked taking a costly card."),
    # Translators: why a bid was a mistake, on two lines of 25 letters. {coin} was too low.
    # No article or ending may depend on the number.
    Reason.CHEAP_CARD: translatable("The {coin} was too low for a card worth taking."),
    # Translators: why a bid was a mistake, on two lines of 25 letters. {coin} is the coin bid.
    # No article or ending may depend on the number.
    Reason.WORTH_KEEPING: translatable("The {coin} was worth keeping for a later card."),
}


def why(language: Language, lesson: Lesson) -> str:
    """One sentence, or none where the position shows no reason."""
    if lesson.reason is Reason.UNCLEAR:
        return ""
    return language.gettext(_WHY[lesson.reason], coin=lesson.coin, better=lesson.better)
