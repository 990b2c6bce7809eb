"""Facts to store, and ways to harm the files that hold them."""

import json
import os
import shutil
import subprocess
import sys
import zlib
from contextlib import contextmanager
from dataclasses import replace
from functools import cache, reduce
from pathlib import Path
from random import Random

from click.testing import CliRunner

from obolos.cli import main
from obolos.model.effects import Save
from obolos.model.events import Restored
from obolos.model.facts import Filed, Memory, Settings, Why
from obolos.model.sitting import Played, Sitting
from obolos.model.tags import CARD_SET, COIN_SET, Enrolment, Tag
from obolos.rules import COINS, Deal, Game
from obolos.store.folder import Folder
from obolos.store.game_index import GameIndex
from obolos.store.journal import Store
from obolos.store.reading import read_store

ROOT = Path(__file__).parents[2]
V1, V2, V3 = (ROOT / f"tests/data/store-v{version}" for version in (1, 2, 3))
RECORDS = ROOT / "tests/data/records"
MAIN, WAL, COPY = "obolos.db", "obolos.db-wal", "good-copy.log"
BACKUP = "backup.gz"


def enrolment(maker="04A1", cards=True):
    pieces = COIN_SET + CARD_SET if cards else COIN_SET
    return Enrolment(tuple(Tag(f"{maker}B2C3D4{n:02X}80", *p) for n, p in enumerate(pieces)))


TAGS = enrolment()
ENROL = Save(Why.ENROL, (TAGS,))


def game(number, rounds=13, **details):
    """A deal and its rounds, a save each."""
    return _whole_game(number, **details)[: rounds + 1]


@cache
def _whole_game(number, **details):
    rng = Random(number)
    sitting = Sitting(number, Game(Deal.shuffled(rng)), **details)
    saves = [Save(Why.DEAL, (sitting,))]
    gold, silver = rng.sample(range(13), 13), rng.sample(range(13), 13)
    for g, s in zip(gold, silver, strict=True):
        sitting = sitting.after(COINS[g], COINS[s], Played(TAGS.tags[g].uid, TAGS.tags[13 + s].uid))
        saves.append(Save(Why.ROUND, (sitting,)))
    return saves


def evening(games=3):
    """An enrolment, a setting, whole games, and five rounds of one more."""
    saves = [ENROL, Save(Why.SETTINGS, (Settings(sound=False),))]
    for number in range(1, games + 1):
        saves += game(number)
    return saves + game(games + 1, rounds=5)


def facts(saves):
    return [fact for save in saves for fact in save.facts]


def memory_after(saves):
    return reduce(Memory.with_fact, facts(saves), Memory())


def games_after(saves):
    games, on_table = {}, 0
    for fact in facts(saves):
        if isinstance(fact, Filed):
            games[fact.sitting.number] = fact.sitting
        elif isinstance(fact, Sitting):
            games[on_table := fact.number] = fact
    return [game for number, game in sorted(games.items()) if number <= on_table or game.begun]


def in_the_journal(data):
    """Its games in brief, with no help from the index."""
    index = read_store(Folder(data), lambda it: GameIndex().read_on(it, {}, lambda: None))
    return list(index.games)


def renumbered(sitting, number):
    return replace(sitting, number=number)


def keep(data, saves):
    with Store(data, durable=False) as store:
        store.save(saves)
        assert store.saving


def play(store, saves):
    for save in saves:
        store.save([save])
        store.tend()


def announces(store):
    """Whether the players are now told of a repair."""
    return Restored() in store.news()


def killed_after(data, tended, untended=()):
    """Leave the files as a kill does: a -wal that was never closed, and a copy that lags."""
    live = data.with_name(f"{data.name}-live")
    with Store(live, durable=False) as store:
        play(store, tended)
        for save in untended:
            store.save([save])
        shutil.copytree(live, data)


def contents(data):
    files = (path for path in data.rglob("*") if path.is_file() and not path.match("lock*"))
    return {str(file.relative_to(data)): file.read_bytes() for file in files}


def spoil(file, place):
    """Change one byte in every occurrence of an entry."""
    mark = b' %d {"store' % place
    raw = file.read_bytes()
    assert mark in raw
    with file.open("r+b") as stream:
        stream.write(raw.replace(mark, mark[:-1] + b"x"))


def line(version, place, body):
    """An intact entry, as any release might write it."""
    text = f"obolos/{version} {place} {json.dumps(body, separators=(',', ':'))}".encode()
    return b"%s %08x\n" % (text, zlib.crc32(text))


def child(scenario, *arguments):
    """Start one of tests.support.children in a process of its own."""
    return subprocess.Popen(
        [sys.executable, "-m", "tests.support.children", scenario, *map(str, arguments)],
        cwd=ROOT,
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )


def run(scenario, *arguments):
    with child(scenario, *arguments) as process:
        printed, _ = process.communicate()
    assert process.returncode == 0
    return printed


@contextmanager
def as_user(uid, gid=None, groups=(), umask=0o022):
    """Root ignores permissions, so it steps down. Anyone else stays who they are."""
    before = os.umask(umask), os.getegid(), os.getgroups()
    if root := os.geteuid() == 0:
        os.setgroups(groups)
        os.setegid(gid or uid)
        os.seteuid(uid)
    try:
        yield
    finally:
        os.umask(before[0])
        if root:
            os.seteuid(0)
            os.setegid(before[1])
            os.setgroups(before[2])


def obolos(*arguments, stdin=None):
    """Run a command, which may fail but never crash."""
    return CliRunner().invoke(main, [*map(str, arguments)], stdin, catch_exceptions=False)
