"""The emulator's own scoreboard."""

from pathlib import Path
from urllib.error import URLError

import pytest

from obolos.model.settings import Settings
from tests.support.club import Scoreboard
from tests.support.running import SHARE, store_game
from tests.support.waiting import until


def test_it_is_printed_linked_and_live_and_uses_the_tables_solver(data, emulate):
    store_game(data, 12)
    table = emulate("person", deal=None)
    board = Scoreboard(table.scoreboard)
    assert table.process.stdout.readline() == f"Its scoreboard is at {board.url}\n"
    assert board.url.startswith("http://127.0.0.1:")
    before = board.api("game")
    table.near.bids(10)
    table.far.reads("They have sealed")
    assert board.api("game") == before
    table.far.bids(10)
    until(lambda: board.api("game")["result"], "the last round")
    assert board.status("games/1") in (200, 202)
    threads = Path(f"/proc/{table.process.pid}/task")
    assert len("".join(it.read_text() for it in threads.glob("*/children")).split()) == 1


def test_a_shared_tables_waits_for_the_menu(emulate):
    table = emulate(None, *SHARE)
    assert table.near.scene()["scoreboard"] is None
    table.near.selects("The table", "Scoreboard", "Scoreboard: off")
    board = Scoreboard(table.scoreboard)
    assert board.api("game")["number"] == 1
    assert f"The scoreboard is on, at {board.url} " in table.process.stdout.readline()
    table.near.reads(str(board.port))
    table.near.act("tap")
    until(lambda: str(board.port) not in str(table.near.scene()["caption"]))
    table.near.selects("The table", "Scoreboard", "Scoreboard: on")
    until(lambda: table.near.scene()["scoreboard"] is None, "the scoreboard to stop")
    with pytest.raises(URLError):
        board.status()


def test_a_shared_table_says_that_its_scoreboard_was_left_on(data, emulate):
    store_game(data, 1, Settings(scoreboard=True))
    table = emulate(None, *SHARE, deal=None)
    assert f"The scoreboard is on, at {table.scoreboard} " in table.process.stdout.readline()
