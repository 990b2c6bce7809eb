"""Lays the pieces out on pages. A4 and Letter carry the same block, centred, at the same size."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from typing import Any

from reportlab.lib.pagesizes import A4, LETTER
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from hardware.art import cardboard, cards, coins, fair_rows, mat, rules_card, score_sheet
from hardware.art.lettering import FONT, LetteringError
from hardware.art.pen import BLACK, GUIDE, RED, Pen, through
from hardware.art.rules_card import FOLD, SCALE, SHEET_TITLE
from obolos.model.languages import LANGUAGES
from obolos.rules import CARDS, COINS, Colour
from obolos.words.language import ENGLISH, Language, offered

PAPERS = {"a4": A4, "letter": LETTER}
BLOCK = (192, 256)

_TAG = "Stick a tag inside, behind the rosette, then glue the card shut."
_ROWS = (
    "The dealer picks one and lays it out as seen here. A card faces the player at its pale end."
)
_SCORES = "In each round only the taker scores: the card, less the other player’s coin."


def file(paper: str, name: str = "print-and-play", *, low_ink: bool = False) -> Path:
    return Path(__file__).parents[1] / f"{name}{'-low-ink' if low_ink else ''}-{paper}.pdf"


def make() -> list[Path]:
    files = []
    for paper, low_ink in product(PAPERS, (False, True)):
        files.append(file(paper, low_ink=low_ink))
        write_game(files[-1], paper, low_ink=low_ink)
    return files


def make_rules() -> list[Path]:
    files = []
    for paper, low_ink in product(PAPERS, (False, True)):
        files.append(file(paper, "rules-cards", low_ink=low_ink))
        write_rules(files[-1], paper, offered(), low_ink=low_ink)
    return files


def write_game(target: Path, paper: str, *, low_ink: bool = False) -> None:
    with _document(target, paper, "print and play", low_ink) as pen:
        for values in (CARDS[:6], CARDS[6:12]):
            with _page(pen, paper, "FERRYMAN CARDS", f"{FOLD} {_TAG}"):
                _cards(pen, values)
        with _page(pen, paper, "THE LAST CARD, AND THE RULES", f"{FOLD} The rules need no tag."):
            _cards(pen, CARDS[12:])
            _rules(pen, ENGLISH, 102)
        advice = "The tag goes under the face. Keep every back clean and alike."
        with _page(pen, paper, "COINS", advice):
            _coins(pen)
        advice = "Glue to card. Each lid hinges at its top edge."
        with _page(pen, paper, "THE CARDBOARD TABLE", advice):
            _cardboard(pen)
        with _page(pen, paper, "FAIR ROWS", _ROWS):
            fair_rows.draw(pen, BLOCK[0])
        with _page(pen, paper, "SCORE SHEET", _SCORES):
            score_sheet.draw(pen)
        advice = "For playing with a laptop. Tape the readers down, with no metal under them."
        with _page(pen, paper, "THE MAT", advice), pen.at(BLOCK[0] / 2, 131):
            mat.draw(pen)


def write_rules(
    target: Path, paper: str, languages: Sequence[Language], *, low_ink: bool = False
) -> None:
    """A page for each language. Nothing is written if any of them cannot be printed whole."""
    with _document(target, paper, "rules cards", low_ink) as pen:
        for language in languages:
            name = LANGUAGES.get(language.code, language.code)
            title, fold, scale = map(language.gettext, (SHEET_TITLE, FOLD, SCALE))
            try:
                with _page(pen, paper, f"{title} · {name}", fold, scale):
                    pen.canvas.bookmarkPage(language.code)
                    pen.canvas.addOutlineEntry(name, language.code)
                    _rules(pen, language, 60)
            except LetteringError as error:
                raise LetteringError(f"the rules card in {language.code}: {error}") from None


@contextmanager
def _document(target: Path, paper: str, title: str, low_ink: bool) -> Iterator[Pen]:
    # Without an initial font, the file would name Helvetica and not embed it.
    options: dict[str, Any] = {"invariant": 1, "pageCompression": 1, "initialFontName": FONT}
    canvas = Canvas(str(target), PAPERS[paper], **options)
    canvas.setTitle(f"OBOLOS: {title}")
    canvas.setAuthor("The obolos project")
    canvas.setViewerPreference("PrintScaling", "None")
    yield Pen(canvas, low_ink=low_ink)
    canvas.save()


@contextmanager
def _page(pen: Pen, paper: str, title: str, advice: str, scale: str = SCALE) -> Iterator[None]:
    across, down = PAPERS[paper]
    width, height = BLOCK
    pen.canvas.translate((across - width * mm) / 2, (down + height * mm) / 2)
    pen.canvas.scale(mm, -mm)
    pen.text(f"OBOLOS · {title}", width / 2, 5, 4.5, RED, spacing=0.8, within=width)
    pen.text(advice, width / 2, 10.5, 3.1, within=width)
    yield
    pen.line(through([(8, 252), (8, 254), (58, 254), (58, 252)]), BLACK, 0.2)
    pen.text(scale, 61, 254.3, 3.1, centred=False, within=width - 61)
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


def _rules(pen: Pen, language: Language, top: float) -> None:
    with pen.at(BLOCK[0] / 2, top):
        with pen.at(-rules_card.WIDTH, 0):
            rules_card.cover(pen, language)
        rules_card.rules(pen, language)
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
