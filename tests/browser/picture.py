"""Retakes the README's picture: python -m tests.browser.picture"""

import io
from pathlib import Path
from tempfile import TemporaryDirectory

from PIL import Image
from playwright.sync_api import expect

from obolos.model.seats import Seat
from obolos.model.sitting import Level, Solo
from tests.support.browsing import Player, chromium
from tests.support.running import emulating, store_game

PICTURE = Path(__file__).parents[2] / "docs/pictures/table.png"


def main():
    with TemporaryDirectory() as data, chromium() as browser:
        store_game(Path(data), 4, solo=Solo(Seat.FAR, Level.MEDIUM))
        with emulating(data, "--seed", "1") as table:
            you = Player(browser, table.url, width=1280, height=800, reduced_motion="reduce")
            expect(you.page.locator("#their-note")).to_contain_text("has chosen")
            you.bids(8)
            you.reads(" the 7.")
            expect(you.page.locator(".station.shut")).to_have_count(0)
            you.page.mouse.move(0, 0)
            expect(you.page.locator(".led.lit")).not_to_have_count(0)
            Image.open(io.BytesIO(you.page.screenshot())).save(PICTURE, optimize=True)


if __name__ == "__main__":
    main()
