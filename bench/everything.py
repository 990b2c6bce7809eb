"""Every command and route, and the manual's Python, slowest first: `python -m bench.everything`.

It finds them by itself, and runs them on four stores. Times are CPU time, and a server's leave out
its solver. It exits with 1 if a target is missed, or anything was not timed. Linux only.
"""

from __future__ import annotations

import asyncio
import json
import re
import resource
import shlex
import subprocess
import sys
import time
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from itertools import product
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import NamedTuple

import aiohttp
import click

from bench import long_store
from bench.store import WEIGHED
from bench.table import STORED_GAMES, Row, ratio
from obolos.cli import main as obolos
from obolos.model.seats import Seat
from tests.support.manual import examples, is_a_test, never_ends
from tests.support.stand import ENVIRONMENT, ROOT, Stand, usage
from tests.support.waiting import until

FEW_GAMES, PLAYERS = 100, (20, 200)
PYTHON = sys.executable

# Each command's arguments, once for each way to run it. They come in this order: the first makes
# the store, and the last change it. A command that has --data is run on each store.
COMMANDS = {
    "restore": ["{folder}/years.log"],
    "backup": ["{folder}/backup.gz"],
    "history": ["", "--json", "--csv", "--last 20", "--player {first}", "--evening 3"],
    "players": ["", "--json", "--csv", "--evening", "--player {first}"],
    "players export": [""],
    "tags export": [""],
    "export": ["{game}"],
    "review": ["{game}"],
    "score": ["{record}"],
    "replay": ["{record}"],
    "deal": [""],
    "solve": ["--deal '2G 9S 14S 5G 11G 3S 8G 13S 6S 10G 4G 12S 7G'"],
    "doctor": ["--reader {near}"],
    "scoreboard": [""],
    "emulate": ["--no-browser --opponent person"],
    "laptop": ["--no-browser --reader {near} --reader {far}"],
    "run": [""],
    "games void": ["{game}"],
    "games assign": ["{game} --gold {first} --silver {second}"],
    "games add": ["{record} --gold {first} --silver {second}"],
    "tags import": ["{folder}/tags.csv"],
    "players import": ["{folder}/players.csv"],
    "players merge": ["{first} {second}"],
    "players remove": ["{second}"],
    "players add": ["Charybdis"],
}
# What stands for each blank in a route, and the queries that it is asked with.
BLANKS = {"number": "{game}", "seat": "far", "action": "release", "file": "css/vase.css"}
QUERIES = {
    "/review": ["?game={game}"],
    "/standings": ["", "?player={first}"],
    "/api/v1/games": ["", "?player={first}"],
}
# The most time with many games, over that with few.
TARGETS = {
    "players": 2,
    "scoreboard: first page": 2,
    "emulate: GET /api/{seat}/games, again": 2,
    "emulate: stop": 2,
    "run: stop": 2,
    "export {game}": 1.5,
    "review {game}": 1.5,
    "emulate: GET /review?game={game}, again": 1.5,
}
WEIGHTS = ("players", "scoreboard: first page", "emulate: first page")

_TELLS_ROUTES = """
import json
from aiohttp import web
def setup(runner, setup=web.AppRunner.setup):
    routes = [(each.method, each.resource.canonical) for each in runner.app.router.routes()]
    print(json.dumps(routes), flush=True)
    return setup(runner)
web.AppRunner.setup = setup
"""


class Line(NamedTuple):
    name: str
    cpu: float  # seconds
    memory: float = 0  # MB, at the peak
    page: int = 0  # bytes, as sent


def commands(group: click.Command = obolos, name: str = "") -> Iterator[tuple[str, set[str]]]:
    """Each with the names of its parameters."""
    if not isinstance(group, click.Group) or group.invoke_without_command:
        yield name, {str(each.name) for each in group.params}
    if isinstance(group, click.Group):
        for each in group.list_commands(context := click.Context(group)):
            if command := group.get_command(context, each):
                yield from commands(command, f"{name} {each}".strip())


def cpu_of(pid: int) -> float:
    return time.clock_gettime(~pid << 3 | 2)  # as clock_getcpuclockid makes it


def ended_children() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])


def run(name: str, arguments: Sequence[str], folder: Path) -> Line:
    before = ended_children()
    done = subprocess.run(
        [PYTHON, *arguments], input=b"", capture_output=True, cwd=folder, env=ENVIRONMENT
    )
    if done.returncode:
        sys.exit(f"{name} failed: {(done.stdout + done.stderr).decode()[:2000]}")
    peak = re.search(rb"VmHWM:\s*(\d+)", done.stderr)
    return Line(name, ended_children() - before, int(peak[1]) * 1024 / 1e6 if peak else 0)


async def ask(method: str, url: str) -> int:
    """Until its first message or its whole answer is there. Gives the size of a page."""
    async with aiohttp.ClientSession(auto_decompress=False) as session:
        while True:
            async with session.request(method, url) as reply:
                stream = reply.content_type == "text/event-stream"
                body = await (reply.content.readuntil(b"\n") if stream else reply.read())
            if reply.status == 400 and b"WebSocket" in body:
                async with session.ws_connect(url) as line:
                    await line.receive()
            else:
                reply.raise_for_status()
            if reply.status != 202:  # A review is still being made.
                return len(body) if reply.content_type == "text/html" else 0


@contextmanager
def serving(
    arguments: Sequence[str],
) -> Iterator[tuple[subprocess.Popen[str], str, list[list[str]]]]:
    """A server, its first address, and the routes of that address."""
    command = [PYTHON, "-c", _TELLS_ROUTES + WEIGHED, *arguments, "--port", "0"]
    with subprocess.Popen(
        command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True, env=ENVIRONMENT
    ) as server:
        try:
            sites = []
            while not (
                url := re.search(r"http://[\d.:]+", said := next(server.stdout or iter([])))
            ):
                sites += [json.loads(said)] if said.startswith("[") else []
            # A table serves a scoreboard too, whose routes are timed under its own command.
            yield server, url[0], min(sites, key=lambda routes: ["GET", "/standings"] in routes)
        finally:
            server.terminate()


def serve(name: str, arguments: Sequence[str], fill: Callable[[str], str]) -> Iterator[Line]:
    for _ in range(2):
        with serving(arguments) as (server, url, _):
            page = asyncio.run(ask("GET", url))
            peak, cpu = usage(server.pid).peak_memory, cpu_of(server.pid)
            before = ended_children()
        yield Line(f"{name}: first page", cpu, peak, page)
        yield Line(f"{name}: stop", ended_children() - before - cpu)
    with serving(arguments) as (server, url, routes):
        asyncio.run(ask("GET", url))
        for method, route in (each for each in routes if each[0] != "HEAD"):
            for query in QUERIES.get(route, [""]):
                address = url + fill(route.format_map(BLANKS) + query)
                title = f"{name}: {method} {route}{query}"
                again = f"{title}, again"
                for each in (title, *[again] * 9 * (again in TARGETS)):
                    before, page = cpu_of(server.pid), asyncio.run(ask(method, address))
                    yield Line(each, cpu_of(server.pid) - before, page=page)


def start_and_stop(stand: Stand) -> Iterator[Line]:
    for _ in range(2):
        frames = len(stand.frames)
        stand.start()
        until(lambda: any(any(it.value) for it in stand.frames[frames:]), "a screen")  # noqa: B023
        cpu, before = cpu_of(stand.pid), ended_children()
        stand.stop()
        yield Line("run: first screen", cpu)
        yield Line("run: stop", ended_children() - before - cpu)


def on_a_store(folder: Path, games: int, players: int, *, all_commands: bool) -> Iterator[Line]:
    with Stand(folder) as stand:
        long_store.write(folder / "years.log", games, players)
        (folder / "tags.csv").write_bytes((ROOT / "tests/data/tags/clean.csv").read_bytes())
        names = long_store.NAMES
        (folder / "players.csv").write_text(f"name,language\n{names[2]},de\n", encoding="utf-8")
        values = {"folder": folder, "game": games - 3, "first": names[0], "second": names[1]}
        values |= {seat.value: stand.rig.ports[seat] for seat in Seat}
        values["record"] = ROOT / "tests/data/records/clean.csv"
        found = dict(commands())
        for name in filter(found.__contains__, COMMANDS):
            data = ["--data", str(stand.data)] if "data" in found[name] else []
            for way in COMMANDS[name] if data or all_commands else ():
                words = [*name.split(), *(it.format_map(values) for it in shlex.split(way)), *data]
                if name == "run":
                    yield from start_and_stop(stand)
                elif "port" in found[name]:
                    yield from serve(name, words, lambda address: address.format_map(values))
                else:
                    title = f"{name} {way}".strip().replace("{folder}/", "")[:56]
                    line = run(title, ["-c", WEIGHED, *words], folder)
                    yield line
                    for _ in range(4 * (title in TARGETS and line.cpu < 1)):
                        yield run(title, ["-c", WEIGHED, *words], folder)


def the_manual(folder: Path) -> Iterator[Line]:
    """Less the overlay, which only waits for events."""
    folder.mkdir()
    for name, code in examples().items():
        if not never_ends(code):
            (file := folder / "test_example.py").write_text(code, encoding="utf-8")
            yield run(name, [*(("-m", "pytest") if is_a_test(code) else ()), str(file)], folder)


def verdicts(lines: dict[str, dict[tuple[int, int], Line]], games: int) -> Iterator[Row]:
    for players in PLAYERS:
        many, few = (games, players), (FEW_GAMES, players)
        for name, target in TARGETS.items():
            yield ratio(
                f"{name[:36]}, {players}", lines[name][many].cpu, lines[name][few].cpu, target
            )
        for name in WEIGHTS:
            large, small = lines[name][many].memory, lines[name][few].memory
            detail = f"{large:.1f} MB / {small:.1f} MB"
            yield Row(f"{name}, memory, {players}", large / small, 1, "×", detail)
        times = (lines[name][many].cpu for name in ("restore years.log", "backup backup.gz"))
        yield ratio(f"restore, over backup, {players}", next(times), next(times), 3)
    largest = max((it for each in lines.values() for it in each.values()), key=lambda it: it.page)
    yield Row("The largest page, as sent", largest.page / 1000, 200, " kB", largest.name)
    untimed = sorted(dict(commands()).keys() - COMMANDS)
    yield Row("Commands that are not in COMMANDS", len(untimed), 0, "", ", ".join(untimed))


def main(games: int = STORED_GAMES) -> int:
    stores = list(product((FEW_GAMES, games), PLAYERS))
    lines: dict[str, dict[tuple[int, int], Line]] = defaultdict(dict)
    subprocess.run([PYTHON, "-m", "compileall", "-q", ROOT / "firmware_host"], check=True)
    for store in stores:
        with TemporaryDirectory() as temporary:
            first, folder = store == stores[0], Path(temporary)
            manual = the_manual(folder / "manual") if first else ()
            print("{:,} games of {} players".format(*store), file=sys.stderr)
            for line in (*on_a_store(folder, *store, all_commands=first), *manual):
                lines[line.name][store] = min(line, lines[line.name].get(store, line))
    print(f"{'CPU ms, by games and players':<56}", *(f"{f'{g:,} {p}':>11}" for g, p in stores))
    for name, each in sorted(lines.items(), key=lambda it: -max(it[1].values()).cpu):
        times = (f"{each[it].cpu * 1000:11,.1f}" if it in each else " " * 11 for it in stores)
        print(f"{name:<56}", *times)
    print(
        "\nEach name ends with the number of players.",
        *(rows := [*verdicts(lines, games)]),
        sep="\n",
    )
    return 0 if all(row.met for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
