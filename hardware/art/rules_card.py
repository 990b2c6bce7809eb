"""The two sides of the rules card, each drawn from its top left corner."""

from __future__ import annotations

from hardware.art import cards, charon
from hardware.art.column import Paragraph, column
from hardware.art.ornament import meander, palmette
from hardware.art.pen import BLACK, CLAY, RED, WHITE, Pen, box
from obolos.words.declaring import translatable
from obolos.words.language import Language

WIDTH, HEIGHT = 2 * cards.WIDTH, 2 * cards.HEIGHT
_MARGIN = 6

RULES = [
    (
        # Translators: a heading on the printed rules card: the line of 13 cards.
        translatable("THE ROW"),
        # Translators: on the printed rules card, which holds about half as much again as the
        # English. "Turn round" is end for end, not face down. Each card has a pale and a dark end.
        translatable(
            "Shuffle the cards, turn half of them round, shuffle again and lay them face up in a"
            " row. A card faces the player at its pale end."
        ),
    ),
    (
        # Translators: a heading on the printed rules card.
        translatable("THE BID"),
        # Translators: on the printed rules card, to both players. A hand has one coin of each
        # value from 2 to 9, and five coins of value 10. The dealer laid out the row.
        translatable(
            "You each have thirteen coins: 2 to 9, and five tens. Bid on each card in turn, from"
            " the dealer’s left: both choose a coin in secret, and reveal together."
            " No coin is bid twice."
        ),
    ),
    (
        # Translators: a heading on the rules card: who takes the card. To take is not to win.
        translatable("THE TAKING"),
        # Translators: on the printed rules card. A tie is of equal coins. "The other" is the coin
        # that the other player bid. A card is "taken" and a coin "captured"; neither is "won".
        translatable(
            "The higher coin takes the card. A tie goes to the player whom the card faces."
            " The taker leaves their own coin on the card and captures the other."
        ),
    ),
    (
        # Translators: a heading on the printed rules card.
        translatable("THE SCORE"),
        # Translators: on the printed rules card, to one player of any gender. The 9 is a card and
        # the 4 is a coin. A "draw" ends a game, and a "tie" is of two coins.
        translatable(
            "Add up the cards you took, and subtract the coins you captured. So if you take the 9"
            " and capture a 4, your score rises by 5. Equal scores at the end are a draw."
        ),
    ),
]
# Translators: the last line of the printed rules card: the fewest points win the game.
GOAL = translatable("THE LOWEST SCORE WINS")
AT_THE_TABLE = [
    # Translators: on the printed rules card. The pocket is the lidded well that reads a coin.
    translatable("Lay a coin face down in your pocket. Shut the lid."),
    # Translators: on the printed rules card. The screen shows both players' bids at once.
    translatable("When both lids are shut, the screen reveals."),
    # Translators: on the printed rules card. Each player has an open tray beside the pocket.
    translatable("Captured coins go in your tray."),
    # Translators: on the printed rules card. A short press shows more on the screen, such as the
    # unspent coins. A long press opens the menu.
    translatable("Tap your button for more; hold it for the menu."),
]

# Translators: the heading of the sheet on which the rules card is printed.
SHEET_TITLE = translatable("THE RULES")
# Translators: above cards that are printed to be cut out. The marks are short lines.
FOLD = translatable("Cut at the solid marks and fold at the dotted ones.")
# Translators: at the foot of a printed sheet, beside a line by which to check its scale.
SCALE = translatable("Print at 100%: this bar is 50 mm long.")


def cover(pen: Pen, language: Language) -> None:
    bleed, letters = cards.BLEED, pen.on_dark(WHITE)
    pen.ground(box(-bleed, -bleed, WIDTH + bleed, HEIGHT + 2 * bleed), BLACK)
    _borders(pen, pen.on_dark(CLAY))
    pen.text("OBOLOS", WIDTH / 2, 22, 12, letters, spacing=2)
    with pen.at(WIDTH / 2, 61):
        charon.emblem(pen, 35, stars=7)
    lines = [Paragraph(language.gettext(line), 3.4, letters, above=0.5) for line in AT_THE_TABLE]
    column(pen, lines, 4, 97, WIDTH - 8, 28.5)


def rules(pen: Pen, language: Language) -> None:
    bleed = cards.BLEED
    pen.ground(box(0, -bleed, WIDTH + bleed, HEIGHT + 2 * bleed), WHITE)
    for y in (-bleed, HEIGHT - 11):
        pen.ground(box(0, y, WIDTH + bleed, 11 + bleed), CLAY)
    _borders(pen, BLACK)
    paragraphs = []
    for heading, words in RULES:
        paragraphs += [
            Paragraph(language.gettext(heading), 3.7, RED, spacing=0.7, above=2.4),
            Paragraph(language.gettext(words), 3.35, above=0.3),
        ]
    column(pen, paragraphs, _MARGIN, 11, WIDTH - 2 * _MARGIN, 102)
    goal = Paragraph(language.gettext(GOAL), 4, RED, spacing=0.3)
    column(pen, [goal], _MARGIN + 8, 114, WIDTH - 2 * (_MARGIN + 8), 10)
    for x in (_MARGIN + 3, WIDTH - _MARGIN - 3):
        with pen.at(x, HEIGHT - 15):
            palmette(pen, 6.5, BLACK, RED)


def _borders(pen: Pen, colour: str) -> None:
    for y in (4, HEIGHT - 8.5):
        meander(pen, 4, y, WIDTH - 8, 4.5, pen.ornament(colour))
