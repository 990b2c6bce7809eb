"""An address as a QR code for a phone, and in letters for anything else."""

from __future__ import annotations

from textwrap import wrap

from obolos.model.views import Link
from obolos.screens.canvas import Canvas, Sprite
from obolos.screens.layout import HEIGHT, WIDTH
from obolos.screens.lettering import SMALL, TEXT
from obolos.words import play as words
from obolos.words.language import Language

BESIDE = HEIGHT + 3
LETTERS = (WIDTH - BESIDE + 1) // 5


def draw_link(canvas: Canvas, link: Link, language: Language) -> None:
    canvas.put(_code(link.url), 0, 0)
    SMALL.left(canvas, language.gettext(words.SCOREBOARD), BESIDE, 2)
    host, colon, port = link.url.removeprefix("http://").removesuffix("/").rpartition(":")
    for place, line in enumerate([*wrap(host, LETTERS), colon + port]):
        TEXT.left(canvas, line, BESIDE, 14 + 9 * place)
    SMALL.left(canvas, language.gettext(words.TAP_DONE), BESIDE, HEIGHT - 5)


def _code(text: str) -> Sprite:
    """Dark on a lit square, whose margin is the quiet zone that a camera needs."""
    import segno  # imported late, because few tables ever show an address

    modules = segno.make_qr(text, error="L").matrix
    scale = max(1, (HEIGHT - 4) // len(modules))
    size = len(modules) * scale
    margin, lit = (HEIGHT - size) // 2, (1 << HEIGHT) - 1
    dark = [int("".join(str(module) * scale for module in row), 2) for row in modules]
    rows = [lit ^ row << margin for row in dark for _ in range(scale)]
    return Sprite(HEIGHT, (*[lit] * margin, *rows, *[lit] * (HEIGHT - margin - size)), "a QR code")
