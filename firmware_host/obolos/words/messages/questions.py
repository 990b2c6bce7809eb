"""What the table asks before it does something that is hard to take back."""

from obolos.model.messages import Lines
from obolos.words.declaring import notice, translatable

# Translators: the two scores as they would be
_LEAVES = translatable("Leaves you {you}, them {them}")


@notice
def undo(*, round: int, you: int, them: int) -> Lines:
    return translatable("UNDO ROUND {round}?"), _LEAVES


@notice
def turn(*, card: int, you: int, them: int) -> Lines:
    return (
        # Translators: to turn a card is to make it face the other player
        translatable("TURN THE {card} AROUND?"),
        _LEAVES,
    )


@notice
def swap(*, card: int, other: int, you: int, them: int) -> Lines:
    return translatable("SWAP CARDS {card} AND {other}?"), _LEAVES


abandon = notice.fixed(translatable("ABANDON THIS GAME?"), translatable("It stays in the history"))
last_game = notice.fixed(
    translatable("BACK TO THE LAST GAME?"), translatable("This row is put away")
)
enrol_anew = notice.fixed(
    translatable("ENROL THE COINS ANEW?"), translatable("Clear both pockets first")
)


@notice
def even(*, cards: str) -> Lines:
    return translatable("EVEN THE ROW?"), translatable("Turn {cards} around")


@notice
def remove_player(*, name: str) -> Lines:
    return translatable("Remove {name}?"), translatable("Their games stay, unnamed")


@notice
def switch_off(*, saving: bool) -> Lines:
    return (
        translatable("SWITCH OFF?"),
        translatable("The game is kept") if saving else translatable("Unsaved rounds are lost"),
    )


@notice
def take_seat(*, name: str) -> Lines:
    # Translators: in mid-game. The game will then count as this player's
    return translatable("Seat {name}?"), translatable("The game becomes theirs")


unseat = notice.fixed(translatable("PLAY UNNAMED?"), translatable("The game is not rated"))
