"""A whole table's hardware, wired as the Pi 4's is."""

from __future__ import annotations

import json
import random
import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from typing import Self

from obolos.emulator.hardware import gpio, i2c
from obolos.emulator.hardware.faults import MISSED_SHARE, Faults
from obolos.emulator.hardware.ntag import Stickers
from obolos.emulator.hardware.oled import EmulatedOled
from obolos.emulator.hardware.pn532 import Chip
from obolos.emulator.hardware.pocket import EmulatedPocket
from obolos.emulator.hardware.uart import Uart
from obolos.model.seats import SEATS, Seat
from obolos.model.tags import Uid
from obolos.system import jacks, process

__all__ = ["Rig", "Seat"]  # A rig's methods take a seat, so a script finds both here.

LIDS = {Seat.NEAR: 17, Seat.FAR: 27}
BUTTONS = {Seat.NEAR: 22, Seat.FAR: 23}
LEDS = {Seat.NEAR: 16, Seat.FAR: 26}
BUZZER = 18
RESET = 25  # to a seven-pin panel's RES
STALL = 0.7  # seconds: longer than a driver waits for any reply


class Rig:
    """While it is entered, `config_path` describes working hardware. Any thread may handle it.

    With `install=False` this process's smbus2 and gpiozero are left alone, so that several rigs
    can stand side by side: whoever asks for that carries `bus` and `header` to the service.
    For a service in another process, they also replace `stall` and `spike`.

    `paced` makes the wires and the radio take their real time. With `seven_pin` the panel is of
    the kind that needs `display.reset`.
    """

    def __init__(
        self,
        folder: Path | str,
        *,
        driver: str = "ssd1309",
        lids: bool = True,
        paced: bool = False,
        seed: int = 0,
        grace_ms: int | None = None,
        install: bool = True,
        seven_pin: bool = False,
    ) -> None:
        self._folder = folder = Path(folder).absolute()
        self._lids, self._grace_ms, self._install = lids, grace_ms, install
        self._callbacks: list[Callable[[], None]] = []
        self._stack = ExitStack()
        self._luck = {part: random.Random(f"{seed} {part}") for part in (*SEATS, "switches")}
        self.config_path = folder / "obolos.toml"
        self.faults = Faults()
        self.panel = EmulatedOled(driver, self._changed, seven_pin)
        self.bus = i2c.Bus(self.panel, self.faults, paced)
        self.header = gpio.PinHeader(self._outputs_changed)
        self.pockets = {seat: EmulatedPocket(partial(self._move_lid, seat)) for seat in SEATS}
        self.stickers = Stickers()
        self.chips = {
            seat: Chip(partial(self._sense, seat), partial(self._read, seat)) for seat in SEATS
        }
        self.ports: dict[Seat, Path | str] = {}  # known once it is entered
        self.overlaps = 0  # polls and reads made while the other field was on
        self.stall: Callable[[], None] = partial(process.stall, STALL)
        self.spike: Callable[[int], None] = self._spike
        self._uarts = {
            seat: Uart(self.chips[seat], seat, self.faults, paced, lambda: self.stall())
            for seat in SEATS
        }
        self.faults.when("pins-held", None, self._hold_pins)
        self.faults.when("lid-spike", None, self._spike_shut_lids)

    def __enter__(self) -> Self:
        self._folder.mkdir(parents=True, exist_ok=True)
        with ExitStack() as stack:
            for seat, uart in self._uarts.items():
                jack = jacks.open_jack(self._folder / f"{seat.section}-reader")
                stack.callback(jack.close)
                stack.callback(uart.close)
                uart.open(jack)
                self.ports[seat] = jack.name
            self.config_path.write_text(self._config(), encoding="utf-8")
            if self._install:
                stack.enter_context(i2c.installed(self.bus))
                stack.enter_context(gpio.installed(self.header))
            self._stack = stack.pop_all()
        return self

    def __exit__(self, *_: object) -> None:
        self._stack.close()

    def press(self, seat: Seat) -> None:
        self._move(BUTTONS[seat], True)

    def release(self, seat: Seat) -> None:
        self._move(BUTTONS[seat], False)

    def led(self, seat: Seat) -> bool:
        return LEDS[seat] in self.header.outputs

    @property
    def tone(self) -> float | None:
        """The buzzer's pitch in hertz; None in silence."""
        return self.header.outputs.get(BUZZER, (0, None))[1]

    def on_change(self, callback: Callable[[], None]) -> None:
        """Call this after any change of glass, LED or tone. It runs on a driver's thread."""
        self._callbacks.append(callback)

    def _changed(self) -> None:
        for callback in self._callbacks:
            callback()

    def _outputs_changed(self) -> None:
        self.panel.drive_res(RESET in self.header.outputs)
        self._changed()

    def _spike_shut_lids(self) -> None:
        for pin in self.header.grounded & set(LIDS.values()):
            self.spike(pin)

    def _spike(self, pin: int) -> None:
        for closed in (False, True):  # with no sleep between: that could last far too long
            self.header.switch(pin, closed)

    def _hold_pins(self) -> None:
        self.header.held = self.faults.is_on("pins-held")

    def _move_lid(self, seat: Seat, shut: bool) -> None:
        if self._lids:
            self._move(LIDS[seat], shut)

    def _move(self, pin: int, closed: bool) -> None:
        if closed == (pin in self.header.grounded):
            return
        edge = not self.faults.is_on("lost-edges")
        if self.faults.is_on("bounce"):
            for level in (closed, not closed) * self._luck["switches"].randint(1, 4):
                self.header.switch(pin, level, edge)
                time.sleep(0.0003)
        self.header.switch(pin, closed, edge)

    def _sense(self, seat: Seat) -> list[Uid]:
        """The tags that answer this seat's reader now."""
        on = partial(self.faults.is_on, seat=seat)
        tags = list(self.pockets[seat].tags)
        if self.chips[seat.other].field:
            self.overlaps += 1
            if on("crosstalk"):
                tags += self.pockets[seat.other].tags
        if on("clone"):
            tags = [uid for uid in tags if len(uid) == 8]
        if on("resting-tag"):
            tags = [uid for uid in tags if uid not in self.chips[seat].answered]
        if on("missed-reads"):
            tags = [uid for uid in tags if self._luck[seat].random() >= MISSED_SHARE]
        return tags

    def _read(self, seat: Seat, uid: Uid, page: int) -> bytes | None:
        self.overlaps += self.chips[seat.other].field
        return self.stickers.read(uid, page) if uid in self.pockets[seat].tags else b""

    def _config(self) -> str:
        lines = []
        for seat in SEATS:
            reader = json.dumps(str(self.ports[seat]), ensure_ascii=False)  # a TOML string too
            lines += [f"[{seat.section}]", f"reader = {reader}"]
            lines += [f"lid = {LIDS[seat]}"] if self._lids else []
            lines += [f"button = {BUTTONS[seat]}", f"led = {LEDS[seat]}", ""]
        lines += ["[display]", f'driver = "{self.panel.driver}"', f"i2c_bus = {i2c.BUS}"]
        lines += [f"address = 0x{i2c.ADDRESS:02X}"]
        lines += [f"reset = {RESET}"] if self.panel.seven_pin else []
        lines += ["", "[table]", f"buzzer = {BUZZER}"]
        lines += [] if self._grace_ms is None else [f"grace_ms = {self._grace_ms}"]
        return "\n".join([*lines, ""])
