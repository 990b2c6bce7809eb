import subprocess
import sys

import pytest

from obolos.config import BadConfig, Config, DisplayConfig, PocketConfig, load_config
from obolos.model.seats import Seat

FULL = """\
[gold]
reader = "/dev/ttyAMA0"   # any path or symlink
lid = 17
button = 22
led = 16

[silver]
reader = "/dev/ttyAMA3"
lid = 27
button = 23
led = 26

[display]
driver = "ssd1309"
i2c_bus = 1
address = 0x3C

[table]
buzzer = 18
grace_ms = 250
"""
EXPECTED = Config(
    pockets={
        Seat.NEAR: PocketConfig("/dev/ttyAMA0", lid=17, button=22, led=16),
        Seat.FAR: PocketConfig("/dev/ttyAMA3", lid=27, button=23, led=26),
    },
    display=DisplayConfig("ssd1309", i2c_bus=1, address=0x3C),
    buzzer=18,
    grace_ms=250,
)


@pytest.fixture
def load(tmp_path):
    def load(content, model=""):
        path = tmp_path / "config.toml"
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load_config(path, model)

    return load


def test_reads_every_key(load):
    assert load(FULL) == EXPECTED


def test_both_readers_may_be_on_usb_and_coins_may_seal_by_time(load):
    text = FULL.replace("/dev/ttyAMA0", "usb").replace("/dev/ttyAMA3", "USB")
    config = load(text.replace("lid = 17", "lid = 14") + 'seal = "time"')
    assert (config.ports, config.seal) == ({}, "time")
    with pytest.raises(BadConfig, match=r'is "lid"\. Set it to one of "button", "time"'):
        load(FULL + 'seal = "lid"')


def test_lids_leds_and_the_table_section_are_optional(load):
    lines = FULL.split("[table]")[0].splitlines()
    config = load("\n".join(line for line in lines if not line.startswith(("lid", "led"))))
    assert config.pins() == {"gold.button": 22, "silver.button": 23}
    assert config.grace_ms == 400


@pytest.mark.parametrize(
    "saved",
    [
        FULL.encode("utf-8-sig"),
        FULL.encode("utf-16"),
        FULL.replace("\n", "\r\n").encode("utf-8-sig"),
        FULL.replace("\n", "\r"),
        FULL.replace("ssd1309", "SSD1309"),
        FULL.encode("utf-16-be"),
        f"# Médée's table\n{FULL}".encode("cp1252"),
        FULL.replace(" ", "\xa0"),
    ],
    ids=lambda saved: repr(saved[:12]),
)
def test_reads_the_file_as_editors_save_it(load, saved):
    assert load(saved) == EXPECTED


@pytest.mark.parametrize(
    ("old", "new", "cause", "remedy"),
    [
        ("button = 22", "buton = 22", "gold.buton is not a known key", "Did you mean button?"),
        ("led = 26", "buzzer = 26", "silver.buzzer is not a known key", "under [table]"),
        ("led = 26", "colour = 26", "silver.colour is not", "reader, lid, button, led"),
        ("[silver]", "[Silver]", "Silver is not a known section", "Did you mean silver?"),
        ("[table]", "[[table]]", "table must be a section", "Write [table]"),
        ("button = 23", "", "silver.button is missing", "Add it under [silver]"),
        ("lid = 17", 'lid = "17"', 'gold.lid is "17"', "without quotes"),
        ("lid = 17", "lid = true", "gold.lid is true", "whole number"),
        ("lid = 17", "lid = 0x" + "f" * 5000, "gold.lid is far too large", "0 to 27"),
        ("led = 16", "led = 36", "gold.led is 36", "not the header's"),
        ('"/dev/ttyAMA3"', '""', 'silver.reader is ""', "serial port"),
        ('"ssd1309"', '"st7735"', 'display.driver is "st7735"', '"sh1106"'),
        ("0x3C", "0x78", "display.address is 120", "0x3C"),
        ("250", "-1", "table.grace_ms is -1", "from 0"),
        ("led = 26", "led = 17", "silver.led is GPIO 17, which is already gold.lid", "as 26"),
        ("lid = 17", "lid = 14", "gold.lid is GPIO 14, which is already TX", "free pin"),
        ("buzzer = 18", "buzzer = 5", "RX of /dev/ttyAMA3 (silver.reader)", "free pin"),
        ("button = 22", "button = 3", "SCL of I²C bus 1", "free pin"),
        ("0x3C", "0x3C\nreset = 17", "display.reset is GPIO 17, which is already gold.lid", "free"),
        ("0x3C", "0x3C\nreset = 18", "buzzer is GPIO 18, which is already display.reset", "free"),
        ("0x3C", "0x3C\nreset = 2", "display.reset is GPIO 2, which is already SDA", "free pin"),
        ("0x3C", "0x3C\nreset = 15", "display.reset is GPIO 15, which is already RX", "free pin"),
        ("0x3C", "0x3C\nreset = 28", "display.reset is 28", "0 to 27"),
        ("0x3C", "0x3C\nreset = false", "display.reset is false", "whole number"),
        ("250", "250\nreset = 24", "table.reset is not a known key", "under [display]"),
        ("led = 26", r'"\u001b[2J" = 26', r"silver.'\x1b[2J' is not", "Remove it"),
        ("ttyAMA3", "ttyAMA0", "silver.reader are the same port", "port of its own"),
        ('"ssd1309"', "ssd1309", "line 14", "straight quotes"),
    ],
    ids=lambda text: text[:24],
)
def test_a_mistake_names_its_key_and_remedy(load, old, new, cause, remedy):
    with pytest.raises(BadConfig) as refusal:
        load(FULL.replace(old, new))
    assert cause in str(refusal.value)
    assert remedy in str(refusal.value)
    assert "config.toml" in str(refusal.value)


@pytest.mark.parametrize("pin", [0, 24])
def test_the_panels_reset_pin(load, pin):
    config = load(FULL.replace("0x3C", f"0x3C\nreset = {pin}"))
    assert config.display.reset == config.pins()["display.reset"] == pin


@pytest.mark.parametrize(
    "line",
    ["lid" + ".a" * 1500 + " = 1", "a = " + "[" * 7000, "a = " + "{a=" * 2500, "a = " + "1" * 7000],
    ids=lambda line: line[:8],
)
def test_what_is_too_deep_or_long_for_python_is_refused(load, line):
    # How deep a value Python can print depends on its version.
    with pytest.raises(BadConfig, match=r"not valid TOML|gold\.lid is .{1,60}\. Set it to"):
        load(FULL.replace("lid = 17", line))


def test_dotted_keys_inline_tables_and_long_comments_are_read(load):
    head = 'display = {driver = "ssd1309", i2c_bus = 1, address = 0x3C}\ntable.buzzer = 18\n'
    comments = "# It's [a, b] = {c}...\n" * 300
    assert load(f"{head}table.grace_ms = 250\n{comments}{FULL.split('[display]')[0]}") == EXPECTED


def test_a_uart_takes_pins_only_when_it_is_configured(load):
    on_usb = FULL.replace("ttyAMA3", "ttyUSB0").replace("buzzer = 18", "buzzer = 5")
    assert load(on_usb).buzzer == 5


def test_a_pi_5_has_its_uarts_on_other_pins(load):
    pi5 = "Raspberry Pi 5 Model B Rev 1.0"
    assert load(FULL.replace("buzzer = 18", "buzzer = 5"), pi5).buzzer == 5
    with pytest.raises(BadConfig, match="GPIO 9, which is already RX"):
        load(FULL.replace("buzzer = 18", "buzzer = 9"), pi5)


def test_a_symlink_does_not_hide_a_shared_port(load, tmp_path):
    (tmp_path / "alias").symlink_to("/dev/ttyAMA0")
    with pytest.raises(BadConfig, match="same port"):
        load(FULL.replace("/dev/ttyAMA3", str(tmp_path / "alias")))


@pytest.mark.parametrize(
    ("content", "cause"),
    [(b"", "gold.reader is missing"), (bytes(300), "config.toml"), (b"a." * 20_000, "over 8 kB")],
    ids=["empty", "zeros", "huge"],
)
def test_a_file_that_is_no_config(load, content, cause):
    with pytest.raises(BadConfig, match=cause):
        load(content)


@pytest.mark.parametrize("name", ["absent.toml", "."])
def test_a_path_that_cannot_be_read(tmp_path, name):
    with pytest.raises(BadConfig, match="cannot be read"):
        load_config(tmp_path / name)


def test_reading_a_config_imports_no_driver():
    probe = "import sys, obolos.config; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", probe], text=True).split()
    assert not {"gpiozero", "luma", "nfc", "numpy", "PIL"} & set(loaded)
