"""Which ports are given out, from made-up lists of what is plugged in. None is opened here."""

import json
from types import SimpleNamespace

import pytest

from obolos.devices import usb
from obolos.devices.errors import NoSuchPort
from obolos.devices.reader_ports import FILE, ReaderPorts
from obolos.devices.usb import Adapter
from obolos.model.seats import SEATS

NEAR, FAR = SEATS


def ch340(name, socket):
    return Adapter(f"/made-up/{name}", "1A86:7523", "", socket)


GOLD, SILVER, PRINTER = ch340("a", "1-1"), ch340("b", "1-2"), ch340("c", "1-3")


@pytest.fixture
def plugged(monkeypatch):
    plugged = [GOLD, SILVER]
    monkeypatch.setattr(usb, "plugged_in", plugged.copy)
    return plugged


def given_out(ports):
    def path(seat):
        try:
            return ports.path(seat).removeprefix("/made-up/")
        except NoSuchPort:
            return None

    return [path(seat) for seat in SEATS]


def test_no_port_is_given_out_until_it_is_confirmed(plugged, tmp_path):
    plugged += [PRINTER, Adapter("/made-up/modem", "1234:5678", "", "1-4")]
    ports = ReaderPorts(tmp_path, {})
    assert given_out(ports) == [None, None]
    assert ports.on_offer() == [GOLD, SILVER, PRINTER]
    ports.confirm(FAR, SILVER)
    plugged.append(unknown := Adapter("/made-up/new", "1234:9999", "", "1-5"))
    assert given_out(ports) == [None, "b"]
    assert ports.on_offer() == [GOLD, PRINTER, unknown]
    ports.confirm(FAR, None)
    assert given_out(ports) == given_out(ReaderPorts(tmp_path, {})) == [None, None]


def test_named_readers_keep_their_seats_under_each_others_names(plugged, tmp_path):
    ports = ReaderPorts(tmp_path, {NEAR: GOLD.device, FAR: SILVER.device})
    plugged[:] = [ch340("b", "1-1"), ch340("a", "1-2")]
    assert given_out(ports) == given_out(ReaderPorts(tmp_path, {})) == ["b", "a"]


def test_a_printer_that_takes_a_readers_name_is_only_offered(plugged, tmp_path):
    ports = ReaderPorts(tmp_path, {NEAR: GOLD.device, FAR: SILVER.device})
    plugged[0] = printer = ch340("a", "1-3")
    assert (given_out(ports), ports.on_offer()) == ([None, "b"], [printer])
    plugged[0] = Adapter(GOLD.device, "0403:6001", "", GOLD.socket)
    assert given_out(ports) == [None, "b"]


@pytest.mark.parametrize(
    ("serials", "found"),
    [(("A50285BI", "A9M9DV3R"), "z"), (("A50285BI", "A50285BI"), None), (("0001", "0002"), None)],
)
def test_only_a_serial_number_of_its_own_is_followed_to_another_socket(
    plugged, tmp_path, serials, found
):
    plugged[:] = [
        Adapter(f"/made-up/{n}", "0403:6001", it, f"1-{n}") for n, it in enumerate(serials)
    ]
    ports = ReaderPorts(tmp_path, {NEAR: "/made-up/0", FAR: "/made-up/1"})
    plugged[:] = [Adapter("/made-up/z", "0403:6001", serials[0], "2-7")]
    assert given_out(ports) == [found, None]


def test_a_name_comes_before_what_is_remembered_and_no_port_has_two_seats(plugged, tmp_path):
    ReaderPorts(tmp_path, {NEAR: GOLD.device, FAR: SILVER.device})
    assert given_out(ReaderPorts(tmp_path, {NEAR: SILVER.device})) == ["b", None]
    ports = ReaderPorts(tmp_path, {NEAR: "/made-up/late", FAR: SILVER.device})
    plugged[:] = [ch340("late", SILVER.socket)]
    assert given_out(ports) == [None, "late"]


def test_a_name_that_led_nowhere_is_not_remembered(plugged, tmp_path):
    assert given_out(ReaderPorts(tmp_path, {NEAR: PRINTER.device})) == ["c", None]
    plugged.append(PRINTER)
    assert given_out(ReaderPorts(tmp_path, {})) == [None, None]


def test_a_pi_takes_its_adapters_only_if_there_are_just_enough(plugged, tmp_path):
    plugged.append(PRINTER)
    ports = ReaderPorts(tmp_path, {}, SEATS)
    with pytest.raises(NoSuchPort, match="unplug the others"):
        ports.path(NEAR)
    plugged.pop()
    assert given_out(ports) == ["a", "b"]
    ports.swap()
    plugged[:] = [ch340("moved", "1-9"), SILVER]
    assert given_out(ReaderPorts(tmp_path, {}, SEATS)) == ["b", "moved"]


def test_a_pi_leaves_the_other_seats_named_adapter_alone(plugged, tmp_path):
    assert given_out(ReaderPorts(tmp_path, {FAR: GOLD.device}, [NEAR])) == ["b", "a"]


@pytest.mark.parametrize(
    "saved",
    [
        *("", "[1]", '"gold"', "7", '{"gold": 3}', '{"gold": {"device": 3}}', "[" * 100_000),
        '{"gold": {"device": "a\\u0000"}}',
        json.dumps({seat.section: vars(GOLD) for seat in SEATS}),
    ],
    ids=range(9),
)
def test_a_damaged_file_means_choosing_again(plugged, tmp_path, saved):
    (tmp_path / FILE).write_text(saved)
    assert given_out(ReaderPorts(tmp_path, {})) == [None, None]


def test_the_list_has_each_usb_adapter_once(monkeypatch):
    def port(device, vid=0x1A86, location="20-1"):
        return SimpleNamespace(
            device=device, vid=vid, pid=0x7523, serial_number=None, location=location
        )

    ports = [port("cu.wchusbserial10"), port("cu.Bluetooth", None, None), port("cu.usbserial-10")]
    monkeypatch.setattr(usb.list_ports, "comports", lambda: ports)
    assert list(map(str, usb.plugged_in())) == ["cu.wchusbserial10 (CH340)"]
