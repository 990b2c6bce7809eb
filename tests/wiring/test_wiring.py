"""The committed diagram, table and config of each model, each read back from its own file."""

import re
from xml.etree import ElementTree

import pytest
from gpiozero.pins.pi import PiBoardInfo

from obolos.config import bus_pins, load_config
from obolos.pi.models import MODELS
from obolos.pi.pins import HEADER
from tests.support.fake_pi import BOARDS
from wiring import harness, kit
from wiring.choices import HERE

REVISIONS = {"pi3": 0xA020D3, "pi4": 0xC03115, "pi5": 0xD04170, "zero2w": 0x902120}
SVG = "{http://www.w3.org/2000/svg}"


@pytest.fixture(params=MODELS)
def model(request):
    return MODELS[request.param]


def committed(model, name):
    return (HERE / model.name / name).read_text(encoding="utf-8")


def header(model):
    pins = PiBoardInfo.from_revision(REVISIONS[model.name]).headers["J8"].pins
    return {number: pin.name for number, pin in pins.items()}


def boxes(svg):
    """The words in each box of a diagram, whichever Graphviz laid it out."""
    nodes = (g for g in ElementTree.fromstring(svg).iter(f"{SVG}g") if g.get("class") == "node")
    return {
        node.findtext(f"{SVG}title"): " ".join(t.text for t in node.iter(f"{SVG}text")).split()
        for node in nodes
    }


def drawn(model):
    """The diagram's wires, as (from, colour, to)."""
    words = [
        word.removesuffix(":1")  # a resistor's only pin
        for name, box in boxes(committed(model, "harness.svg")).items()
        if re.fullmatch(r"W\d+", name)
        for word in box
    ]
    return set(zip(words[::3], words[1::3], words[2::3], strict=True))


def tabled(model):
    """The tables' wires, likewise."""
    text = committed(model, "README.md")
    on_header = re.findall(r"^\| (\d+) \| (\w+) \| (\S+) \| (\w+) \|$", text, re.MULTILINE)
    between = re.findall(r"^\| ([A-Z_]{3}\S*) \| ([A-Z_]{3}\S*) \| (\w+) \|$", text, re.MULTILINE)
    return {(f"PI:{pin}:{name}", colour, to) for pin, name, to, colour in on_header} | {
        (start, colour, to) for start, to, colour in between
    }


def test_the_diagram_and_the_table_show_the_same_wires(model):
    assert drawn(model) == tabled(model)
    assert len(drawn(model)) >= 38


def test_the_config_names_the_pins_that_are_drawn(model):
    config = load_config(HERE / model.name / "config.toml", BOARDS[model.name])
    expected = {"R_BASE": config.buzzer, "DISPLAY:RES": config.display.reset}
    for seat, pocket in config.pockets.items():
        side = seat.section.upper()
        expected |= {f"{side}_LID:a": pocket.lid, f"{side}_BUTTON:a": pocket.button}
        expected[f"R_{side}"] = pocket.led
    for pin, use in bus_pins(config, BOARDS[model.name]):
        line, part = re.fullmatch(r"(\w+) of .*\((\w+)\.\w+\)", use).groups()
        crossed = {"TX": "_READER:RXD", "RX": "_READER:TXD"}.get(line, f":{line}")
        expected[part.upper() + crossed] = pin
    gpios = {to: start.split("GPIO")[1] for start, _, to in drawn(model) if "GPIO" in start}
    assert gpios == {to: str(pin) for to, pin in expected.items()}


def test_gpiozero_agrees_with_every_header_pin(model):
    board = header(model)
    assert board == HEADER
    for start, _, _ in drawn(model):
        if start.startswith("PI:"):
            _, number, name = start.split(":")
            assert board[int(number)] == name
    noted = re.findall(r"= (\d+) +# header pin (\d+)", committed(model, "config.toml"))
    assert len(noted) == 8
    assert all(board[int(number)] == f"GPIO{gpio}" for gpio, number in noted)


def test_power_and_ground_go_where_they_should(model):
    def fed_by(source):
        return {to for start, _, to in drawn(model) if start.endswith(source)}

    assert fed_by(":5V") == {"REGULATOR:VIN"}
    assert fed_by("REGULATOR:VOUT") == {"GOLD_READER:VCC", "SILVER_READER:VCC"}
    assert fed_by(":3V3") == {"DISPLAY:VCC", "BUZZER:plus"}
    returns = ("READER:GND", "LID:b", "BUTTON:b", "LED:cathode")
    display = {"DISPLAY:GND", "DISPLAY:CS", "DISPLAY:DC"}
    assert fed_by(":GND") == {"REGULATOR:GND", "TRANSISTOR:emitter", *display} | {
        f"{side}_{end}" for side in ("GOLD", "SILVER") for end in returns
    }


def test_the_config_and_table_are_what_the_kit_makes(model):
    assert committed(model, "config.toml") == kit.config(model)
    assert committed(model, "README.md") == kit.readme(model)


@pytest.mark.needs("dot")
def test_the_diagram_is_what_the_kit_draws(model):
    assert boxes(committed(model, "harness.svg")) == boxes(harness.svg(model))
