"""The scoreboard's speed and weight, each beside its target: `python -m bench.scoreboard`.

`obolos scoreboard` runs in a process of its own, and its listeners in another, all on loopback.
A number after the command stores that many games in place of 10,000, for a quick look.
It exits with 1 if a target is missed. Linux only: it reads /proc.
"""

from __future__ import annotations

import multiprocessing
import os
import re
import selectors
import signal
import socket
import sys
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from http.client import HTTPConnection
from itertools import chain, cycle, islice
from multiprocessing.connection import Connection
from pathlib import Path
from random import Random
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from bench import long_store
from bench.table import STORED_GAMES, Row, ratio, reveal
from obolos.charon import review
from obolos.emulator.pieces import PRINTED
from obolos.model.effects import Save
from obolos.model.facts import Why
from obolos.model.languages import LANGUAGES
from obolos.store.history import Follower, stored_game
from obolos.store.journal import Store
from tests.support.club import Scoreboard, club_games, roster, scoreboard
from tests.support.players import Players, first_game
from tests.support.stand import ENVIRONMENT, Stand, usage
from tests.support.waiting import PATIENCE

LISTENERS = 50
FEW_GAMES = 100
LIVE_GAMES = 5
REVEALS = 19  # with the scoreboard, and as many without
FETCHES = 30
PHONES = 6
IDLE_SECONDS = 20
PAGES = ("/", "/standings", "/games", "/games?before=60", "/api/v1/players", "/api/v1/games")

_STATE = re.compile(rb'"game": (\d+), "rounds": (\d+)')


def fill(data: Path, games: Iterator[list[Save]], count: int) -> None:
    with Store(data) as store:
        store.save([Save(Why.PLAYERS, (PRINTED, roster()))])
        for done in range(0, count, 20):
            store.save(list(chain(*islice(games, min(20, count - done)))))
            store.tend()
        Follower(data, keeps_index=True).catch_up()  # as the table does between games


def listen(port: int, report: Connection) -> None:
    """As so many pages do, in all the languages. Says when every one has had a new round."""
    lines, had = selectors.DefaultSelector(), defaultdict[object, set[socket.socket]](set)
    for code in islice(cycle(LANGUAGES), LISTENERS):
        line = socket.create_connection(("127.0.0.1", port))
        line.sendall(f"GET /live?language={code} HTTP/1.0\r\n\r\n".encode())
        lines.register(line, selectors.EVENT_READ, (line, bytearray()))
    while True:
        for key, _ in lines.select():
            line, unread = key.data
            if not (more := line.recv(1 << 20)):
                sys.exit("the scoreboard dropped a listener")
            *messages, unread[:] = (unread + more).split(b"\n\n")
            for state in set(_STATE.findall(b"".join(messages))):
                if line not in had[state]:
                    had[state].add(line)
                    if len(had[state]) == LISTENERS:
                        report.send(time.monotonic())


@contextmanager
def watched(board: Scoreboard) -> Iterator[Connection]:
    ours, theirs = multiprocessing.Pipe()
    audience = multiprocessing.get_context("spawn").Process(None, listen, args=(board.port, theirs))
    audience.start()
    try:
        heard(ours)
        yield ours
        assert audience.is_alive()
    finally:
        audience.terminate()
        audience.join()


def heard(audience: Connection) -> float:
    assert audience.poll(PATIENCE), "some listener has not had it"
    moment: float = audience.recv()
    return moment


def deliveries(data: Path, games: Iterator[list[Save]], audience: Connection) -> Iterator[float]:
    """From the start of each round's save. New standings follow a game's last round."""
    luck = Random(0)
    with Store(data) as store:
        for save in chain(*games):
            time.sleep(luck.uniform(0.05, 0.1))
            began = time.monotonic()
            store.save([save])
            if save.why is Why.GIVEN_AWAY:
                time.sleep(1)  # between games
            else:
                seconds = heard(audience) - began
                if save.why is Why.ROUND:
                    yield seconds


def reveal_without(players: Players, board: Scoreboard) -> float:
    board.process.send_signal(signal.SIGSTOP)
    try:
        return reveal(players)
    finally:
        board.process.send_signal(signal.SIGCONT)


def fetch(board: Scoreboard, path: str) -> float:
    began, line = time.monotonic(), HTTPConnection("127.0.0.1", board.port, timeout=300)
    line.request("GET", path)
    with line.getresponse() as reply:
        assert reply.status in (200, 202) and reply.read()
    line.close()
    # A review that is still being made is asked for again at once, as a browser is told to.
    return time.monotonic() - began + (fetch(board, path) if reply.status == 202 else 0)


def six_reviews(data: Path) -> Row:
    """Six phones at once, from a cold solver, against one warm process that makes all six."""
    data.mkdir()
    long_store.write(data / "good-copy.log", PHONES + 1, PHONES)
    Store(data).close()
    first, *games = (stored_game(data, number).game for number in range(1, PHONES + 2))
    with scoreboard(data, env=ENVIRONMENT) as board, ThreadPoolExecutor(PHONES) as phones:
        last = max(phones.map(lambda n: fetch(board, f"/games/{n}"), range(2, PHONES + 2)))
    review(first)
    began = time.monotonic()
    for game in games:
        review(game)
    return ratio("The last of six reviews, over six solves", last, time.monotonic() - began, 1)


def measure(folder: Path, stored: int) -> Iterator[Row]:
    with Stand(folder / "full", paced=True) as stand:
        games = club_games(stored + LIVE_GAMES)
        fill(stand.data, games, stored)
        fill(few := folder / "few", club_games(FEW_GAMES), FEW_GAMES)
        os.sync()
        began = time.monotonic()
        with scoreboard(stand.data, env=ENVIRONMENT) as board:
            fetch(board, "/")
            print(f"The first page came {time.monotonic() - began:.1f} s after the start.")

            # Whatever is compared is measured in turns, so that a busy moment falls on both.
            with scoreboard(few, env=ENVIRONMENT) as small:
                for path in PAGES:
                    _, *turns = ((fetch(board, path), fetch(small, path)) for _ in range(FETCHES))
                    large_times, small_times = zip(*turns, strict=True)
                    title = f"{path}, over {FEW_GAMES} games"
                    yield ratio(title, median(large_times), median(small_times), 2)

            with watched(board) as audience:
                times = [1000 * seconds for seconds in deliveries(stand.data, games, audience)]
                detail = f"median {median(times):.0f} ms, slowest {max(times):.0f} of {len(times)}"
                title = f"Stored to all {LISTENERS} listeners, p95"
                yield Row(title, quantiles(times, n=20)[-1], 250, " ms", detail)

                fresh = replace(first_game(), number=stored + LIVE_GAMES + 1)
                with Store(stand.data) as store:
                    store.save([Save(Why.DEAL, (fresh,))])
                players = Players(stand, fresh)
                players.sit_down()
                rounds = [(reveal_without(players, board), reveal(players)) for _ in range(REVEALS)]
                without, beside = map(median, zip(*rounds, strict=True))
                yield ratio("Reveal, over that with no scoreboard", beside, without, 1.1)

            time.sleep(1)
            before, began = usage(board.process.pid), time.monotonic()
            time.sleep(IDLE_SECONDS)
            end, seconds = usage(board.process.pid), time.monotonic() - began
            detail = f"of a core, over {IDLE_SECONDS} s; {end.wake_ups - before.wake_ups} wake-ups"
            share = 100 * (end.cpu - before.cpu) / seconds
            yield Row("Idle CPU, with nobody watching", share, 0.3, "%", detail)
            yield Row("Peak memory", end.peak_memory, 70, " MB", "after all of the above")
    yield six_reviews(folder / "six")


def main(stored: int = STORED_GAMES) -> int:
    print(f"Python {sys.version.split()[0]}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}")
    print(f"A scoreboard on {stored:,} games of six players.")
    missed = 0
    with TemporaryDirectory() as folder:
        for row in measure(Path(folder), stored):
            print(row, flush=True)
            missed += not row.met
    return 1 if missed else 0


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
