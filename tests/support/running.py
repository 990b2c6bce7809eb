"""`obolos emulate` in a process of its own, and a seat at it without a browser."""

import json
import re
import subprocess
import sys
import time
from contextlib import contextmanager
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from obolos.emulator import pieces
from obolos.model.effects import Save
from obolos.model.facts import Memory, Why
from obolos.model.sitting import Played, Sitting
from obolos.rules import Colour, Deal, Game
from obolos.store.journal import Store
from tests.support.forked import Forked
from tests.support.stored import obolos
from tests.support.waiting import PATIENCE, until

OBOLOS = (sys.executable, "-m", "obolos")
DEAL = "10S 14G 2G 13S 7G 5G 8G 9S 12S 6S 3S 11G 4S"
GOLD = (4, 2, 10, 5, 8, 10, 7, 6, 3, 9, 10, 10, 10)
SILVER = (7, 3, 9, 5, 6, 10, 10, 8, 2, 10, 10, 4, 10)
BIDS = tuple(zip(GOLD, SILVER, strict=True))

SOCKET = {"Upgrade": "websocket", "Connection": "Upgrade", "Sec-WebSocket-Version": "13"}
SHARE = ("--share", "--host", "127.0.0.1")

fetch = build_opener(ProxyHandler({})).open


def answer(url, body=None, **headers):
    """The status and the text, of a refusal too."""
    try:
        reply = fetch(Request(url, body, headers))
    except HTTPError as refusal:
        reply = refusal
    with reply:
        return reply.status, reply.read().decode()


def store_game(data, rounds, *facts, number=1, deal=None, **sitting_fields):
    """Leave a game in a data folder, as if this many rounds of BIDS had been played."""
    sitting = Sitting(number, Game(deal or Deal.parse(DEAL)), **sitting_fields)
    for bids in BIDS[:rounds]:
        memory = Memory(pieces.PRINTED, sitting=sitting)
        uids = {
            colour: next(tag.uid for tag in pieces.unspent(memory, colour) if tag.value == value)
            for colour, value in zip(Colour, bids, strict=True)
        }
        people = map(sitting.colour, sitting.players)  # Charon has no real coins
        played = Played(**{colour.value: uids[colour] for colour in people})
        sitting = sitting.after(*bids, played)
    with Store(data) as store:
        store.save([Save(Why.IMPORT, (pieces.PRINTED, sitting, *facts))])


class Window:
    """Asks and acts as one seat's page does."""

    def __init__(self, url, seat):
        self.page = url + ("far" if seat == "far" else "")
        self.url = f"{url}api/{seat}"

    def scene(self):
        time.sleep(0.02)  # tests ask in a loop, and each answer costs the emulator 5 ms
        with fetch(self.url) as reply:
            return json.load(reply)

    def at_rest(self):
        """The scene once its sound has ended and its picture is whole."""
        seen = []

        def still():
            seen.append(self.scene())
            return len(seen) > 20 and all(each == seen[-1] for each in seen[-20:]) and seen[-1]

        return until(still)

    def act(self, action, **details):
        with fetch(Request(f"{self.url}/{action}", json.dumps(details).encode())) as reply:
            return reply.status, reply.read()

    def refusal(self, action, **details):
        status, text = answer(f"{self.url}/{action}", json.dumps(details).encode())
        assert status >= 400, (action, details)
        return text

    def hand(self):
        return [coin for coin in self.scene()["table"]["you"]["hand"] if coin]

    def bids(self, value):
        self.act("bid", piece=next(coin["id"] for coin in self.hand() if coin["value"] == value))

    def plays(self, value):
        """A round against Charon."""
        before = self.rounds()
        self.bids(value)
        until(lambda: self.rounds() == before + 1, "the round")

    def reads(self, words):
        until(lambda: words in " ".join(self.scene()["caption"].values()), f"the caption {words}")

    def rounds(self):
        return sum("taker" in card for card in self.scene()["table"]["row"]["cards"])

    def agrees(self):
        self.reads("[NO]")
        self.act("tap")
        self.reads("[YES]")
        self.act("hold")

    def selects(self, *path):
        """Open the menu, and go down this path of items."""
        self.act("hold")
        for item in path:
            for _ in range(20):
                at = until(
                    lambda: (now := self.scene()["caption"])["detail"].endswith("select") and now
                )
                if item in at["headline"]:
                    break
                self.act("tap")
                until(lambda at=at: self.scene()["caption"] != at)
            else:
                raise AssertionError(f"the menu has no {item}")
            self.act("hold")
            until(lambda at=at: self.scene()["caption"] != at)


class Emulator:
    def __init__(self, process, url, data):
        self.process, self.url, self.data = process, url, data
        self.near, self.far = Window(url, "near"), Window(url, "far")

    def hand_out_links(self):
        """With --share: from now on `near` and `far` use the printed links, and `host` its own."""
        self.printed = "".join(iter(self.process.stdout.readline, "Ctrl-C stops it.\n"))
        near, far = re.findall(r"http://\S+", self.printed)
        self.host = self.near
        self.near, self.far = Window(near, "near"), Window(far.removesuffix("far"), "far")

    @property
    def scoreboard(self):
        return until(lambda: self.near.scene()["scoreboard"], "the scoreboard")

    def both_bid(self, near, far):
        before = self.near.rounds()
        self.near.bids(near)
        self.far.bids(far)
        until(lambda: self.near.rounds() == before + 1, "the round")

    def history(self):
        return json.loads(obolos("history", "--json", "--data", self.data).stdout)

    def bids(self):
        """Those of the latest stored game."""
        return tuple((each["gold"], each["silver"]) for each in self.history()[-1]["rounds"])


@contextmanager
def emulating(data, *flags, command=None, **options):
    """It must leave quietly on SIGTERM. With a `command`, that is run in place of a fork."""
    flags = ("emulate", "--no-browser", "--port", "0", "--data", data, *flags)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with (
        subprocess.Popen([*command, *flags], **pipes, **options)
        if command
        else Forked(flags, **options)
    ) as process:
        try:
            url = re.search(r"http://\S+", process.stdout.readline())
            assert url, process.stderr.read()
            emulator = Emulator(process, url[0], data)
            if "--share" in flags:
                emulator.hand_out_links()
            yield emulator
        finally:
            process.terminate()
            try:
                _, complaints = process.communicate(timeout=PATIENCE)
            finally:
                process.kill()
            sys.stderr.write(complaints)
    assert process.returncode == 0
    assert "Traceback" not in complaints
