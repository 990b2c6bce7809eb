"""Making the table's row and the real cards the same."""

from obolos.model.messages import Lines
from obolos.words.declaring import notice, translatable
from obolos.words.messages.buttons import BACK, PAST_THE_END, STOP, YOUR_MENU

_DEALING = translatable("DEALING: {place} OF 13")
_NEXT_CARD = translatable("Show the next card"), BACK, STOP
# Translators: the player whom the figure on this card faces holds their button
_FACES_YOU = translatable("Faces you? Hold")


@notice
def touch_card(*, place: int) -> Lines:
    # Translators: touch the card to the pocket of the player whom it faces
    return _DEALING, translatable("Touch the pocket it faces"), BACK, STOP


@notice
def card_repeated(*, card: int) -> Lines:
    return translatable("CARD {card} IS IN THE ROW"), *_NEXT_CARD


not_a_card = notice.fixed(translatable("NOT A GAME CARD"), *_NEXT_CARD)


@notice
def first_card(*, tables_row: bool) -> Lines:
    return (
        translatable("YOUR ROW'S FIRST CARD"),
        _FACES_YOU,
        # Translators: play with the row that the table has dealt, in place of the players' own
        translatable("Tap: use the table's row") if tables_row else BACK,
    )


@notice
def next_card(*, place: int) -> Lines:
    return _DEALING, _FACES_YOU, BACK, PAST_THE_END


last_card = notice.fixed(translatable("THE LAST CARD"), _FACES_YOU, BACK)
# Translators: the cards' values run while the button is held
running = notice.fixed(translatable("LET GO AT YOUR CARD"), translatable("The values run on"))
run_out = notice.fixed(translatable("LET GO HERE TO STOP"), translatable("The values run on"))


@notice
def lopsided(*, yours: bool) -> Lines:
    return (
        translatable("THE ROW FAVOURS YOU") if yours else translatable("THE ROW FAVOURS THEM"),
        translatable("Even it? Hold. Or bid on"),
    )


@notice
def turn_now(*, cards: str) -> Lines:
    # Translators: {cards} is up to three values, such as "3, 12"
    return translatable("NOW TURN {cards}"), translatable("to match this row")


match_the_row = notice.fixed(
    translatable("LAY YOUR CARDS LIKE THIS"), translatable("The lit ones face you")
)


@notice
def own_row(*, tagged: bool) -> Lines:
    return (
        translatable("OR GIVE IT YOUR OWN ROW"),
        translatable("Touch each card to a pocket") if tagged else YOUR_MENU,
    )
