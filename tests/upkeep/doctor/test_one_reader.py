"""`obolos doctor --reader`, on an emulated chip, through the real driver."""

import os
import pty
import re
import sys

import pytest
from click.testing import CliRunner

from obolos.cli import main
from obolos.model.seats import Seat
from obolos.upkeep.doctor.one_reader import examine

SEAT = Seat.NEAR
STICKER, SECOND, CARD = "04A1B2C3D4E580", "04F6E7D8C9BA80", "A1B2C3D4"
TIMED = r"a poll takes \d+\.\d ms, and the slowest took \d+\.\d ms"


def in_stages(rig, *tags):
    """Each question is answered by laying the next of `tags`."""
    moves = iter([None, *tags])

    def ask(question):
        if tag := next(moves, None):
            rig.pockets[SEAT].drop(tag)

    found = examine(str(rig.ports[SEAT]), ask)
    return {each.subject: f"{each.verdict} {each.text} > {each.remedy}" for each in found}


def unasked(port):
    result = CliRunner().invoke(main, ["doctor", "--reader", str(port)], catch_exceptions=False)
    return result.exit_code, " ".join(result.output.split())


def test_a_good_reader_is_named_and_timed_with_none_one_and_two_tags(rig):
    said = in_stages(rig, STICKER, SECOND)
    assert said["reader"].startswith("ok PN532 v1.6")
    assert re.match(f"ok {TIMED}", said["no tag"])
    assert re.match(f"ok read in 50 of 50 polls; {TIMED}", said["one tag"])
    assert re.match(f"ok both read in 50 of 50 polls; {TIMED}", said["two tags"])


def test_one_sticker_is_enough(rig):
    assert in_stages(rig, STICKER)["two tags"].startswith("-- not checked")


@pytest.mark.parametrize(
    ("fault", "tag", "words"),
    [
        ("clone", STICKER, "nothing was read.*poor copy"),
        ("clone", CARD, "only a card.*poor copy"),
        ("missed-reads", STICKER, r"read in [1-4]\d of 50.*another reader"),
    ],
)
def test_a_poor_reader_fails(rig, fault, tag, words):
    rig.faults.set(fault, True, SEAT)
    assert re.match(f"FAIL {words}", in_stages(rig, tag)["one tag"])


def test_with_no_terminal_it_tests_what_lies_there_and_says_what_it_skipped(rig):
    status, said = unasked(rig.ports[SEAT])
    assert status == 0 and "ok no tag" in said and "warn stickers" in said
    rig.pockets[SEAT].drop(STICKER)
    status, said = unasked(rig.ports[SEAT])
    assert status == 0 and "ok one tag read in 50" in said and "warn" not in said
    assert "-- no tag not checked" in said and "-- two tags not checked" in said
    assert STICKER not in said.upper() and "Enter" not in said
    rig.faults.set("missed-reads", True, SEAT)
    assert unasked(rig.ports[SEAT])[0] == 1


def test_in_a_terminal_it_asks_apart_from_its_findings(rig, monkeypatch, capsys):
    keyboard, terminal = pty.openpty()
    with os.fdopen(keyboard, "wb", buffering=0) as keys, os.fdopen(terminal) as stdin:
        monkeypatch.setattr(sys, "stdin", stdin)
        keys.write(b"\n\n")
        with pytest.raises(SystemExit, match="1"):
            main(["doctor", "--reader", str(rig.ports[SEAT])])
    findings, questions = capsys.readouterr()
    assert "NTAG sticker on the middle" in questions and "FAIL  one tag" in findings


def test_a_port_that_is_not_there(tmp_path):
    status, said = unasked(tmp_path / "gone")
    assert status == 1 and "FAIL reader there is no port" in said and "only charge" in said
