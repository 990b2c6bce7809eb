"""Scenarios that need a process of their own."""

import os
import resource
import shutil
import sys
import time
from contextlib import contextmanager
from itertools import count, pairwise, product
from pathlib import Path

from obolos.model.effects import Save
from obolos.model.events import Restored, Unsaved
from obolos.model.facts import Why
from obolos.store.backup import take
from obolos.store.errors import StoreUnavailable
from obolos.store.history import stored_games
from obolos.store.journal import Store
from obolos.store.restoring import restore_backup
from tests.support.platter import Platter, watch_syncs
from tests.support.stored import (
    MAIN,
    WAL,
    announces,
    evening,
    game,
    games_after,
    keep,
    killed_after,
    memory_after,
    play,
)


@contextmanager
def room_for(size):
    """No file may be written beyond this size. It binds root too."""
    before = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, before[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, before)


def serve(data):
    """Hold the store until killed."""
    with Store(data) as store:
        play(store, evening(1))
        print("ready", flush=True)
        sys.stdin.read()


def play_for_ever(data):
    with Store(data) as store:
        for number in count(store.memory.sitting.number + 1):
            for rounds, save in enumerate(game(number)):
                store.save([save])
                os.write(1, b"%d %d\n" % (number, rounds))
                store.tend()


def count_syncs_when_not_durable(data):
    syncs = []
    watch_syncs(lambda *sync: syncs.append(sync))
    with Store(data, durable=False) as store:
        play(store, evening())
    print(len(syncs))


def pull_plugs(data):
    platter = Platter(data)
    with Store(data) as store:
        platter.pull_the_plug(data.with_name("after-0"))
        for done, save in enumerate(evening(), 1):
            before = platter.syncs
            store.save([save])
            platter.pull_the_plug(data.with_name(f"after-{done}"))
            print(platter.syncs - before)
            store.tend()
            platter.pull_the_plug(data.with_name(f"tended-{done}"))


def pull_plugs_throughout(data):
    """Open what is there and play a little. Each cut is named for the saves that had returned."""
    cuts, done = count(), 0

    def cut():
        for names, writes in product([False, True], [0, 0.6, 1]):
            platter.pull_the_plug(data.parent / "cuts" / f"{done}-{next(cuts)}", names, writes)

    platter = Platter(data, before_sync=cut)
    with Store(data) as store:
        cut()
        for save in game(6, rounds=1):
            store.save([save])
            done += 1
            cut()
            store.tend()
    cut()


def pull_plugs_in_an_erasure(data):
    cuts = count()

    def cut():
        for names, writes in product([False, True], [0, 0.6, 1]):
            if not store.waiting:
                platter.pull_the_plug(data.parent / "cuts" / str(next(cuts)), names, writes)

    platter = Platter(data, before_sync=cut)
    with Store(data) as store:
        store.save([Save(Why.PLAYERS, (store.memory.roster.without(2),))])
    cut()


def pull_plugs_in_a_restore(data):
    """Cut before each sync, of which only what is synced survives; and kill before each rename."""
    cuts, rename = count(), os.rename

    def cut():
        for names, writes in product([False, True], [0, 0.6, 1]):
            platter.pull_the_plug(data.parent / "cuts" / str(next(cuts)), names, writes)

    def renaming(*paths):
        shutil.copytree(data, data.parent / "kills" / str(next(cuts)))
        rename(*paths)

    platter = Platter(data, before_sync=cut)
    os.rename = os.replace = renaming
    restore_backup(data, take(data.with_name("other")))
    platter.pull_the_plug(data.with_name("done"))


def restore_with_no_room(data):
    backup = take(data.with_name("other"))
    with room_for(5000):
        try:
            restore_backup(data, backup)
        except StoreUnavailable as error:
            print(error)


def longest_silence(data):
    """Seconds between signs of life, if each sync took 3: in a start, play, and more damage."""
    syncs, signs = [], []
    watch_syncs(lambda _, folder_too: syncs.append(1 + folder_too))

    def alive():
        signs.append(time.process_time() + 3 * sum(syncs))

    alive()
    with Store(data, alive) as store:
        first = store.memory.sitting.number + 1
        for played, save in enumerate(s for n in range(first, first + 4) for s in game(n)):
            if played == 5:
                (data / MAIN).unlink()
            store.save([save])
            store.news()
            alive()  # as the service does
        assert store.saving
    print(max(later - earlier for earlier, later in pairwise(signs)))


def fill_the_disk(base):
    saves = evening(2)
    base.mkdir()

    with Store(data := base / "in-a-game") as store:
        play(store, saves[:9])
        with room_for((data / WAL).stat().st_size + 5000):  # so that one write is torn
            play(store, saves[9:])
            assert store.unsaved is Unsaved.FULL
        store.tend()
        assert store.saving and not announces(store)
    assert stored_games(data) == games_after(saves)

    keep(base / "closed", saves[:9])
    killed_after(base / "killed", saves[:7], saves[7:9])
    (base / "killed" / f"{MAIN}-shm").unlink()
    killed_after(base / "damaged", saves[:9])
    (base / "damaged" / MAIN).write_bytes(b"")
    for name in ("new", "closed", "killed", "damaged"):
        kept = [] if name == "new" else saves[:9]
        with room_for(0):
            assert stored_games(base / name) == games_after(kept), name
            store = Store(base / name)
            assert store.memory == memory_after(kept), name
            play(store, saves[len(kept) :])
            assert store.unsaved is Unsaved.FULL, name
        with store:
            assert store.news() == [Restored()] * (name == "damaged") and store.saving, name
        assert stored_games(base / name) == games_after(saves), name


if __name__ == "__main__":
    globals()[sys.argv[1]](Path(sys.argv[2]))
