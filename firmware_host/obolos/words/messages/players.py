"""Named players and their tokens."""

from obolos.model.messages import Lines
from obolos.rules import Colour
from obolos.words.declaring import notice, translatable
from obolos.words.messages.buttons import DONE, NEXT, PAST_THE_END


@notice
def welcome(*, name: str, colour: Colour) -> Lines:
    return (
        # Translators: {name} is a player's, of up to 14 letters
        translatable("Hello, {name}"),
        translatable("You play Gold") if colour is Colour.GOLD else translatable("You play Silver"),
    )


@notice
def sits_opposite(*, name: str) -> Lines:
    return translatable("ACROSS THE TABLE"), translatable("{name} sits down")


@notice
def who_sits(*, name: str, other_name: str) -> Lines:
    return (
        translatable("You: {name}") if name else translatable("You: unnamed"),
        translatable("Them: {other_name}") if other_name else translatable("Them: unnamed"),
    )


@notice
def sits_alone(*, name: str) -> Lines:
    return translatable("You: {name}"), translatable("Against Charon")


show_token = notice.fixed(
    # Translators: a token is a spare NFC sticker that stands for a player
    translatable("A NEW TOKEN"),
    translatable("Lay down a spare tag"),
    translatable("Tap: stop"),
)
reading_token = notice.fixed(
    translatable("A NEW TOKEN"), translatable("Leave it there a moment"), translatable("Tap: stop")
)


@notice
def offer_name(*, name: str) -> Lines:
    return (
        translatable("YOUR NAME"),
        translatable("{name}?"),
        NEXT,
        translatable("Hold: yes"),
        PAST_THE_END,
    )


no_name = notice.fixed(
    translatable("CANCEL THE NEW PLAYER?"),
    translatable("The tag stays a spare"),
    NEXT,
    translatable("Hold: yes"),
)


@notice
def is_token(*, name: str) -> Lines:
    return translatable("THAT IS A TOKEN"), translatable("It seats {name}"), DONE


@notice
def token_replaced(*, name: str) -> Lines:
    return translatable("A NEW TOKEN"), translatable("It seats {name}")


# Translators: the name that was written on the tag belongs to another player
name_in_use = notice.fixed(translatable("THAT NAME IS TAKEN"), translatable("Choose another"))
