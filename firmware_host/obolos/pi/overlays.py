"""The header pins that an overlay takes, as Raspberry Pi's overlays README and overlays have it."""

from __future__ import annotations

import re
from collections.abc import Mapping
from fnmatch import fnmatchcase

from obolos.pi.boards import Processor
from obolos.pi.config_txt import Overlay, number

# Each row is NAMES: PINS, and the first row that matches holds. Pins are BCM numbers.
#   4  18-21     always
#   gpiopin=4    unless that parameter names another; `penirq=` has no default
#   pins=12,13   unless a parameter such as pins_18_19 chooses others
#   6,7?ctsrts   only with that switch; `4!noints` only without it
_EVERY_CHIP = """
    w1-gpio dht11 apds9960: gpiopin=4
    w1-gpio-pullup: gpiopin=4 extpullup=5
    pps-gpio: gpiopin=18
    gpio-shutdown: gpio_pin=3
    gpio-key: gpio=3
    gpio-charger: gpio=4
    gpio-fan: gpiopin=12
    gpio-led: gpio=19
    gpio-hog: gpio=26
    gpio-poweroff: gpiopin=26
    gpio-ir gpio-ir-tx pwm-ir-tx: gpio_pin=18
    hdmi-backlight-hwhack-gpio: gpio_pin=17
    rotary-encoder: pin_a=4 pin_b=17
    wittypi: led_gpio=17
    pwm: pin=18
    pwm-2chan: pin=18 pin2=19
    audremap: pins=12,13
    i2c-gpio i2c-rtc-gpio: i2c_gpio_sda=23 i2c_gpio_scl=24
    i2c0: pins=0,1
    i2c1: pins=2,3
    uart0: txd0_pin=14 rxd0_pin=15
    uart1: txd1_pin=14 rxd1_pin=15
    qca7000-uart0: 14 15
    sdio: 22-25!gpios_34_37!gpios_34_39 26,27!gpios_22_25!gpios_34_37!gpios_34_39
    rpi-sense*: 23
    mcp23017: gpiopin=4!noints
    cap1106: int_pin=4
    i2c-sensor: int_pin=4?max30102
    sc16is75?-i2c: int_pin=24
    exc3000 ilitek251x iqs550: interrupt=4
    goodix: interrupt=4 reset=17
    irs1125: 5
    camera-mux-2port: 4
    camera-mux-4port: 4 17 18
    hd44780-lcd: pin_d4=6 pin_d5=13 pin_d6=19 pin_d7=26 pin_en=21 pin_rs=20 pin_bl=

    spi0-0cs: 9!no_miso 10 11
    spi0-1cs: 9!no_miso 10 11 cs0_pin=8
    spi0-2cs spi0-cs: 9!no_miso 10 11 cs0_pin=8 cs1_pin=7
    spi1-1cs: 19-21 cs0_pin=18
    spi1-2cs: 19-21 cs0_pin=18 cs1_pin=17
    spi1-3cs: 19-21 cs0_pin=18 cs1_pin=17 cs2_pin=16
    sc16is752-spi0: 7-11 int_pin=24
    sc16is752-spi1: 18-21 int_pin=24
    enc28j60 w5500: 7-11 int_pin=25
    mcp2515 mcp2515-can? mcp251xfd: interrupt=25
    qca7000: 7-11 int_pin=23
    at86rf233: 7-11 interrupt=23 reset=24 sleep=25
    si446x-spi0: 7-11 int_pin=17 reset_pin=27
    seeed-can-fd-hat-v1: 7-11 18-21 24 25
    seeed-can-fd-hat-v2: 7-11 24 25
    waveshare-can-fd-hat-mode-a: 7-11 16 19-21 25 26
    waveshare-can-fd-hat-mode-b: 7-11 16 25
    ads7846: 7-11 penirq=

    ssd13??-spi sh1106-spi sainsmart18: 7-11 dc_pin=24 reset_pin=25
    adafruit18 adafruit-st7735r: 7-11 dc_pin=24 reset_pin=25 led_pin=18
    hy28*: 7-11 17 resetgpio=25 ledgpio=18
    pitft22 pifacedigital: 7-11 25
    pitft*: 7-11 24 25
    piscreen*: 7-11 17 22 24 25
    minipitft13: 7-11 25 26
    gc9a01: 7-11 18 25 27
    mz61581: 4 7-11 15 18 25
    papirus: 7-11 14 15 23-25
    media-center: 7-11 23-25 backlight=12
    tinylcd35: 7-11 18 24 25 touchgpio=5?touch 4,17,22,23,27?keypad
    watterott-display rpi-display: 7-11 23-25 backlight=18
    vga666 vc4-kms-vga666: 2-21
    dpi18 vc4-kms-kippah-7inch: 0-21
    dpi18cpadhi dpi24 vc4-kms-dpi-*: 0-27
    smi: 2-25
    smi-nand: 0-15
    vc4-kms-dsi-lt070me05000: reset=17 enable=4 dcdc-en=5

    max98357a: 18-21 sdmode-pin=4!no-sdmode
    googlevoicehat-soundcard hifiberry-dacplushd: 16 18-21
    hifiberry-amp100: 4 17-21
    hifiberry-amp3: 17-21 23
    hifiberry-amp4pro: 4 18-21
    hifiberry-digi-pro allo-boss2-*: 5 6 18-21
    allo-digione: 5 6 17-21
    iqaudio-dacplus rpi-digiampplus: 18-22
    ghost-amp: 5 18-24
    audioinjector-addons: 5 18-24 27
    audioinjector-isolated-soundcard: 5 17-21
    audioinjector-ultra adau1977-adc: 5 18-21
    allo-boss-*: 6 18-21
    allo-piano-dac-plus-*: 6 18-21 25
    audiosense-pi dacberry400: 18-21 26
    superaudioboard: 18-21 gpiopin=26
    chipdip-dac: 4-6 12 13 18-21 24 27
    pifi-40: 18-21 23
    pifi-mini-210: 18-21 23 24
    cirrus-wm5102 rpi-cirrus-wm5102: 7-11 17-22 27
    merus-amp: 8 14 15 17-21 23
    pisound*: 7-13 16-21 24-26
    udrc: 4 13 18-21 26
    draws: 4 7 13 17-21 26
    hifiberry-* iqaudio-* justboom-* allo-* audioinjector-* dionaudio-* pifi-* adau*: 18-21
    *-dac rpi-dac* rpi-codeczero rpi-proto proto-codec *-soundcard *-audio i-sabre-q2m: 18-21
    akkordion-* pibell ugreen-dabboard: 18-21
"""
_ONE_CHIP = {
    Processor.PI4: """
        uart2: 0 1 2,3?ctsrts
        uart3: 4 5 6,7?ctsrts
        uart4: 8 9 10,11?ctsrts
        uart5: 12 13 14,15?ctsrts
        i2c3: pins=4,5
        i2c4: pins=8,9
        i2c5: pins=12,13
        i2c6: pins=22,23
        spi3-1cs: 1-3 cs0_pin=0
        spi3-2cs: 1-3 cs0_pin=0 cs1_pin=24
        spi4-1cs: 5-7 cs0_pin=4
        spi4-2cs: 5-7 cs0_pin=4 cs1_pin=25
        spi5-1cs: 13-15 cs0_pin=12
        spi5-2cs: 13-15 cs0_pin=12 cs1_pin=26
        spi6-1cs: 19-21 cs0_pin=18
        spi6-2cs: 19-21 cs0_pin=18 cs1_pin=27
    """,
    # Each with or without -pi5: the firmware takes the one for the other.
    Processor.PI5: """
        uart0: 14 15 16,17?ctsrts
        uart1: 0 1 2,3?ctsrts
        uart2: 4 5 6,7?ctsrts
        uart3: 8 9 10,11?ctsrts
        uart4: 12 13 14,15?ctsrts
        i2c2: pins=4,5
        i2c3: pins=6,7
        spi2-1cs: 1-3 cs0_pin=0
        spi2-2cs: 1-3 cs0_pin=0 cs1_pin=24
        spi3-1cs: 5-7 cs0_pin=4
        spi3-2cs: 5-7 cs0_pin=4 cs1_pin=25
        spi5-1cs: 13-15 cs0_pin=12
        spi5-2cs: 13-15 cs0_pin=12 cs1_pin=26
    """,
}
_BOARD = "18-21?i2s 7-11?spi act_led_gpio= pwr_led_gpio="
BOARD_PARAMETERS = ("i2s", "spi", "act_led_gpio", "pwr_led_gpio")

# Any overlay, a maker's own too, is taken at its word where it names a pin.
_NAMES_A_PIN = re.compile(r"(.*[-_])?(gpio|pin|gpiopin)")


def name_on(chip: Processor | None, overlay: Overlay) -> str:
    return overlay.name.removesuffix("-pi5") if chip is Processor.PI5 else overlay.name


def pins_of(overlay: Overlay, chip: Processor | None) -> set[int]:
    named = (f"{name}=" for name in overlay.own if _NAMES_A_PIN.fullmatch(name))
    row = " ".join([_row(name_on(chip, overlay), chip), *named])
    return _pins(row, overlay.parameters) | _pins(row, overlay.parameters | overlay.doubtful)


def default_pins(name: str, chip: Processor | None) -> set[int]:
    return _pins(_row(name, chip), {})


def board_pins(parameter: str, value: str) -> set[int]:
    return _pins(_BOARD, {parameter: value})


def _row(name: str, chip: Processor | None) -> str:
    for row in ((_ONE_CHIP.get(chip, "") if chip else "") + _EVERY_CHIP).splitlines():
        names, _, pins = row.partition(":")
        if any(fnmatchcase(name, pattern) for pattern in names.split()):
            return pins
    return ""


def _pins(row: str, given: Mapping[str, str]) -> set[int]:
    on = [name for name, value in given.items() if value != "0"]
    taken: set[int] = set()
    for word in row.split():
        word, _, needed = word.partition("?")
        word, *unless = word.split("!")
        if (needed and needed not in on) or set(unless) & set(on):
            continue
        parameter, _, pins = word.rpartition("=")
        chosen = [name for name in on if re.fullmatch(r"pins_\d\d?_\d\d?", name)]
        if parameter == "pins" and chosen:
            taken.update(map(int, chosen[-1].split("_")[1:]))
        elif parameter in given:
            taken.update(pin for pin in [number(given[parameter])] if pin is not None)
        else:
            for first, last in re.findall(r"(\d+)-?(\d*)", pins):
                taken.update(range(int(first), int(last or first) + 1))
    return taken
