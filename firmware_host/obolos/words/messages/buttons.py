"""Hints on the buttons, and those that notices on several subjects share.

On the screen, "tap" is only ever said of the button.
"""

from obolos.words.declaring import hint, translatable

# Translators: a tap is a short press of the player's button, and a hold is a long one
NEXT = translatable("Tap: next")
BACK = translatable("Tap: back")
DONE = translatable("Tap: done")
GO_ON = translatable("Tap: go on")
STOP = translatable("Hold: stop")
MENU = translatable("Hold: menu")
YOUR_MENU = translatable("Hold your button: menu")
# Translators: the way out is the choice that comes after the last value or name
PAST_THE_END = translatable("To stop, go past the last")

menu_hint = hint.fixed(NEXT, translatable("Hold: select"))
book_hint = hint.fixed(NEXT, translatable("Hold: close"))
they_answer = hint.fixed(translatable("They answer"), translatable("Hold: cancel"))
back_or_stop = hint.fixed(BACK, STOP)
back_or_menu = hint.fixed(BACK, MENU)
done = hint.fixed(DONE)
to_stop = hint.fixed(STOP)
to_menu = hint.fixed(MENU)
to_go_on = hint.fixed(GO_ON)
table_waits = hint.fixed(translatable("The table waits for it"))
use_open_bids = hint.fixed(translatable("Or hold: enter bids openly"))
skip_check = hint.fixed(translatable("Hold: skip"))
