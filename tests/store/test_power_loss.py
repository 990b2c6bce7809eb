import shutil
import sqlite3
from collections import Counter
from contextlib import closing, suppress
from random import Random

import pytest

from obolos.model.effects import Save
from obolos.model.facts import Why
from obolos.store.entry import entries_in
from obolos.store.errors import DamagedStore, NewerStore
from obolos.store.history import stored_games
from obolos.store.journal import Store
from tests.support import every_kind
from tests.support.platter import find_vfs
from tests.support.soak import WHOLE
from tests.support.stored import (
    COPY,
    MAIN,
    V1,
    WAL,
    announces,
    child,
    contents,
    enrolment,
    evening,
    facts,
    game,
    games_after,
    keep,
    killed_after,
    memory_after,
    run,
)

SAVES = evening()
MEMORIES = [memory_after(SAVES[:done]) for done in range(len(SAVES) + 1)]


needs_platter = pytest.mark.skipif(not find_vfs(), reason="this Python hides SQLite's C interface")


@needs_platter
def test_each_save_is_synced_before_it_returns_and_its_copy_soon_after(tmp_path):
    syncs = list(map(int, run("pull_plugs", tmp_path / "data").split()))
    assert (tmp_path / "after-0" / MAIN).exists()
    for done in range(1, len(SAVES) + 1):
        with Store(tmp_path / f"after-{done}") as store:
            assert store.memory == MEMORIES[done] and not announces(store)
        copy = (tmp_path / f"tended-{done}" / COPY).read_bytes()
        assert facts(entries_in(copy)) == facts(SAVES[:done])
    assert Counter(syncs) == {1: len(SAVES) - 2, 2: 2}  # two when the log starts afresh


@needs_platter
def test_a_store_that_need_not_be_durable_syncs_nothing(data):
    assert run("count_syncs_when_not_durable", data) == "0\n"
    assert stored_games(data) == games_after(SAVES)


@needs_platter
@pytest.mark.parametrize("found", ["store", "backup", "damaged store"])
def test_a_power_cut_at_any_point_of_the_upgrade_loses_nothing(tmp_path, found):
    shutil.copytree(V1, data := tmp_path / "data")
    if found == "backup":
        (data / MAIN).unlink()
    elif found == "damaged store":  # and only the wreck has the last entries
        (data / MAIN).write_bytes(bytes(100) + (data / MAIN).read_bytes()[100:])
        (data / COPY).write_bytes(b"".join((data / COPY).read_bytes().splitlines(True)[:5]))
    run("pull_plugs_throughout", data)

    cuts = {(cut.name[0], *sorted(contents(cut).items())): cut for cut in tmp_path.glob("cuts/*")}
    formats = set()
    for cut in cuts.values():
        done = int(cut.name[0])
        with Store(cut) as store:
            assert announces(store) == (found == "damaged store") and store.saving, cut
            true = [every_kind.SAVES + game(6, rounds=1)[:n] for n in (done, done + 1)]
            assert (store.memory, stored_games(cut)) in [
                (memory_after(saves), games_after(saves)) for saves in true
            ], cut
        with closing(sqlite3.connect(cut / MAIN)) as sql:
            [(header,)] = sql.execute("PRAGMA user_version")
            [(newest,)] = sql.execute("SELECT max(substr(entry, 8, 1)) FROM journal")
        formats.add((header, int(newest)))
    assert formats == ({(1, 1), (3, 3)} if found == "store" else {(3, 3)})


@needs_platter
def test_a_restore_that_is_cut_short_leaves_the_old_store_or_the_new_and_no_damage(tmp_path):
    old, new = evening(1), [Save(Why.ENROL, (enrolment("04F0"),)), *game(1, rounds=2)]
    killed_after(tmp_path / "data", old[:-2], old[-2:])
    keep(tmp_path / "other", new)
    run("pull_plugs_in_a_restore", tmp_path / "data")

    outcomes = Counter()
    cuts = {tuple(sorted(contents(cut).items())): cut for cut in tmp_path.glob("cuts/*")}
    for cut in (*cuts.values(), *tmp_path.glob("kills/*")):
        read = stored_games(cut)
        restored = read != games_after(old)
        saves = new if restored else old
        with Store(cut) as store:
            assert store.memory == memory_after(saves) and not announces(store), cut
        assert read == stored_games(cut) == games_after(saves), cut
        kept = [folder.name for folder in cut.iterdir() if folder.is_dir()]
        if restored and cut.parent.name == "kills":  # the platter holds no subfolders
            assert kept == ["replaced-1"] and stored_games(cut / kept[0]) == games_after(old), cut
        assert "damaged-1" not in kept, cut
        outcomes[cut.parent.name, restored] += 1
    assert len(outcomes) == 4
    assert stored_games(tmp_path / "done") == games_after(new)


@needs_platter
def test_a_slow_card_makes_at_most_three_syncs_between_signs_of_life(data):
    keep(data, SAVES)
    (data / MAIN).write_bytes(b"gibberish")
    assert float(run("longest_silence", data)) < 4 * 3


@pytest.mark.soak
def test_a_kill_loses_no_saved_round_and_is_no_damage(data):
    rng, kills = Random(1), 100 if WHOLE else 2
    keep(data, SAVES)
    for _ in range(kills):
        with child("play_for_ever", data) as service:
            said = [service.stdout.readline() for _ in range(rng.randrange(1, 60))]
            service.kill()
            number, rounds = map(int, (said + service.stdout.readlines())[-1].split())
        [*_, shown] = facts(game(number, rounds))
        [*_, unshown] = facts(game(number, rounds + 1) if rounds < 13 else game(number + 1, 0))
        assert stored_games(data)[-1] in (shown, unshown)
        with Store(data) as store:
            assert store.memory.sitting in (shown, unshown) and not announces(store)
    print(f"\n{kills} kills: no saved round lost")


def cut_short(raw, rng):
    return raw[: rng.choice([0, rng.randrange(len(raw)), rng.randrange(0, len(raw), 4096)])]


def zero_filled(raw, rng):
    start = rng.randrange(0, len(raw), 512)
    end = min(len(raw), start + rng.choice([512, 4096, len(raw)]))
    return raw[:start] + bytes(end - start) + raw[end:]


def bit_flipped(raw, rng):
    raw = bytearray(raw)
    for _ in range(rng.choice([1, 1, 3, 20])):
        in_a_header = min(len(raw) - 1, rng.randrange(0, len(raw), 4096) + rng.randrange(120))
        raw[rng.choice([in_a_header, rng.randrange(len(raw))])] ^= 1 << rng.randrange(8)
    return bytes(raw)


@pytest.mark.soak
def test_files_cut_short_zero_filled_or_bit_flipped(tmp_path, caplog):
    lag = 2
    keep(tmp_path / "closed", SAVES)
    killed_after(tmp_path / "killed", SAVES)
    killed_after(tmp_path / "lagging", SAVES[:-lag], SAVES[-lag:])
    tally = Counter()
    for seed in range(6_000 if WHOLE else 40):
        rng = Random(seed)
        left = rng.choice(["closed", "killed", "lagging"])
        shutil.copytree(tmp_path / left, data := tmp_path / "data")
        names = [name for name in (MAIN, WAL, COPY) if (data / name).exists()]
        hit = rng.sample(names, rng.choice([1, 1, 2]))
        for name in hit:
            harm = rng.choice([cut_short, zero_filled, bit_flipped])
            (data / name).write_bytes(harm((data / name).read_bytes(), rng))

        caplog.clear()
        try:
            outcome = reopened(data)
        except NewerStore as error:  # three bits of the version are those of a likely release
            assert any(f"format {version}," in str(error) for version in (7, 11)), seed
            outcome = "taken for a newer store"
        assert not any(record.exc_info for record in caplog.records), seed
        assert "unannounced" not in outcome, seed
        both = COPY in hit and len(hit) > 1
        if not both and outcome != "taken for a newer store":
            uncopied = left == "lagging" and WAL in hit
            assert outcome == "whole" or (uncopied and outcome.startswith(("1 lost", "2 lost"))), (
                seed
            )
        tally["database and copy" if both else "either", outcome.lstrip("0123456789 ")] += 1
        shutil.rmtree(data)
    print("", *(f"{n:6} {hit}: {outcome}" for (hit, outcome), n in sorted(tally.items())), sep="\n")


def reopened(data):
    """Whatever happened, only true facts come back, and the store is sound from then on."""
    true = facts(SAVES)
    with suppress(DamagedStore):
        assert all(sitting in true for sitting in stored_games(data))
    with Store(data) as store:
        told = announces(store)
        memory = store.memory  # a repair may have recalled more than the start saw
        store.save(game(9, rounds=0))
        told |= announces(store)
        assert store.saving
    *games, newest = stored_games(data)
    assert newest.number == 9 and all(sitting in true for sitting in games)
    for kind in ("enrolment", "settings", "sitting"):
        assert getattr(memory, kind) in [getattr(each, kind) for each in MEMORIES]
    with Store(data) as again:
        assert not announces(again)
    if memory in MEMORIES and games == games_after(SAVES[: (done := MEMORIES.index(memory))]):
        lost = len(SAVES) - done
        return f"{lost} lost{'' if told else ' unannounced'}" if lost else "whole"
    assert told
    return "gaps"
