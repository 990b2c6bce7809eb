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


even = notice.fixed(translatable("EVEN THE ROW?"), translatable("You then turn a few cards"))
deal_again = notice.fixed(translatable("DEAL AGAIN?"), translatable("This row is put away"))
stop_dealing = notice.fixed(
    translatable("STOP ENTERING CARDS?"), translatable("The old row comes back")
)
stop_enrolling = notice.fixed(translatable("STOP ENROLLING?"), translatable("The old set stays"))


@notice
def correct_row(*, you: int, them: int) -> Lines:
    return translatable("IS THIS THE ROW?"), _LEAVES


@notice
def tens_lost(*, count: int) -> Lines:
    return (
        # Translators: {count} is from 2 to 5
        translatable("ARE {count} TENS LOST?"),
        translatable("Each needs a spare"),
    )


@notice
def remove_player(*, name: str) -> Lines:
    return translatable("Remove {name}?"), translatable("Their games stay, unnamed")


@notice
def switch_off(*, saving: bool) -> Lines:
    return (
        translatable("SWITCH OFF?"),
        translatable("The game is kept") if saving else translatable("Only a backup will keep it"),
    )


@notice
def take_seat(*, name: str) -> Lines:
    # Translators: in mid-game. The game will then count as this player's
    return translatable("Seat {name}?"), translatable("The game becomes theirs")


unseat = notice.fixed(translatable("PLAY UNNAMED?"), translatable("The game is not rated"))
