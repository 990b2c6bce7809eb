"""The index of games makes a reader quick, and whatever becomes of it changes no answer."""

import gzip
import shutil
from dataclasses import replace
from random import Random

import pytest

from obolos.club.brief import in_brief
from obolos.club.game_list import GameList
from obolos.model.effects import Save
from obolos.model.facts import GivenAway, Why
from obolos.rules import COINS
from obolos.store import game_index
from obolos.store.backup import take
from obolos.store.database import Database
from obolos.store.history import Follower, stored_game, stored_games, stored_history
from obolos.store.journal import Store
from obolos.store.restoring import restore_backup
from obolos.testing import open_table
from tests.support.club import club_night, roster
from tests.support.every_kind import STORE_V3
from tests.support.stored import COPY, MAIN, game, games_after, in_the_journal, keep, obolos, spoil

INDEX = "game-index"
NIGHT = club_night(12, rounds=3)


def indexed(data, saves):
    with Store(data, durable=False) as store:
        store.save(saves)
        Follower(data, keeps_index=True).catch_up()
    return data / INDEX


@pytest.fixture
def entries_read(monkeypatch):
    """Counts the positions of a store that reading its games touches."""
    read, between = set(), Database.between

    def noting(database, first, last):
        read.update(range(first, last + 1))
        return between(database, first, last)

    def count(data):
        read.clear()
        stored_history(data)
        return len(read)

    monkeypatch.setattr(Database, "between", noting)
    return count


def test_every_kind_of_game_comes_out_of_its_row_as_it_went_in():
    games = [in_brief(each, position=9) for each in games_after(STORE_V3)]
    games[0] = games[0]._replace(given_away=(0.0, 12.125), first_leg=(-3, 0), date=-(10**18))
    assert list(GameList().including(reversed(games))) == games


def test_an_index_from_any_earlier_moment_gives_what_the_journal_gives(data, monkeypatch):
    monkeypatch.setattr(game_index, "LAG", 1)
    earlier = []
    with Store(data, durable=False) as store:
        for save in STORE_V3:
            store.save([save])
            Follower(data, keeps_index=True).catch_up()
            assert list(stored_history(data).games) == in_the_journal(data)
            earlier.append((data / INDEX).read_bytes())
    expected = in_the_journal(data)
    for old in earlier:
        (data / INDEX).write_bytes(old)
        assert list(stored_history(data).games) == expected
    assert [stored_game(data, each.number) for each in expected] == games_after(STORE_V3)


def test_a_review_is_for_each_game_with_those_bids_before_it_or_after(data):
    first = game(1)[-1].facts[0]
    indexed(data, [Save(Why.ROUND, (first,))])
    keep(data, [Save(Why.GIVEN_AWAY, (GivenAway(first.game, 1.0, 2.0),))])
    assert stored_history(data).games.get(1).given_away == (1, 2)
    indexed(data, []).unlink()
    indexed(data, [])
    keep(data, [Save(Why.ROUND, (replace(first, number=2),))])
    assert [each.given_away for each in stored_history(data).games] == [(1, 2), (1, 2)]


def test_a_deal_that_was_given_up_stays_so_when_the_table_passes_its_number(data):
    indexed(data, [*game(1), *game(2, rounds=0)])
    keep(data, [Save(Why.BACK, game(1)[-1].facts), *game(4, rounds=0)])
    assert (
        stored_history(data).games.numbers
        == [each.number for each in in_the_journal(data)]
        == [1, 4]
    )


def test_a_spoilt_index_is_passed_over_and_then_made_again(data, entries_read):
    file, luck = indexed(data, NIGHT), Random(0)
    good, expected = file.read_bytes(), in_the_journal(data)
    assert entries_read(data) < 10
    places = [*range(24), *luck.sample(range(len(good)), 10)]
    flipped = (good[:at] + bytes([good[at] ^ 1 << at % 8]) + good[at + 1 :] for at in places)
    for bad in (*flipped, b"", good[:-1], good[:30], bytes(len(good)), b"\xff" * 99):
        file.write_bytes(bad)
        assert list(stored_history(data).games) == expected
        assert file.read_bytes() == bad, "a reader writes nothing"
    assert indexed(data, []).read_bytes() == good


def test_the_index_of_another_store_or_another_branch_is_passed_over(data, tmp_path):
    keep(data, NIGHT[:2])
    shutil.copytree(data, branch := tmp_path / "branch")
    same_end = Save(Why.PLAYERS, (roster(),))
    keep(data, [*game(1), same_end])
    for other, start in (branch, []), (tmp_path / "other", NIGHT[:2]):
        shutil.copy(indexed(other, [*start, *game(1, evening=5), same_end]), data)
        assert [each.evening for each in stored_history(data).games] == [0]


def test_what_a_repair_lost_is_not_in_an_index_from_before_it(data, caplog):
    old = indexed(data, NIGHT).read_bytes()
    for name in MAIN, COPY:
        spoil(data / name, stored_history(data).games.get(2).position)
    with Store(data, durable=False) as store:
        store.tend()
    (data / INDEX).write_bytes(old)
    assert stored_history(data).games.get(2).rounds == 12
    (data / INDEX).unlink()
    indexed(data, [])
    caplog.clear()
    assert list(stored_history(data).games) == in_the_journal(data)
    assert "Game 2 may lack its last moves" in caplog.text


def test_damage_is_told_by_whatever_meets_it(data, caplog):
    indexed(data, NIGHT)
    games = stored_games(data)
    spoil(data / MAIN, stored_history(data).games.get(2).position)
    for command, meets in ("players", False), ("export 2", True), ("history", True):
        caplog.clear()
        assert obolos(*command.split(), "--data", data).exit_code == 0
        assert ("is damaged" in caplog.text) == meets
    assert stored_history(data).sittings([1, 2]) == games[:2]


def test_the_whole_history_meets_damage_in_a_round_that_it_does_not_need(data, caplog):
    indexed(data, NIGHT)
    spoil(data / MAIN, stored_history(data).games.get(2).position - 3)
    obolos("history", "--csv", "--data", data)
    assert "is damaged" in caplog.text


def test_a_restore_and_a_command_keep_it_and_it_names_nobody(data, tmp_path, entries_read):
    keep(tmp_path / "old", NIGHT)
    restore_backup(data, backup := take(tmp_path / "old"))
    assert entries_read(data) < 10
    (data / INDEX).unlink()
    assert take(data) == backup and gzip.decompress(backup.file).isascii()
    Follower(data, keeps_index=True).catch_up()
    assert not (data / INDEX).exists(), "only the folder's writer writes it"
    assert obolos("games", "void", 3, "--data", data).exit_code == 0
    assert entries_read(data) < 10 and not stored_history(data).games.get(3).counts
    kept, player = (data / INDEX).read_bytes(), roster().players[0]
    assert not any(it in kept for it in (player.name.encode(), b"04EF", b"\x04\xef", b"04A1"))


def test_the_table_keeps_it_between_games_and_never_in_one(data, entries_read):
    keep(data, club_night(12, rounds=0)[1:])
    with open_table(data=data) as table:
        table.wait(10)
        assert entries_read(data) < 15
        (data / INDEX).unlink()
        for coin in COINS[:3]:
            table.gold.bids(coin)
            table.silver.bids(coin)
            table.wait(10)
        assert not (data / INDEX).exists()
