"""The committed drawings of the header and the perfboard, read back and held to the harness."""

from xml.etree import ElementTree

import pytest

from obolos.pi.models import MODELS
from obolos.pi.pins import HEADER
from wiring import header, perfboard
from wiring.choices import HERE
from wiring.circuit import wires
from wiring.sketch import shade

SVG = {"": "http://www.w3.org/2000/svg"}
each_model = pytest.mark.parametrize("model", MODELS.values(), ids=MODELS)


def pins(model):
    return ElementTree.parse(HERE / model.name / "header.svg").findall("g[@class='pin']", SVG)


def side(name):
    return ElementTree.parse(HERE / "perfboard.svg").find(f"g[@id='{name}']", SVG)


def joints(drawing):
    return {
        dot.findtext("title", namespaces=SVG): (int(dot.get("cx")), int(dot.get("cy")))
        for dot in drawing.findall("circle[title]", SVG)
    }


def joined(groups, among):
    """What is connected, where each group is connected in itself."""
    nets = []
    for group in groups:
        touching = [net for net in nets if net & group]
        nets = [net for net in nets if not net & group] + [group.union(*touching)]
    return {frozenset(net & among) for net in nets if len(net & among) > 1}


def soldered(drawing):
    """Bare wire joins all that it touches, other wire included."""
    groups = [{name, place} for name, place in joints(drawing).items()]
    for link in drawing.findall("line[@class='link']", SVG):
        xs, ys = (sorted(int(link.get(f"{axis}{end}")) for end in "12") for axis in "xy")
        groups.append({(x, y) for x in range(xs[0], xs[1] + 1) for y in range(ys[0], ys[1] + 1)})
    return joined(groups, set(joints(drawing)))


@each_model
def test_the_header_shows_each_wire_of_the_harness_in_its_colour(model):
    drawn = set()
    for pin in pins(model):
        number, signal, *lead = (text.text for text in pin.findall("text", SVG))
        assert HEADER[int(number)] == signal
        if lead:
            colour, ends = lead
            assert pin.findall("line", SVG)[-1].get("stroke") == shade(colour)
            drawn |= {(f"PI:{number}", end, colour) for end in ends.split(", ")}
    assert drawn == {(w.start, w.end, w.colour) for w in wires(model) if w.start.startswith("PI:")}


@each_model
def test_the_header_has_odd_pins_on_the_left_counting_down(model):
    numbers = [pin.find("text", SVG) for pin in pins(model)]
    numbers.sort(key=lambda text: (float(text.get("y")), float(text.get("x"))))
    assert [int(text.text) for text in numbers] == list(range(1, 41))


@each_model
@pytest.mark.parametrize("name", ["above", "below"])
def test_the_perfboard_joins_what_the_harness_joins_and_no_more(model, name):
    def leg(end, resistors):
        return end if ":" in end else f"{end}:{resistors}"

    wanted = [
        {leg(wire.start, "out"), leg(wire.end, "in")}
        for wire in wires(model)
        if perfboard.holds(wire.start) or perfboard.holds(wire.end)
    ]
    assert soldered(side(name)) == joined(wanted, set().union(*wanted))
    assert len(soldered(side(name))) == 11


def test_the_perfboard_from_below_is_its_mirror_image_with_one_thing_to_a_hole():
    above, below = joints(side("above")), joints(side("below"))
    assert len(set(above.values())) == len(above)
    assert len({(x + below[name][0], y - below[name][1]) for name, (x, y) in above.items()}) == 1


def test_the_drawings_are_what_the_kit_draws():
    assert (HERE / "perfboard.svg").read_text(encoding="utf-8") == perfboard.svg()
    for model in MODELS.values():
        assert (HERE / model.name / "header.svg").read_text(encoding="utf-8") == header.svg(model)
