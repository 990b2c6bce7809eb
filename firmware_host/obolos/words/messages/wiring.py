"""The wiring check."""

from obolos.model.messages import Lines
from obolos.model.wiring import WiredPart
from obolos.words.declaring import notice, translatable

_CHECK = translatable("WIRING CHECK {step} OF {steps}")
_SKIP = translatable("Hold: skip")


@notice
def check_button(*, step: int, steps: int) -> Lines:
    return _CHECK, translatable("Tap your button"), _SKIP


@notice
def check_led(*, step: int, steps: int) -> Lines:
    return _CHECK, translatable("Tap by the blinking LED"), _SKIP


@notice
def check_lid(*, step: int, steps: int) -> Lines:
    return _CHECK, translatable("Open your lid, shut it"), translatable("Hold: play without lids")


@notice
def check_reader(*, step: int, steps: int) -> Lines:
    return _CHECK, translatable("Lay a tag in your pocket"), _SKIP


@notice
def check_wait(*, step: int, steps: int) -> Lines:
    return _CHECK, translatable("The other side's turn")


@notice
def swapped(*, part: WiredPart) -> Lines:
    return (
        {
            WiredPart.BUTTONS: translatable("BUTTONS ARE SWAPPED"),
            WiredPart.LEDS: translatable("LEDS ARE SWAPPED"),
            WiredPart.LIDS: translatable("LIDS ARE SWAPPED"),
            WiredPart.READERS: translatable("READERS ARE SWAPPED"),
        }[part],
        translatable("Swap their wires"),
        translatable("or their config lines"),
    )
