"""The few words on the screens of an ordinary game. Each has little more room than in English."""

from obolos.model.views import Outcome
from obolos.rules import Colour
from obolos.words.declaring import translatable

# Translators: above the reader's own score, in small capitals. 6 letters, or 3 Japanese
YOU = translatable("you")
# Translators: above the other player's score: "rival" or "opponent" will do. 6 letters, or 3
THEM = translatable("them")
# Translators: the computer opponent, named after the ferryman of the myths. 8 letters, or 5
CHARON = translatable("Charon")
SIDES, SIDES_WITH_CHARON = (YOU, THEM), (YOU, CHARON)
TAKES = {
    # Translators: the reader takes the card. Taking is often bad, so it must not sound like
    # winning. 9 letters, or 5 Japanese
    True: translatable("YOU TAKE"),
    # Translators: the other player, of any gender, takes the card. 9 letters, or 5 Japanese
    False: translatable("THEY TAKE"),
}
# Translators: Charon takes the card. 9 letters, or 5 Japanese
CHARON_TAKES = translatable("HE TAKES")
# Translators: equal coins; above a sign that shows who would take the card. 7 letters, or 3
TIE = translatable("tie")
ANSWERS = {
    # Translators: an answer to a question, in capitals. 4 letters, or 3 Japanese
    False: translatable("NO"),
    # Translators: an answer to a question, in capitals. 4 letters, or 3 Japanese
    True: translatable("YES"),
}
OUTCOMES = {
    # Translators: the end of a game, in large capitals. 10 letters, or 5 Japanese
    Outcome.WON: translatable("YOU WIN"),
    # Translators: the reader has lost the game: "defeat" will do. 10 letters, or 5 Japanese
    Outcome.LOST: translatable("THEY WIN"),
    # Translators: equal final scores. 10 letters, or 5 Japanese
    Outcome.DRAWN: translatable("A DRAW"),
}
# Translators: the end of a game, in large capitals. 18 letters, or 10 Japanese
CHARON_WINS = translatable("CHARON WINS")
# Translators: a short press starts another game. 14 letters, or 7 Japanese
REMATCH = translatable("tap: rematch")
# Translators: games won in this match, the reader's first. 6 letters before the numbers, or 3
TALLY = translatable("wins {you}:{them}")
# Translators: the winner and the scores are those of a game and its mirror. 14 letters, or 7
BOTH_GAMES = translatable("overall")
# Translators: the scores of a mirror rematch's second game alone. 6 letters, or 3 Japanese
THIS_GAME = translatable("game {you}:{them}")
# Translators: a player's Elo rating, and how this game changed it
RATING = translatable("Elo {rating} {change}")
# Translators: heads both players' unspent coins
COINS_LEFT = translatable("coins left")
# Translators: a short press ends the practice. 14 letters, or 7 Japanese
END_PRACTICE = translatable("tap: go back")
# Translators: the web page that follows the table; beside a QR code. 14 letters, or 7 Japanese
SCOREBOARD = translatable("scoreboard")
# Translators: beside a QR code. 14 letters, or 7 Japanese
TAP_DONE = translatable("tap: done")
DEAL_GAVE = {
    # Translators: the chance of winning that the deal gave, with perfect play. One line of 27
    Colour.GOLD: translatable("Your odds as Gold were {chance:.0%}"),
    # Translators: the chance of winning that the deal gave, with perfect play. One line of 27
    Colour.SILVER: translatable("Your odds as Silver were {chance:.0%}"),
}
GAVE_AWAY = {
    # Translators: the points that the reader's mistakes cost, against perfect play. One line of 27
    True: translatable("You gave away {points:.1f} points"),
    # Translators: the points that the other player's mistakes cost. One line of 27
    False: translatable("They gave away {points:.1f}"),
}
# Translators: the better coin, then the one that was bid, and the chance of winning that it lost.
# One line of 27 letters: shorten "Round" if need be
LESSON_IN_CHANCE = translatable("Round {round}: {better}, not {coin}: −{chance:.0%}")
# Translators: the better coin, then the one that was bid, and the points that it gave away.
# One line of 27 letters: shorten "Round" if need be
LESSON_IN_POINTS = translatable("Round {round}: {better}, not {coin}: {points:.1f} pts")
# Translators: under a lesson for which there is no simple reason
NO_REASON = translatable("Perfect play bids the {better} here")
# Translators: heads the coins that perfect play bids for a card. 19 letters, or 10 Japanese
HINT = translatable("Best for the {card}")
# Translators: {coin} is the value of the coin. One line of 27 letters
GOOD_BID = translatable("Your {coin} was a good bid")
GAVE_NOTHING = translatable("It gave nothing away")
