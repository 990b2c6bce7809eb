"""The pictures in the build guide, made from the committed solids and sheets."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from PIL import Image

from hardware.art import cards, sheets
from hardware.assembly import HERE, Assembly, Pose, move, turn
from hardware.camera import WIDTH, Label, Thing, shoot
from hardware.models import run

GOLD, SILVER = "#f7bd3c", "#cdd4dc"
COLOURS = {
    "base": "#54463f",
    "deck": "#ee8640",
    "reader-cradle": "#e9d3a8",
    "display-cradle": "#e9d3a8",
    "reader": "#d8382e",
    "display": "#2f4468",
    "screen": "#10151c",
    "pi": "#37a35c",
    "sd-card": "#ff4b3e",
    "perfboard": "#d9c088",
    "button": "#8b8f96",
    "led": "#ff4b3e",
    "reed": "#63d6d0",
    "pin": "#ff4b3e",
    "sticker": "#d5e3f0",
}
OF_THE_SEAT = ("lid", "tray", "coin-back", "coin-faces")

_PIXELS_PER_MM = 10


class Studio:
    def __init__(self) -> None:
        self.assembly = Assembly.load()

    def loose(self, shape: str, pose: Pose, metal: str = GOLD) -> Thing:
        colour = metal if shape in OF_THE_SEAT else COLOURS.get(shape, "#b4b9c0")
        return Thing(self.assembly.file(shape), pose, colour, self.assembly.ornament.get(shape, ()))

    def placed(self, names: Iterable[str], lid: float = 0, lift: float = 0) -> list[Thing]:
        return [
            self.loose(
                self.assembly.placed[name][0],
                move(z=lift) @ self.assembly.pose(name, lid),
                SILVER if name.startswith("silver") else GOLD,
            )
            for name in names
        ]

    def label(self, words: str, name: str, *offset: float, lid: float = 0) -> Label:
        return Label(words, (self.assembly.pose(name, lid) @ [*offset, 1])[:3].tolist())

    def table(self) -> Image.Image:
        wide = self.assembly.lid_open
        things = [
            *self.placed(["base", "deck", "display", "screen", "gold-coin"]),
            *self.placed(_both("tray", "button", "led", "left-pin", "right-pin")),
            *self.placed(["gold-lid", "gold-magnet"], wide),
            *self.placed(["silver-lid"]),
        ]
        labels = [
            self.label("Silver's lid, shut", "silver-lid", -26, -38, 0),
            self.label("Gold's lid, open", "gold-lid", -22, -30, 10, lid=wide),
            self.label("Gold's bid", "gold-coin", -10, -9, 0),
            self.label("Screen", "screen", -22, 0, 5),
            self.label("Captured coins", "gold-tray", -15, 10, 10),
            self.label("Button and LED", "gold-button", 0, 0, 4),
        ]
        return shoot(things, 16, 44, labels)

    def printed_parts(self) -> Image.Image:
        spots = {
            "base": (-115, 100, "base", (-90, 0, 2)),
            "deck": (115, 100, "deck", (90, 10, 6)),
            "lid": (-180, -10, "lid × 2", (-20, -20, 10)),
            "tray": (-175, -125, "tray × 2", (-20, 5, 2)),
            "reader-cradle": (-80, -85, "reader-cradle × 2", (-23, -15, 12)),
            "display-cradle": (10, -40, "display-cradle", (33, 10, 13)),
            "coin-back": (20, -150, "coin-back × 26", (5, 0, 2)),
            "coin-faces": (90, -65, "coin-faces × 2", (126, -29, 2)),
        }
        things = [self.loose(shape, move(x, y)) for shape, (x, y, _, _) in spots.items()]
        labels = [
            Label(words, np.add((x, y, 0), at).tolist()) for x, y, words, at in spots.values()
        ]
        return shoot(things, 0, 55, labels)

    def coins(self) -> Image.Image:
        things = [
            self.loose("coin-faces", move(48, 29)),
            self.loose("sticker", move(10, -4, 0)),
            self.loose("coin-back", move(-24, 14)),
            self.loose("coin-back", move(-24, -24, 3.6) @ turn("y", 180)),
        ]
        labels = [
            Label("A back, inside", (-30, 14, 1)),
            Label("The sticker", (8, -6, 0)),
            Label("A back, outside", (-36, -28, 3.6)),
            Label("The faces", (174, 29, 1)),
        ]
        return shoot(things, 0, 52, labels)

    def hinge(self) -> Image.Image:
        things = [
            *self.placed(["deck", *_both("tray"), "silver-lid"]),
            *self.placed(["gold-lid", "gold-magnet"], 100, lift=22),
        ]
        labels = [
            Label("Magnet", (things[-1].pose @ [0, 0, 0, 1])[:3].tolist()),
            self.label("Well and ramp", "gold-coin", 0, -18, 2),
            self.label("Knuckle", "gold-right-pin", -2, -2, -1),
        ]
        for name, out in (("gold-left-pin", -22), ("gold-right-pin", 24)):
            things.append(self.loose("pin", move(out, 0, 22) @ self.assembly.pose(name)))
        labels.append(Label("Filament pin", things[-1].pose[:3, 3].tolist()))
        return shoot(things, 18, 30, labels)

    def under_the_deck(self) -> Image.Image:
        names = ["deck", "display", "display-cradle"]
        names += _both("reader", "reader-parts", "reader-cradle", "reed", "button", "led")
        over = turn("y", 180)
        things = [replace(t, pose=over @ t.pose) for t in self.placed(names)]
        labels = [
            self.label("Gold's reader", "gold-reader", 18, 8, 0),
            self.label("Gold's reed", "gold-reed", 0, 0, -1),
            self.label("Gold's button", "gold-button", 0, 0, -24),
            self.label("Gold's LED", "gold-led", 0, 0, -18),
            self.label("Display", "display", -15, -12, -5),
            self.label("Its cradle slides", "display-cradle", 44.5, 0, 0),
            self.label("Silver's reader", "silver-reader", 18, -5, 0),
            self.label("Silver's reed", "silver-reed", 0, 0, -1),
        ]
        labels = [Label(each.words, (over[:3, :3] @ each.point).tolist()) for each in labels]
        return shoot(things, 0, 62, labels)

    def in_the_base(self) -> Image.Image:
        labels = [
            self.label("Perfboard", "perfboard", -20, 10, 4),
            self.label("Jumper leads", "pi", 12, 52, 26),
            self.label("Pi 3, 4 or 5", "pi", 62, 12, 2),
            self.label("SD card's hatch", "pi-card", -18, 0, -6),
            self.label("Power plug", "pi", 11, -22, 7),
            self.label("Pi 3's adapter", "pi", 125, 28, 13),
            self.label("Cable tie", "base", -92, -57, 2),
            self.label("Cable hole", "base", -105, -52, 8),
        ]
        return shoot(
            self.placed(["base", "pi", "pi-card", "pi-parts", "perfboard"]), -14, 66, labels
        )

    def hatch(self) -> Image.Image:
        over = turn("y", 180)
        things = [replace(t, pose=over @ t.pose) for t in self.placed(["base", "pi", "pi-card"])]
        card = over @ self.assembly.pose("pi-card") @ [1.5, 0, 0, 1]
        return shoot(things, 20, 66, [Label("SD card", card[:3].tolist())])

    def closing(self) -> Image.Image:
        top = ["deck", "display", "screen", "display-cradle"]
        top += _both("lid", "reader", "reader-cradle", "reader-parts", "button", "led")
        things = [
            *self.placed(["base", "pi", "pi-card", "pi-parts", "perfboard"]),
            *self.placed(top, lift=75),
            *self.placed(_both("tray"), lift=125),
        ]
        screw = Label("Screws × 4", (27, -73.5, 129))
        return shoot(things, -22, 26, [screw, self.label("Cable hole", "base", -106, -52, 8)])


def _both(*pieces: str) -> list[str]:
    return [f"{seat}-{piece}" for seat in ("gold", "silver") for piece in pieces]


def _pages(*, low_ink: bool = False) -> list[Image.Image]:
    """The printed block of each page."""
    with TemporaryDirectory() as folder:
        dpi = str(round(_PIXELS_PER_MM * 25.4))
        run("pdftoppm", "-r", dpi, sheets.file("a4", low_ink=low_ink), Path(folder) / "page")
        pages = [Image.open(page).convert("RGB") for page in sorted(Path(folder).iterdir())]
    width, height = (side * _PIXELS_PER_MM for side in sheets.BLOCK)
    x, y = (pages[0].width - width) // 2, (pages[0].height - height) // 2
    return [page.crop((x, y, x + width, y + height)) for page in pages]


def _row_of_cards(pages: list[Image.Image]) -> Image.Image:
    k, row = _PIXELS_PER_MM, [(10, 180), (14, 0), (2, 0), (13, 180), (7, 0), (9, 180)]
    picture = Image.new("RGB", ((len(row) * (cards.WIDTH + 4) + 4) * k, 76 * k), "#b9a58c")
    for n, (value, facing) in enumerate(row):
        page, index = divmod(value - 2, 6)
        x, y = sheets.card_origin(index)
        card = pages[page].crop(((x - cards.WIDTH) * k, y * k, x * k, (y + cards.HEIGHT) * k))
        picture.paste(card.rotate(facing), ((4 + n * (cards.WIDTH + 4)) * k, 4 * k))
    return picture


def _side_by_side(pages: list[Image.Image]) -> Image.Image:
    step = pages[0].width + 100
    picture = Image.new("RGB", (step * len(pages), pages[0].height), "white")
    for n, page in enumerate(pages):
        picture.paste(page, (50 + n * step, 0))
    return picture


def make() -> list[Path]:
    studio, pages, thrifty = Studio(), _pages(), _pages(low_ink=True)
    pictures = {
        "table": studio.table(),
        "printed-parts": studio.printed_parts(),
        "coins": studio.coins(),
        "hinge": studio.hinge(),
        "under-the-deck": studio.under_the_deck(),
        "in-the-base": studio.in_the_base(),
        "hatch": studio.hatch(),
        "closing": studio.closing(),
        "cards": _row_of_cards(pages),
        "sheets": _side_by_side(pages[2:5]),
        "low-ink": _side_by_side([thrifty[2], *thrifty[5:7]]),
    }
    files = []
    for name, picture in pictures.items():
        files.append(HERE / "pictures" / f"{name}.png")
        picture.thumbnail((WIDTH, 2 * WIDTH), Image.Resampling.LANCZOS)
        picture.quantize(255, Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(
            files[-1], optimize=True
        )
    return files
