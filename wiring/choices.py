"""The pins that the table's parts are wired to. They are BCM numbers, the same on every model."""

from pathlib import Path

from obolos.pi.pins import I2C_BUSES

HERE = Path(__file__).resolve().parent
SIDES = ("gold", "silver")
RECOMMENDED = "pi4"  # the model that the build guide follows

CONTROLS = {
    "gold": {"lid": 17, "button": 22, "led": 16},
    "silver": {"lid": 27, "button": 23, "led": 26},
}
BUZZER = 18
I2C_BUS, RESET = 1, 25
SDA, SCL = I2C_BUSES[I2C_BUS]
