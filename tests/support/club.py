"""A club's store, and a scoreboard that follows it."""

import asyncio
import json
import re
import subprocess
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager
from itertools import chain, combinations, cycle, islice
from urllib.error import HTTPError
from urllib.request import Request

from obolos.model.effects import Save
from obolos.model.facts import GivenAway, Why
from obolos.model.players import MYTHS, Player, Roster
from obolos.model.seats import BySeat
from obolos.scoreboard.server import serving
from obolos.web.listener import listen, reachable_at
from tests.support.running import OBOLOS, fetch
from tests.support.stored import ENROL, game
from tests.support.waiting import PATIENCE

LONG_NAMES = (
    "Wolfeschlegelsteinhausenbergerdorffsenio",
    "天照大御神と月読命と須佐之男命と伊邪那岐命と伊邪那美命と大国主神と木花之佐久夜毘",
    "Ἀριάδνη ἡ Μίνωος καὶ Πασιφάης τῆς Κρήτης",
    "شهرزاد بنت الوزير راوية ألف ليلة وليلة 1",
    "Василиса Премудрая из тридевятого царств",
    "<b>=1+1</b> <img src=x onerror=alert(1)>",
)


def roster(names=MYTHS[:6]):
    players = (Player(n, name, f"04EF00000000{n:02X}") for n, name in enumerate(names, 1))
    return Roster(tuple(players), len(names))


def club_games(games, rounds=None, players=6):
    """The saves of each game in turn. Each plays each, and ten games make an evening."""
    pairs = cycle(sorted(combinations(range(1, players + 1), 2), key=lambda it: it[1] - it[0]))
    for number, pair in enumerate(islice(pairs, games + (rounds is not None)), 1):
        details = {"player_ids": BySeat(*pair), "evening": 1 + (number - 1) // 10}
        details["date"] = 1_798_000_000 + 300 * number
        if number > games:
            yield game(number, rounds, **details)
        else:
            saves = game(number, **details)
            yield [
                *saves,
                Save(Why.GIVEN_AWAY, (GivenAway(saves[-1].facts[0].game, number % 7, 2.5),)),
            ]


def club_night(games, rounds=None, names=MYTHS[:6]):
    """Saves: the players, whole games with their grades, and so many rounds of one game more."""
    start = [ENROL, Save(Why.PLAYERS, (roster(names),))]
    return [*start, *chain(*club_games(games, rounds, len(names)))]


class Scoreboard:
    def __init__(self, url, process=None):
        self.url, self.process = url, process
        self.port = int(url.rstrip("/").rpartition(":")[2])

    def open(self, path, method="GET", **headers):
        """A refusal is an answer like any other."""
        try:
            return fetch(Request(self.url + path, headers=headers, method=method), timeout=PATIENCE)
        except HTTPError as refusal:
            return refusal

    def text(self, path="", **headers):
        with self.open(path, **headers) as reply:
            return reply.read().decode()

    def status(self, path="", **how):
        with self.open(path, **how) as reply:
            return reply.status

    def api(self, path):
        return json.loads(self.text(f"api/v1/{path}"))


def next_event(stream):
    while line := stream.readline():
        if line.startswith(b"data: ") and (event := json.loads(line[6:])):
            return event
    raise EOFError("the stream has ended")


@contextmanager
def scoreboard_here(data, port=0, listener=None, **options):
    """On a thread of this process, which starts far sooner. `options` are those of `serving`."""
    with listener or listen(port) as listener, ThreadPoolExecutor(1) as pool:
        url, done = f"{reachable_at(listener)}/", Future()

        async def serve():
            async with serving(data, listener, **options):
                await asyncio.wrap_future(done)

        served = pool.submit(asyncio.run, serve())
        try:
            yield Scoreboard(url)
        finally:
            done.set_result(None)
            served.result()


@contextmanager
def scoreboard(data, *flags, command=OBOLOS, **options):
    """`obolos scoreboard`, which must leave quietly on SIGTERM."""
    flags = ("scoreboard", "--port", "0", "--data", data, *flags)
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    with subprocess.Popen([*command, *map(str, flags)], **pipes, **options) as process:
        try:
            url = re.search(r"http://\S+", process.stdout.readline())
            assert url, process.stderr.read()
            yield Scoreboard(url[0], process)
        finally:
            process.terminate()
            try:
                _, complaints = process.communicate(timeout=PATIENCE)
            finally:
                process.kill()
    assert (process.returncode, "Traceback" in complaints) == (0, False), complaints
