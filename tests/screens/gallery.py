"""Writes docs/screens.md and its pictures: `python -m tests.screens.gallery`."""

import re
from dataclasses import replace
from functools import cache
from pathlib import Path

from PIL import Image, ImageOps

from obolos.model.languages import LANGUAGES
from obolos.screens import Projector
from tests.screens.journeys import JOURNEYS, PLAY
from tests.support.usual import opened

DOCS = Path(__file__).parents[2] / "docs"
PAGE, FOLDER = DOCS / "screens.md", DOCS / "screens"
SHEETS, TRUE_SIZE = DOCS / "languages", DOCS / "true-size.svg"
PIXEL_MM = 0.43
SCALE, MARGIN = 3, 4  # the margin is in the panel's pixels
ACROSS = 3

OPENING = """\
<!-- Written by tests/screens/gallery.py: run `make gallery`. -->

# Screens

Every screen of the table, as its 128×64 pixels. The display lies flat between the players, so the
far half is upside down; here Gold sits at the bottom. [Playing](playing.md#the-screen) explains
the symbols. To judge them as a player does, print [the play screens at true size](true-size.svg)
and look from 55 cm. [Languages](languages.md) has a sheet of them all in each language.
"""


def panel(view, turn, strict=False):
    """Its pixels, once the screen has changed so many times."""
    projector = Projector(strict=strict)
    image = projector.image(view)
    for _ in range(turn):
        image = projector.image(view, projector.due)
    return image


def photograph(shot):
    """The panel, enlarged, with a dark margin."""
    pixels = ImageOps.expand(panel(shot.view, shot.turn, strict=True), MARGIN)
    return pixels.resize((pixels.width * SCALE, pixels.height * SCALE), Image.Resampling.NEAREST)


def contact_sheet(code, across=8):
    """Every screen, with both seats in this language."""
    views = [(shot.view, shot.turn) for shots in play_all().values() for shot in shots]
    width, height = 128 + 2 * MARGIN, 64 + 2 * MARGIN
    sheet = Image.new("1", (across * (width + 2), -(-len(views) // across) * (height + 2)), 1)
    for place, (view, turn) in enumerate(views):
        readings = tuple(replace(reading, language=code) for reading in view.readings)
        image = ImageOps.expand(panel(replace(view, readings=readings), turn), MARGIN)
        sheet.paste(image, (1 + place % across * (width + 2), 1 + place // across * (height + 2)))
    return sheet.resize((2 * sheet.width, 2 * sheet.height), Image.Resampling.NEAREST)


def true_size():
    """One page that fits both A4 and Letter, with a line to check the printer's scale by."""
    chapters = play_all()
    shots = [shot for journey in PLAY for shot in chapters[journey] if not shot.turn]
    parts = [
        '<svg xmlns="http://www.w3.org/2000/svg" width="190mm" height="255mm" '
        'viewBox="0 0 190 255" font-family="sans-serif" font-size="3">',
        '<rect width="190" height="255" fill="#fff"/><path d="M4 6h100" stroke="#000"/>',
        '<text x="107" y="7">100 mm. Print at 100%, and look from 55 cm.</text>',
    ]
    for place, (name, _, view, _) in enumerate(shots):
        x, y = 4 + 62 * (place % 3), 15 + 34 * (place // 3)
        image = Projector().image(view).convert("L").tobytes()
        rows = (image[at : at + 128] for at in range(0, len(image), 128))
        runs = "".join(
            f"M{run.start()} {row}.5h{len(run[0])}"
            for row, pixels in enumerate(rows)
            for run in re.finditer(b"\xff+", pixels)
        )
        parts.append(
            f'<text x="{x}" y="{y - 2}">{name}</text>'
            f'<g transform="translate({x} {y}) scale({PIXEL_MM})">'
            f'<rect x="-3" y="-3" width="134" height="70"/><path d="{runs}" stroke="#fff"/></g>'
        )
    return "\n".join([*parts, "</svg>\n"])


def is_current(path, image):
    if not path.exists():
        return False
    with Image.open(path) as stored:
        return (stored.size, stored.tobytes()) == (image.size, image.tobytes())


def page(chapters):
    """`chapters` maps each journey to its shots."""
    parts = [OPENING]
    for journey, shots in chapters.items():
        parts.append(f"## {_title(journey)}\n\n{journey.__doc__}\n\n{_table(shots)}")
    return "\n".join(parts)


def _title(journey):
    return journey.__name__.replace("_", " ").capitalize().replace("charon", "Charon")


def _table(shots):
    lines = ["<table>"]
    for start in range(0, len(shots), ACROSS):
        lines.append('<tr valign="top">')
        lines += [
            f'<td width="33%"><img src="screens/{name}.png" width="272" alt="{name}">'
            f"<br>{caption}</td>"
            for name, caption, *_ in shots[start : start + ACROSS]
        ]
        lines.append("</tr>")
    return "\n".join([*lines, "</table>\n"])


@cache
def play_all():
    with opened:
        return {journey: list(journey()) for journey in JOURNEYS}


def main():
    chapters = play_all()
    shots = {FOLDER / f"{shot.name}.png": shot for each in chapters.values() for shot in each}
    FOLDER.mkdir(exist_ok=True)
    for path in set(FOLDER.glob("*.png")) - set(shots):
        path.unlink()
    SHEETS.mkdir(exist_ok=True)
    images = {path: photograph(shot) for path, shot in shots.items()}
    images |= {SHEETS / f"{code}.png": contact_sheet(code) for code in LANGUAGES}
    for path, image in images.items():
        if not is_current(path, image):  # another zlib would give other bytes for the same pixels
            image.save(path, optimize=True)
            print(f"wrote {path.relative_to(DOCS.parent)}")
    TRUE_SIZE.write_text(true_size(), encoding="utf-8")
    PAGE.write_text(page(chapters), encoding="utf-8")


if __name__ == "__main__":
    main()
