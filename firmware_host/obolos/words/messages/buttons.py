"""Hints on the buttons, and those that notices on several subjects share."""

from obolos.words.declaring import hint, translatable

NO_OR_YES = translatable("Tap: no  Hold: yes")
DONE = translatable("Tap: done")

you_agree = hint.fixed(
    # Translators: a tap is a short press of the player's button, and a hold is a long one
    translatable("Tap: agree"),
    translatable("Hold: refuse"),
)
they_agree = hint.fixed(translatable("They must tap to agree"))
menu_hint = hint.fixed(translatable("Tap: next"), translatable("Hold: select"))
book_hint = hint.fixed(translatable("Tap: next"), translatable("Hold: close"))
table_waits = hint.fixed(translatable("The table waits for it"))
use_open_bids = hint.fixed(translatable("Or hold: enter bids openly"))
skip_check = hint.fixed(translatable("Hold: skip"))
