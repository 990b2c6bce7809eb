"""Why the emulator, or its server, will not do what a window asked."""

from obolos.words.declaring import refusal, translatable

# Translators: Charon, the computer opponent, sits here.
charons_seat = refusal.fixed(translatable("Charon is playing this seat."))
switched_off = refusal.fixed(translatable("The table is switched off."))
# Translators: the name does not fit in an NFC tag's memory.
too_long_for_a_tag = refusal.fixed(translatable("That name is too long for a tag."))
# Translators: the host is the person whose computer runs the table.
no_key = refusal.fixed(translatable("This link opens no seat. Ask the host for a new one."))
menu_open = refusal.fixed(translatable("The table’s menu is open: close it first."))
too_late_to_swap = refusal.fixed(
    translatable("Colours can be swapped only before the first result of a game.")
)
no_answer = refusal.fixed(translatable("The table did not answer. Try again."))
no_review_yet = refusal.fixed(translatable("The review comes when the game is over."))
other_page = refusal.fixed(translatable("This table answers only its own page."))
# Translators: a piece is a coin, a card or a tag.
no_such_piece = refusal.fixed(translatable("There is no such piece."))
not_an_object = refusal.fixed(translatable("An action's details must be a JSON object."))


@refusal
def real_table(*, folder: str) -> str:
    # Translators: --data is typed on the command line, and stays as it is.
    return translatable(
        "{folder} holds the tags of a real table, so the emulator leaves it as it is: "
        "give --data another folder"
    )


@refusal
def cannot_write(*, folder: str, cause: str) -> str:
    # Translators: {cause} is the system's own message, in English.
    return translatable("cannot write to {folder} ({cause}): give --data another folder")


@refusal
def other_host(*, address: str) -> str:
    # Translators: {address} is an IP address. "localhost" stays as it is.
    return translatable("This table answers only at {address} and localhost.")


@refusal
def not_a_number(*, key: str) -> str:
    return translatable("{key} must be a whole number")


@refusal
def not_text(*, key: str) -> str:
    return translatable("{key} must be text")


@refusal
def not_a_switch(*, key: str) -> str:
    # Translators: "true" and "false" are a program's words, and stay as they are.
    return translatable("{key} must be true or false")
