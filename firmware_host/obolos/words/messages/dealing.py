"""Entering a row of real cards."""

from obolos.model.messages import Lines
from obolos.words.declaring import notice, translatable
from obolos.words.messages.buttons import NO_OR_YES

# Translators: touch the next card to a pocket. This tap is not of the button
_TAP_NEXT = translatable("Tap the next card")
_NEXT_CARD = _TAP_NEXT, translatable("Button: back"), translatable("Hold: stop")
# Translators: the player whom the figure on this card faces holds their button
_FACES_YOU = translatable("Faces you? Hold")


@notice
def tap_card(*, place: int) -> Lines:
    return (
        translatable("DEALING: {place} OF 13"),
        # Translators: touch the card to the pocket of the player whom it faces
        translatable("Tap it where it faces"),
    )


@notice
def card_repeated(*, card: int) -> Lines:
    return translatable("CARD {card} IS IN THE ROW"), *_NEXT_CARD


not_a_card = notice.fixed(translatable("NOT A GAME CARD"), *_NEXT_CARD)
pick_higher = notice.fixed(translatable("TAP: A HIGHER CARD"), _FACES_YOU)
pick_lower = notice.fixed(translatable("TAP: A LOWER CARD"), _FACES_YOU)
pick_back = notice.fixed(translatable("TAKE THE LAST CARD OFF?"), NO_OR_YES)
pick_stop = notice.fixed(translatable("STOP ENTERING CARDS?"), NO_OR_YES)
