"""What `make test-windows` runs under Wine. It needs no browser."""

import asyncio
import json
import subprocess
import sys
import time
from urllib.request import ProxyHandler, Request, build_opener

import aiohttp
import pytest

from obolos.cli import COMMANDS
from obolos.devices.errors import NoSuchPort
from obolos.devices.pn532 import Reader
from obolos.emulator.hardware.rig import Rig
from obolos.emulator.pieces import PRINTED
from obolos.testing import open_table
from tests.support.laptop import FAR, NEAR, Served, coins, lay, named

DEAL = "10S 14G 2G 13S 7G 5G 8G 9S 12S 6S 3S 11G 4S"
GOLD = (4, 2, 10, 5, 8, 10, 7, 6, 3, 9, 10, 10, 10)
SILVER = (7, 3, 9, 5, 6, 10, 10, 8, 2, 10, 10, 4, 10)
BIDS = tuple(zip(GOLD, SILVER, strict=True))
ROUNDS = list(zip(coins("gold", GOLD), coins("silver", SILVER), strict=True))

fetch = build_opener(ProxyHandler({})).open


def obolos(*words):
    command = [sys.executable, "-m", "obolos", *map(str, words)]
    ran = subprocess.run(command, capture_output=True, text=True, input="")
    assert (ran.returncode, "Traceback" in ran.stderr) == (0, False), ran.stdout + ran.stderr
    return ran.stdout


def stored_bids(data):
    game = json.loads(obolos("history", "--json", "--data", data))[0]
    return tuple((each["gold"], each["silver"]) for each in game["rounds"])


def act(served, path, **details):
    fetch(Request(f"{served.url}api/{path}", json.dumps(details).encode())).close()


def sees(served, words, times=1):
    for _ in range(600):
        with fetch(f"{served.url}api/near") as reply:
            if (text := reply.read().decode()).count(words) >= times:
                return
        time.sleep(0.1)
    raise AssertionError(f"the page never said {words}: {text}")


@pytest.fixture
def rig(tmp_path):
    with Rig(tmp_path / "rig", install=False) as rig:
        yield rig


@pytest.mark.parametrize("wires", [False, True])
def test_the_harness_plays_a_game_through_a_power_cut(wires):
    with open_table(DEAL, wires=wires) as table:
        for done, (gold, silver) in enumerate(BIDS):
            table.gold.bids(gold)
            table.silver.bids(silver)
            if done == 5:
                table.restart()
        assert table.game.bids == BIDS and table.picture().getbbox()


def test_the_emulator_plays_a_game_through_faults_and_a_kill(tmp_path):
    def play(served, first, last):
        for done, (gold, silver) in enumerate(ROUNDS[first:last], first + 1):
            act(served, "near/bid", piece=gold)
            act(served, "far/bid", piece=silver)
            sees(served, '"taker"', done)

    with Served("emulate", tmp_path, "--opponent", "person", "--deal", DEAL) as served:
        play(served, 0, 2)
        for name, words in [("unplugged", "READER"), ("screen-unplugged", "screen is offline")]:
            act(served, "near/fault", name=name, on=True)
            sees(served, words)
            act(served, "near/fault", name=name, on=False)
        act(served, "near/fault", name="stalled", on=True)
        act(served, "near/full-disk", on=True)
        play(served, 2, 4)
        sees(served, "the disk is full")
        act(served, "near/full-disk", on=False)
        act(served, "near/restart")
        act(served, "near/damage")
        play(served, 4, 6)
    with Served("emulate", tmp_path) as served:
        play(served, 6, 13)
        with fetch(f"{served.url}review") as review:
            assert b"Perfect play" in review.read()
    assert stored_bids(tmp_path) == BIDS


def test_the_laptop_enrols_and_plays_a_game_through_a_replug_and_a_kill(rig, tmp_path):
    def play(served, first, last):
        for done, (gold, silver) in enumerate(ROUNDS[first:last], first + 1):
            lay(rig, NEAR, gold)
            lay(rig, FAR, silver)
            sees(served, '"taker"', done)

    async def first_scene(served):
        async with (
            aiohttp.ClientSession() as it,
            it.ws_connect(f"{served.url}api/near/live") as live,
        ):
            return await live.receive_json()

    with Served("laptop", data := tmp_path / "data", "--deal", DEAL, *named(rig)) as served:
        time.sleep(3)
        for done, coin in enumerate(PRINTED.coins):
            sees(served, f"{done} of 26")
            lay(rig, NEAR, coin.uid)
        sees(served, "CARDS TAGGED")
        lay(rig, NEAR)
        act(served, "near/hold")
        sees(served, "Bid for the 10")
        play(served, 0, 3)
        rig.faults.set("unplugged", True, FAR)
        sees(served, "some only charge")
        rig.faults.clear()
        play(served, 3, 6)
    with Served("laptop", data, *named(rig)) as served:
        time.sleep(3)
        play(served, 6, 13)
        assert asyncio.run(first_scene(served))["table"]["ended"]
        obolos("players", "add", "Circe", "--data", data)
    assert stored_bids(data) == BIDS


def test_doctor_reads_a_sticker_on_a_com_port():
    assert "read in 50 of 50" in obolos("doctor", "--reader", "COM33")


def test_a_missing_com_port_is_named():
    with pytest.raises(NoSuchPort, match="there is no port COM34"):
        Reader("COM34").open()


def test_the_file_commands(tmp_path):
    data, other = ("--data", tmp_path / "data"), ("--data", tmp_path / "other")
    rows = (
        f"{card},{gold},{silver}" for card, (gold, silver) in zip(DEAL.split(), BIDS, strict=True)
    )
    (record := tmp_path / "game.csv").write_text("\n".join(["card,gold,silver", *rows]))
    (club := tmp_path / "club.csv").write_text("name\nCirce\nOrpheus\n")
    assert obolos("replay", record) == obolos("score", record)
    obolos("players", "import", club, *data)
    obolos("games", "add", record, "--gold", "Circe", "--silver", "Orpheus", *data)
    obolos("backup", tmp_path / "backup.gz", *data)
    obolos("restore", tmp_path / "backup.gz", *other)
    assert stored_bids(other[1]) == BIDS
    assert "Circe" in obolos("players", *other)
    assert "10" in obolos("export", "1", *other)
    assert "Perfect play" in obolos("review", record)
    assert obolos("deal") and obolos("solve", "--deal", DEAL)
    for command in COMMANDS:
        assert obolos(command, "--help")
    scoreboard = [sys.executable, "-m", "obolos", "scoreboard", "--port", "0", *map(str, other)]
    with subprocess.Popen(scoreboard, stdout=subprocess.PIPE, text=True) as process:
        try:
            assert (
                b"Circe" in fetch(process.stdout.readline().split()[-1] + "api/v1/players").read()
            )
        finally:
            process.kill()
