"""Lays the pieces out on pages. A4 and Letter carry the same block, centred, at the same size."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from hardware.art import cardboard, cards, coins, rules_card
from hardware.art.pen import BLACK, FONT, GUIDE, RED, Pen, through
from obolos.rules import CARDS, COINS, Colour

PAPERS = {"a4": A4, "letter": LETTER}
BLOCK = (192, 256)

_FOLD = "Cut at the solid marks and fold at the dotted ones."
_TAG = "Stick a tag inside, behind the rosette, then glue the card shut."


def file(paper: str) -> Path:
    return Path(__file__).parents[1] / f"print-and-play-{paper}.pdf"


def make() -> list[Path]:
    for paper in PAPERS:
        write(file(paper), PAPERS[paper])
    return [file(paper) for paper in PAPERS]


def write(target: Path, paper: tuple[float, float]) -> None:
    # Without an initial font, the file would name Helvetica and not embed it.
    options: dict[str, Any] = {"invariant": 1, "pageCompression": 1, "initialFontName": FONT}
    canvas = Canvas(str(target), paper, **options)
    canvas.setTitle("OBOLOS: print and play")
    canvas.setAuthor("The obolos project")
    canvas.setViewerPreference("PrintScaling", "None")
    pen = Pen(canvas)
    for values in (CARDS[:6], CARDS[6:12]):
        with _page(pen, paper, "FERRYMAN CARDS", f"{_FOLD} {_TAG}"):
            _cards(pen, values)
    with _page(pen, paper, "THE LAST CARD, AND THE RULES", f"{_FOLD} The rules need no tag."):
        _cards(pen, CARDS[12:])
        _rules(pen)
    with _page(
        pen, paper, "COINS", "The tag goes under the face. Keep every back clean and alike."
    ):
        _coins(pen)
    with _page(pen, paper, "THE CARDBOARD TABLE", "Glue to card. Each lid hinges at its top edge."):
        _cardboard(pen)
    canvas.save()


@contextmanager
def _page(pen: Pen, paper: tuple[float, float], title: str, advice: str) -> Iterator[None]:
    width, height = BLOCK
    pen.canvas.translate((paper[0] - width * mm) / 2, (paper[1] + height * mm) / 2)
    pen.canvas.scale(mm, -mm)
    pen.text(f"OBOLOS · {title}", width / 2, 5, 4.5, RED, spacing=0.8)
    pen.text(advice, width / 2, 10.5, 3.1)
    yield
    pen.line(through([(8, 252), (8, 254), (58, 254), (58, 252)]), BLACK, 0.2)
    pen.text("Print at 100%: this bar is 50 mm long.", 61, 254.3, 3.1, centred=False)
    pen.canvas.showPage()


def card_origin(index: int) -> tuple[int, int]:
    """The top of the fold of a page's nth card, within the block."""
    return 48 + 96 * (index % 2), 18 + 78 * (index // 2)


def _cards(pen: Pen, values: Sequence[int]) -> None:
    for index, value in enumerate(values):
        with pen.at(*card_origin(index)):
            with pen.at(-cards.WIDTH / 2, cards.HEIGHT / 2):
                cards.face(pen, value)
            with pen.at(cards.WIDTH / 2, cards.HEIGHT / 2):
                cards.back(pen)
            _marks(pen, cards.WIDTH, cards.HEIGHT)


def _rules(pen: Pen) -> None:
    with pen.at(BLOCK[0] / 2, 102):
        with pen.at(-rules_card.WIDTH, 0):
            rules_card.cover(pen)
        rules_card.rules(pen)
        _marks(pen, rules_card.WIDTH, rules_card.HEIGHT)


def _marks(pen: Pen, half: float, height: float) -> None:
    near, far = cards.BLEED + 0.4, cards.BLEED + 2.4
    for y, out in ((0, -1), (height, 1)):
        pen.line(through([(0, y + out * near), (0, y + out * (far + 0.8))]), GUIDE, 0.2, dash=0.4)
        for side in (-1, 1):
            x = side * half
            pen.line(through([(x, y + out * near), (x, y + out * far)]), BLACK, 0.15)
            pen.line(through([(x + side * near, y), (x + side * far, y)]), BLACK, 0.15)


def coin_centre(index: int) -> tuple[float, float]:
    """Fourteen faces and then fourteen backs for Gold, and the same for Silver."""
    return BLOCK[0] / 2 + 27.4 * (index % 7 - 3), 31 + 28.6 * (index // 7)


def _coins(pen: Pen) -> None:
    for first, colour in zip((0, 28), Colour, strict=True):
        for n, value in enumerate((*COINS, None)):
            with pen.at(*coin_centre(first + n)):
                coins.face(pen, colour, value)
            with pen.at(*coin_centre(first + 14 + n)):
                coins.back(pen, colour)


def _cardboard(pen: Pen) -> None:
    for x, colour in zip((54, 138), Colour, strict=True):
        with pen.at(x, 56):
            cardboard.lid(pen, colour)
        with pen.at(x, 138):
            cardboard.well_plate(pen)
    with pen.at(BLOCK[0] / 2, 213):
        cardboard.window(pen)
