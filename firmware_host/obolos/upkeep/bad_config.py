"""Telling of a refused config where there is no terminal: on the card, and on the panel."""

from __future__ import annotations

import logging
import re
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from textwrap import wrap

from obolos.config import DRIVERS, BadConfig, DisplayConfig
from obolos.devices.panel import Panel
from obolos.model.seats import Seat
from obolos.model.views import Light, Notice, Page, Picture, TwoWay
from obolos.pi.pins import GPIOS
from obolos.screens import draw
from obolos.system.build import build_name
from obolos.system.text import LIMIT, decode
from obolos.upkeep.doctor.findings import NEW_CONFIG
from obolos.upkeep.root_requests import Request, RequestFailed, RootUnit
from obolos.words.messages import installing

log = logging.getLogger(__name__)

PAGE_SHOWS = 6.0  # seconds
SHOWN_FOR = 600  # after a boot or an edit; an OLED burns in
LINE, PAGE_LINES = 25, 5  # letters and lines that fit a page, whatever the letters
_LOOK = 0.05
_USUAL = DisplayConfig("ssd1309", 1, 0x3C)
_BUS_PINS = {0, 1, 2, 3, 4, 5, 14, 15}  # in any of our wirings


def tell(root: RootUnit, config: Path, error: BadConfig, stopped: Callable[[], object]) -> None:
    """Goes through the pages once. The unit's restart then tries the config afresh."""
    report = (
        f"OBOLOS {build_name()} cannot start: its config is wrong.\n\n{error}\n\n{NEW_CONFIG}\n"
    )
    try:
        root.ask(Request.CONFIG_BAD, report.encode(errors="replace"))
    except RequestFailed as failure:
        log.warning("The bad config cannot be reported on the card: %s", failure)
    edited = _edited_at(config)
    if time.monotonic() < SHOWN_FOR or 0 <= time.time() - edited < SHOWN_FOR:
        texts = error.cause.removeprefix(f"{config}: "), error.remedy
        _show(texts, likely_display(config), lambda: stopped() or _edited_at(config) != edited)


def likely_display(config: Path) -> DisplayConfig:
    """From whichever of its lines make sense, since the file may not even be TOML."""
    text = ""
    with suppress(OSError), config.open("rb") as file:
        text = decode(file.read(LIMIT)).lower()
    text = re.sub(r"#.*", "", text)
    numbers = [
        (key, int(value, 16 if "x" in value else 10))
        for key, value in re.findall(r"\b(\w{1,20})\W{1,9}(0x[0-9a-f]{1,2}|[0-9]{1,3})\b", text)
    ]
    given = dict(numbers)
    address, reset = given.get("address", _USUAL.address), given.get("reset")
    # Driving a pin that may be a switch's, or a port's, could short it.
    others = {value for key, value in numbers if key != "reset"} | _BUS_PINS
    return replace(
        _USUAL,
        driver=next((name for name in DRIVERS if name in text), _USUAL.driver),
        i2c_bus=given.get("i2c_bus", _USUAL.i2c_bus),
        address=0x3D if address in (0x3D, 0x7A) else _USUAL.address,
        reset=reset if reset in GPIOS and reset not in others else None,
    )


def _edited_at(config: Path) -> float:
    try:
        return config.stat().st_mtime
    except OSError:
        return 0


def _pictures(texts: tuple[str, ...]) -> Iterator[Picture]:
    """The error is in the config's own English, since it quotes that file."""
    notice = Notice(installing.bad_config())
    pages = [
        installing.config_error(text="\n".join(lines[first : first + PAGE_LINES]))
        for lines in (wrap(text, LINE, break_on_hyphens=False) for text in texts)
        for first in range(0, len(lines), PAGE_LINES)
    ]
    yield TwoWay(notice, notice)
    for place, page in enumerate(pages, 1):
        yield Page(Seat.NEAR, page, (place, len(pages)), None)


def _show(texts: tuple[str, ...], display: DisplayConfig, done: Callable[[], object]) -> None:
    panel = Panel(display.driver, display.i2c_bus, display.address, lambda _: None, display.reset)
    panel.start()
    try:
        for picture in _pictures(texts):
            panel.show(draw(picture), Light.BRIGHT)
            turn_at = time.monotonic() + PAGE_SHOWS
            while time.monotonic() < turn_at:
                if done() or panel.health.ok is False:
                    return
                time.sleep(_LOOK)
    finally:
        panel.stop()
