"""The two sides of the rules card, each drawn from its top left corner."""

from __future__ import annotations

from reportlab.lib.utils import simpleSplit

from hardware.art import cards, charon
from hardware.art.ornament import meander, palmette
from hardware.art.pen import BLACK, CLAY, FONT, RED, WHITE, Pen, box

WIDTH, HEIGHT = 2 * cards.WIDTH, 2 * cards.HEIGHT
_MARGIN = 7

RULES = [
    (
        "THE ROW",
        "Shuffle the cards, turn half of them round, shuffle again and lay them face up in a row."
        " Charon faces the player at the black end.",
    ),
    (
        "THE BID",
        "You have thirteen coins: 2 to 9, and five tens. Bid on each card in turn, from the"
        " dealer’s left: both choose a coin in secret, and reveal together. No coin is bid twice.",
    ),
    (
        "THE TAKING",
        "The higher coin takes the card. On equal coins, the player whom Charon faces takes it."
        " The taker leaves their own coin on the card and captures the other.",
    ),
    (
        "THE SCORE",
        "Add up the cards you took, and subtract the coins you captured. So if you take the 9 and"
        " capture a 4, your score rises by 5. Equal scores at the end are a draw.",
    ),
]
AT_THE_TABLE = [
    "Lay a coin face down in your pocket. Shut the lid.",
    "When both lids are shut, the screen reveals.",
    "Captured coins go in your tray.",
    "Tap your button for more; hold it for the menu.",
]


def cover(pen: Pen) -> None:
    bleed = cards.BLEED
    pen.fill(box(-bleed, -bleed, WIDTH + bleed, HEIGHT + 2 * bleed), BLACK)
    _borders(pen, CLAY)
    pen.text("OBOLOS", WIDTH / 2, 23, 12, WHITE, spacing=2)
    with pen.at(WIDTH / 2, 63.5):
        charon.tondo(pen, 36)
        with pen.at(scale=36 / 119):
            charon.stars(pen, 7)
    for n, line in enumerate(AT_THE_TABLE):
        pen.text(line, WIDTH / 2, 107 + 4.9 * n, 3.4, WHITE)


def rules(pen: Pen) -> None:
    bleed = cards.BLEED
    pen.fill(box(0, -bleed, WIDTH + bleed, HEIGHT + 2 * bleed), WHITE)
    for y in (-bleed, HEIGHT - 11):
        pen.fill(box(0, y, WIDTH + bleed, 11 + bleed), CLAY)
    _borders(pen, BLACK)
    y = 19.0
    for heading, words in RULES:
        pen.text(heading, WIDTH / 2, y, 3.7, RED, spacing=0.7)
        for line in simpleSplit(words, FONT, 3.35, WIDTH - 2 * _MARGIN):
            y += 4.4
            pen.text(line, WIDTH / 2, y + 0.4, 3.35)
        y += 7.7
    pen.text("THE LOWEST SCORE WINS", WIDTH / 2, HEIGHT - 16, 4, RED, spacing=0.3)
    for x in (_MARGIN + 2, WIDTH - _MARGIN - 2):
        with pen.at(x, HEIGHT - 15.8):
            palmette(pen, 6.5, BLACK, RED)


def _borders(pen: Pen, colour: str) -> None:
    for y in (4, HEIGHT - 8.5):
        meander(pen, 4, y, WIDTH - 8, 4.5, colour)
