"""A program that uses all that the manual of release 9d647a4 offers, and nothing else.

It passes with that release installed, and must pass with every later one: add to it only what
holds there too, and never change it to suit new code. `python script_for_9d647a4.py [PART]...`
"""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path
from random import Random
from urllib.request import ProxyHandler, build_opener

HERE = Path(__file__).resolve().parent
DATA = HERE.parent / "data"
RECORD = DATA / "records/clean.csv"
ROW = "10S 14G 2G 13S 7G 5G 8G 9S 12S 6S 3S 11G 4S"
LOPSIDED = "2G 3G 4G 5G 6G 7G 8G 9S 10S 11S 12S 13S 14S"  # a forced win, so solved at once
FAULTS = (
    "unplugged renumbered port-held silent clogged lost-replies cut-replies bad-checksums "
    "junk-bytes error-frames endless-acks split-replies fast-baud asleep late-ack failed-opens "
    "blind resting-tag crosstalk missed-reads clone screen-unplugged screen-errors screen-reset "
    "screen-unreadable screen-slow bounce lost-edges pins-held"
)
CONFIG = """
[gold]
reader = "{gold}"
lid = 17
button = 22
led = 16
[silver]
reader = "{silver}"
lid = 27
button = 23
led = 26
[display]
driver = "{driver}"
i2c_bus = 1
address = 0x3C
[table]
buzzer = 18
grace_ms = 400
"""


@contextmanager
def raises(kind):
    try:
        yield
    except kind:
        return
    raise AssertionError(f"no {kind.__name__}")


def close(one, other, within=1e-6):
    return abs(one - other) <= within


def obolos(*arguments, stdin=None, status=0, module="obolos"):
    command = [sys.executable, "-m", module, *map(str, arguments)]
    done = subprocess.run(command, input=stdin, capture_output=True, text=True, timeout=200)
    assert done.returncode == status and "Traceback" not in done.stderr, (command, done.stderr)
    return done.stdout + (done.stderr if status else "")


def accepts(command, flag, *choices):
    """Flags are checked from left to right, so only the bad deal may be objected to."""
    for choice in choices:
        assert "value for '--deal'" in obolos(command, flag, choice, "--deal", "1G", status=2)


def stored(folder, source=DATA / "store-v1"):
    """A copy of a data folder that the release wrote."""
    return shutil.copytree(source, folder / "data", copy_function=shutil.copyfile)


def rules(folder):
    from obolos.rules import (
        CARDS,
        COINS,
        ROUNDS,
        Card,
        Colour,
        Deal,
        Game,
        IllegalBid,
        IllegalDeal,
        ObolosError,
        Result,
        Round,
    )

    assert (CARDS[0], CARDS[-1], sum(COINS), len(COINS), ROUNDS) == (2, 14, 94, 13, 13)
    assert [*Colour] == ["gold", "silver"] and [*Result] == ["gold", "silver", "draw"]
    assert Colour.GOLD.other is Colour.SILVER and Colour.GOLD.letter == "G"
    deal = Deal.parse(text=ROW.lower().replace(" ", ","))
    assert str(deal) == ROW and len(deal) == 13 and Deal(cards=deal.cards) == deal
    assert deal[0] == Card(value=10, faces="silver") == deal.mirrored()[0].turned()
    assert str(deal.turned(place=0).swapped(first=0, second=1)).startswith("14G 10G")
    assert Deal.shuffled(rng=Random(1)) == Deal.shuffled(Random(1)) != Deal.shuffled()

    game = Game(deal=deal).play(gold=4, silver=7)
    [first] = game.rounds
    assert first == Round(card=deal[0], gold=4, silver=7) and first.bid(colour=Colour.GOLD) == 4
    assert (first.taker, first.tie, first.captured, first.points) == (Colour.SILVER, False, 4, 6)
    assert game.cards_taken(Colour.SILVER) == 10 and game.coins_captured(Colour.SILVER) == 4
    assert game.score(colour=Colour.SILVER) == 6 and 4 not in game.hand(colour=Colour.GOLD)
    assert (game.card, game.finished, game.result, game.bids) == (deal[1], False, None, ((4, 7),))
    assert game.undo() == Game(deal, bids=())
    assert game.to_json() == {
        "deal": ROW,
        "rounds": [{"card": 10, "gold": 4, "silver": 7, "taker": "silver"}],
        "score": {"gold": 0, "silver": 6},
        "result": None,
    }
    with raises(IllegalBid):
        game.play(4, 2)
    with raises(IllegalDeal):
        Deal.parse("10S")
    assert issubclass(IllegalBid, ObolosError) and issubclass(IllegalDeal, ObolosError)


def charon(folder):
    from obolos.charon import (
        Objective,
        Review,
        ReviewedRound,
        Solution,
        UnfinishedGame,
        fair_deals,
        review,
        solve,
    )
    from obolos.rules import COINS, Colour, Deal, Game

    assert len(fair_deals()) == 300 and isinstance(fair_deals()[0], Deal)
    whole = Game(Deal.parse(LOPSIDED), tuple(zip(COINS, COINS[::-1], strict=True)))
    late, shares = Game(whole.deal, whole.bids[:10]), []
    solution = solve(start=late, objective="win", progress=shares.append)
    assert isinstance(solution, Solution) and shares and solution.knows(game=late)
    assert (solution.start, solution.objective) == (late, Objective.WIN)
    assert close(solution.value(game=late), -1) and close(solution.value(), -1)
    assert close(sum(solution.odds(colour=Colour.SILVER, game=late).values()), 1)
    assert {*solution.outcomes(game=late)} == {(10, 2), (10, 3), (10, 4)}
    assert close(solution.by_margin.value(late), solve(late, Objective.MARGIN).value())

    with raises(UnfinishedGame):
        review(late)
    found = review(game=whole, progress=shares.append)
    assert isinstance(found, Review) and found.game == whole and found.outcome == 0
    assert close(found.mistakes(Colour.GOLD), -found.to_json()["parts"]["gold_mistakes"])
    assert close(found.luck, found.to_json()["parts"]["luck"])
    first = found.rounds[0]
    assert isinstance(first, ReviewedRound) and (first.number, first.played) == (1, whole.rounds[0])
    assert close(first.before, found.deal) and close(first.after, found.rounds[1].before)
    change = first.cost[Colour.SILVER] - first.cost[Colour.GOLD] + first.luck
    assert close(first.before + change, first.after)
    assert close(sum(first.odds[Colour.GOLD].values()), 1)
    assert found.costliest(colour=Colour.GOLD) in found.rounds

    usage = obolos("--help", module="obolos.charon.restock")
    assert all(flag in usage for flag in ("--count", "--seed", "--output"))


def files(folder):
    assert re.search(r"\d+\.\d+", obolos("--version")) and "score" in obolos("-h")
    assert "Gold wins by 17" in obolos("score", RECORD)
    data = stored(folder)
    assert "Gold won by 6" in obolos("history", "--data", data)
    games = json.loads(obolos("history", "--json", "--data", data))
    assert [(game["number"], game["dealt"], game["abandoned"]) for game in games[:2]] == [
        (1, "shuffled", False),
        (2, "mirrored", True),
    ]
    assert [game["dealt"] for game in games[2:]] == ["fair", "tagged", "entered"]
    assert games[2]["charon"] == {"colour": "silver", "level": "perfect"}
    assert games[2]["rounds"][0]["exact"] is False and "charon" not in games[0]
    record = obolos("export", 1, "--data", data)
    assert record.startswith("card,faces,gold,silver\n")
    scored = json.loads(obolos("score", "-", "--json", stdin=record))
    assert all(scored[key] == games[0][key] for key in ("deal", "rounds", "score", "result"))
    assert (scored["score"], scored["result"]) == ({"gold": 18, "silver": 24}, "gold")

    tags = obolos("tags", "export", "--colons", "--data", data)
    assert tags.startswith("uid,kind,value\n") and ":" in tags
    obolos("tags", "import", "-", "--data", folder / "new", stdin=tags)
    assert obolos("tags", "export", "--data", folder / "new") == tags.replace(":", "")


def solving(folder):
    solved = json.loads(obolos("solve", "--deal", LOPSIDED, "--objective", "both", "--json"))
    assert solved["deal"] == LOPSIDED and close(solved["win_value"], 1)
    assert solved["margin_value"] < 0 and {*solved["opening"]} == {"win", "margin"}
    assert close(sum(solved["opening"]["margin"]["gold"].values()), 1, 1e-4)
    accepts("solve", "--objective", "win", "margin")

    page, data = folder / "review.html", stored(folder, HERE / "emulator-v1")
    [*_, game] = json.loads(obolos("history", "--json", "--data", data))
    found = json.loads(obolos("review", game["number"], "--data", data, "--json", "--html", page))
    assert found["outcome"] == 0 and found["score"] == game["score"]
    parts = [found["parts"][key] for key in ("deal", "gold_mistakes", "silver_mistakes", "luck")]
    assert close(sum(parts), 0, 1e-4) and {*found["costliest"]} == {"gold", "silver"}
    keys = {"card", "gold", "silver", "taker", "before", "after", "luck", "cost", "odds"}
    assert all(keys <= {*each} for each in found["rounds"])
    assert {*found["rounds"][0]["cost"]} == {*found["rounds"][0]["odds"]} == {"gold", "silver"}
    assert "<svg" in page.read_text()
    unfinished = (DATA / "records/unfinished.csv").read_text()
    assert "rounds" in obolos("review", "-", "--html", "-", stdin=unfinished, status=1)


def rig(folder):
    from obolos.cli import main  # the `obolos` command, here because the rig is in this process
    from obolos.emulator.hardware.rig import Rig, Seat

    def command(*arguments):
        try:
            main([*map(str, arguments)])
        except SystemExit as end:
            return end.code or 0

    with Rig(folder) as rig:
        rig.faults.set("unplugged", True, Seat.FAR)
        assert rig.faults.is_on("unplugged", Seat.FAR) and not rig.ports[Seat.FAR].exists()
        assert rig.ports[Seat.NEAR].exists()
        rig.faults.set("unplugged", False)
        assert {*FAULTS.split()} <= {fault.name for fault in rig.faults}

        config = folder / "config.toml"
        ports = {"gold": rig.ports[Seat.NEAR], "silver": rig.ports[Seat.FAR]}
        config.write_text(CONFIG.format(driver="ssd1309", **ports))
        once = threading.Lock()
        rig.on_change(lambda: once.acquire(False) and os.kill(os.getpid(), signal.SIGTERM))
        flags = "--config", config, "--data", folder / "data"
        assert command("run", *flags, "--deal", ROW, "--log-level", "debug") == 0
        assert once.locked()

    accepts("run", "--log-level", "info", "warning", "error")
    for driver in ("ssd1306", "sh1106"):
        config.write_text(CONFIG.format(driver=driver, **ports))
        assert re.search(r"^ok +config", obolos("doctor", *flags, status=1), re.MULTILINE)


def pages(folder):
    fetch = build_opener(ProxyHandler({})).open

    @contextmanager
    def emulator(*arguments):
        command = [sys.executable, "-m", "obolos", "emulate", "--no-browser", "--port", "0"]
        with subprocess.Popen([*command, *map(str, arguments)], stdout=subprocess.PIPE) as process:
            try:
                yield re.search(r"http://127\.0\.0\.1:\d+", process.stdout.readline().decode())[0]
            finally:
                process.terminate()

    accepts("emulate", "--opponent", "easy", "medium", "perfect")
    flags = "--data", folder / "new", "--deal", ROW, "--seed", 1, "--opponent", "simple", "--blank"
    with emulator(*flags) as address:
        assert b"<html" in fetch(f"{address}/").read()
    data = stored(folder, HERE / "emulator-v1")  # with a game that has just ended
    with emulator("--data", data, "--opponent", "person") as address:
        assert b"<html" in fetch(f"{address}/far").read()
        assert b"<svg" in fetch(f"{address}/review").read()


PARTS = {part.__name__: part for part in (rules, charon, files, solving, rig, pages)}

if __name__ == "__main__":
    for name in sys.argv[1:] or PARTS:
        with tempfile.TemporaryDirectory() as scratch:
            PARTS[name](Path(scratch))
        print(name, "works")
