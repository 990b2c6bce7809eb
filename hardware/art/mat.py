"""A mat for two USB readers. It lies between the players, with one end towards each."""

from __future__ import annotations

from hardware.art.ornament import meander, palmette, rosette
from hardware.art.pen import BLACK, CLAY, GOLD, RED, SILVER, Pen, box
from obolos.rules import Colour

WIDTH, HEIGHT = 186, 232
APART = 150  # between the middles of the readers
PLACE = (76, 56)  # room for a reader in its case

_METALS = {Colour.GOLD: GOLD, Colour.SILVER: SILVER}


def draw(pen: Pen) -> None:
    """About its middle."""
    outline = box(-WIDTH / 2, -HEIGHT / 2, WIDTH, HEIGHT)
    pen.ground(outline, CLAY)
    pen.line(outline, BLACK, 0.3)
    rosette(pen, 14, (pen.ornament(BLACK), pen.ornament(RED)))
    for colour, turn in zip(Colour, (0, 180), strict=True):
        with pen.at(turn=turn):
            _end(pen, colour)


def _end(pen: Pen, colour: Colour) -> None:
    across, down = PLACE
    place = box(-across / 2, (APART - down) / 2, across, down)
    pen.ground(place, _METALS[colour])
    pen.line(place, BLACK, 0.6)
    pen.text(colour.upper(), 0, APART / 2, 9, spacing=2)
    pen.text("Your reader lies here.", 0, APART / 2 + 9, 4)
    pen.text("To bid, lay one coin on your reader, face down or under a cup.", 0, 33, 4.6)
    pen.text("Keep your other coins off this mat.", 0, 40, 4.6)
    meander(pen, -WIDTH / 2 + 4, HEIGHT / 2 - 9, WIDTH - 8, 6, pen.ornament(BLACK))
    for side in (-1, 1):
        with pen.at(side * 65, APART / 2 + 16):
            palmette(pen, 34, pen.ornament(BLACK), pen.ornament(RED))
