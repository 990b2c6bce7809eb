"""The pages of the rule book."""

from obolos.words.declaring import page, translatable

aim = page.fixed(
    translatable("THE AIM"),
    translatable("The LOWEST score wins."),
    translatable("Cards that you take add to your score. Coins that you capture come off it."),
)
bid = page.fixed(
    translatable("A BID"),
    translatable("Bid on the 13 cards in turn. Drop a coin in your pocket and shut the lid."),
    translatable("Each coin is bid once: 2 to 9, and five 10s."),
)
taker = page.fixed(
    translatable("WHO TAKES THE CARD"),
    translatable(
        "The higher coin takes the card, and captures the other coin. "
        "Take the 13 and capture a 4, and you score 13−4 = +9."
    ),
)
tie = page.fixed(
    translatable("A TIE"),
    translatable(
        "On equal coins the card goes to the player whom it faces. "
        "In the row, the lit cards face you."
    ),
)
button = page.fixed(
    translatable("YOUR BUTTON"),
    translatable("A game needs no press."),
    translatable("Tap to see the unspent coins, then the rounds."),
    translatable("Hold for the menu. After a game, tap to rematch."),
)

RULES = aim, bid, taker, tie, button
