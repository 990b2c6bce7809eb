"""Why the table will not do what a page or a command asked."""

from obolos.words.declaring import refusal, translatable

not_yours = refusal.fixed(translatable("Your link does not allow that."))
finish_first = refusal.fixed(translatable("That has to wait until this game is over."))
# Translators: the game has moved on, or has not come that far
not_now = refusal.fixed(translatable("That cannot be done at this point of the game."))
no_coins = refusal.fixed(translatable("That has to wait until the coins are enrolled."))
# Translators: the question stands on the table's small screen
ask_the_other = refusal.fixed(translatable("The other player must agree: see the screen."))
no_such_player = refusal.fixed(translatable("There is no such player."))
tag_in_use = refusal.fixed(translatable("That tag is a piece or a token already."))
not_saving = refusal.fixed(translatable("The table is not saving, so nothing was changed."))


@refusal
def not_a_name(*, most: int) -> str:
    # Translators: {most} is 40.
    return translatable("A name has from 1 to {most} characters.")


@refusal
def nobody_called(*, name: str) -> str:
    return translatable("Nobody is called {name}.")


@refusal
def name_taken(*, name: str) -> str:
    return translatable("There is already a player called {name}.")


@refusal
def name_reserved(*, name: str) -> str:
    # Translators: {name} is such as "Silver" or "Charon"
    return translatable("The table itself uses {name} for a player: add a surname or an initial.")


@refusal
def roster_full(*, most: int) -> str:
    # Translators: {most} is 200.
    return translatable("A table knows at most {most} players.")


@refusal
def in_english(*, cause: str) -> str:
    """For what only a command can ask."""
    return "{cause}"


@refusal
def no_such_action(*, actions: str) -> str:
    # Translators: this and the next few answer a faulty program. The blanks hold its own words.
    return translatable("There is no such action. There are: {actions}")


@refusal
def failed(*, cause: str) -> str:
    # Translators: {cause} is the system's own message, in English.
    return translatable("That could not be done: {cause}")


@refusal
def not_a_choice(*, key: str, choices: str) -> str:
    return translatable("{key} must be one of: {choices}")


same_player = refusal.fixed(translatable("Those two are one player already."))
one_on_both_sides = refusal.fixed(translatable("One player cannot have played both sides."))
charons_side = refusal.fixed(translatable("Charon played that side."))


@refusal
def no_finished_game(*, number: int) -> str:
    return translatable("There is no finished game {number}.")


@refusal
def unfinished_record(*, count: int) -> str:
    return translatable("Only a finished game can be added, and this has {count} of 13 rounds.")
