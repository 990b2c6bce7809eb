"""The offered harness, as its users meet it."""

import subprocess
import sys
from datetime import UTC, datetime, timedelta

import pytest

from obolos.rules import Colour, IllegalDeal
from obolos.screens import Misfit, Projector
from obolos.store.history import stored_games
from obolos.store.journal import AlreadyRunning, Store
from obolos.testing import NeedsWires, StepFailed, open_table

DEAL = "10S 14G 2G 13S 7G 5G 8G 9S 12S 6S 3S 11G 4S"
DAY = 24 * 3600


@pytest.fixture
def table():
    with open_table(DEAL) as table:
        yield table


@pytest.fixture(params=[False, True], ids=["virtual", "wires"])
def either(request):
    with open_table(DEAL, wires=request.param) as table:
        yield table


def bid(table, gold, silver):
    table.gold.bids(gold)
    table.silver.bids(silver)


def test_a_round_a_fault_a_cut_and_an_undo(either):
    table, gold, silver = either, either.gold, either.silver
    row = table.picture()
    bid(table, 4, 7)
    assert table.game.rounds[0].taker is Colour.SILVER
    assert "They take the 10." in gold.text and "You take the 10." in silver.text
    assert row != table.picture() == Projector().image(table.stage.view)

    table.faults.set("unplugged", True, silver.seat)
    with pytest.raises(StepFailed, match=r"(?s)did not seal.*Gold sees.*Silver sees"):
        silver.bids(2)
    table.faults.clear()
    table.restart()
    bid(table, 3, 2)
    gold.chooses("Undo last round")
    assert table.game.bids == ((4, 7), (3, 2))
    silver.agrees()
    assert table.game.bids == ((4, 7),)


def test_a_token_charon_and_a_night(either):
    table, gold = either, either.gold
    table.date = evening = datetime(2027, 3, 1, 20, tzinfo=UTC)
    gold.chooses("New player")
    gold.shows(table.token("Circe"))
    assert "Circe" in gold.text
    gold.holds()
    gold.chooses("Charon: hard")
    table.charon_bids(9)
    table.wait(DAY)
    assert gold.text == "" and table.picture().getbbox() is None
    gold.bids(4)
    assert table.game.bids == ((4, 9),)
    assert abs(table.date - evening - timedelta(days=1)) < timedelta(minutes=5)
    (stored,) = stored_games(table.data)
    assert abs(stored.date - table.date.timestamp()) < 60


def test_a_cut_closes_nothing_in_good_order(table):
    bid(table, 4, 7)
    before = {file.name: file.read_bytes() for file in table.data.glob("obolos.*[bl]")}
    table.cut_power()
    assert before["obolos.db-wal"]
    assert {file.name: file.read_bytes() for file in table.data.glob("obolos.*[bl]")} == before
    assert table.picture().getbbox() is None
    with pytest.raises(StepFailed, match="The table is off"):
        table.gold.bids(2)
    table.restart()
    bid(table, 2, 3)
    assert table.game.bids == ((4, 7), (2, 3))


@pytest.mark.parametrize("cut", [False, True])
def test_what_is_played_on_a_full_disk_is_saved_later_or_lost_in_a_cut(table, cut):
    table.disk_full = True
    bid(table, 4, 7)
    assert "disk is full" in table.gold.text and not table.game.bids
    if cut:
        table.restart()
    table.disk_full = False
    assert table.game.bids == (() if cut else ((4, 7),))


def test_a_command_reaches_the_running_table(table):
    ran = table.run("players", "import", "-", input="name\nCirce\n")
    assert ran.returncode == 0, ran.stderr
    table.gold.chooses("Sit down", "Circe")
    assert "Circe" in table.gold.text


def test_the_search_for_an_item_changes_nothing_and_starts_from_any_menu(table):
    gold, memory = table.gold, table.stage.memory
    with pytest.raises(StepFailed, match="no item 'Swim'"):
        gold.chooses("Swim")
    gold.chooses("Turn a card")
    gold.chooses("Identify a tag")
    gold.shows(table.card(9))
    assert "9" in gold.text and table.stage.memory == memory


def test_a_label_that_is_in_several_menus_is_refused_with_the_ways(table):
    with pytest.raises(StepFailed, match=r"Turn a card → Card 7.*Swap two cards → Card 7"):
        table.gold.chooses("Card 7")


def test_a_seat_is_read_and_worked_in_its_own_language(table):
    table.silver.chooses("Deutsch")
    assert "Bid for the 10" in table.gold.text and "Bid for" not in table.silver.text
    table.silver.chooses("Einstellungen", "Large print")
    assert table.stage.view.readings[1].large_print


def test_a_question_waits_for_whoever_must_answer_it(table):
    bid(table, 4, 7)
    table.gold.chooses("Undo")
    with pytest.raises(StepFailed, match="no question waits for Gold"):
        table.gold.agrees()
    table.silver.declines()
    with pytest.raises(StepFailed, match="no question waits"):
        table.silver.agrees()
    assert table.game.bids == ((4, 7),)


@pytest.mark.parametrize(
    ("step", "why"),
    [
        (lambda table: table.gold.bids(4), "cannot bid 4, and has 2 3 5"),
        (lambda table: table.gold.coin(11), "no coin worth 11"),
        (lambda table: table.card(1), "no card is worth 1"),
        (lambda table: table.charon_bids(2), "Charon is not playing"),
    ],
)
def test_a_step_that_cannot_be_done_shows_both_halves(table, step, why):
    bid(table, 4, 7)
    halves = r"\n  Gold sees: They take the 10.*\n  Silver sees: You take the 10"
    with pytest.raises(StepFailed, match=f"{why}.*{halves}"):
        step(table)


def test_a_coin_is_unspent_if_there_is_one(table):
    four, ten = table.gold.coin(4), table.gold.coin(10)
    bid(table, 4, 2)
    bid(table, 10, 3)
    assert table.gold.coin(4) == four and table.gold.coin(10) != ten


def test_charon_keeps_to_his_script_and_then_bids_by_himself(table):
    gold = table.gold
    gold.chooses("Charon: perfect")
    table.charon_bids(2, 3)
    with pytest.raises(StepFailed, match="does not have"):
        table.charon_bids(2)
    gold.chooses("New player")
    gold.shows(table.token())
    gold.holds()  # which makes the table ask him afresh
    for coin in (4, 5, 6):
        gold.bids(coin)
    assert table.game.bids[:2] == ((4, 2), (5, 3)) and len(table.game.bids) == 3


def test_the_real_solver_is_waited_for(table):
    for coin in (2, 3, 4, 5, 6, 7, 8, 9, 10):
        bid(table, coin, coin)
    table.cut_power()
    with open_table(data=table.data, solver=True) as again:
        for _ in range(4):
            bid(again, 10, 10)
        again.wait(10)
        assert again.stage.memory.given_away.game == again.game


def test_tagged_cards_and_no_lids():
    with open_table(lids=False) as table:
        table.deal_tagged(DEAL)
        bid(table, 4, 7)
        assert (str(table.game.deal), table.game.bids) == (DEAL, ((4, 7),))


def test_switching_off_stops_the_table_and_frees_its_folder(table):
    with pytest.raises(AlreadyRunning):
        Store(table.data, patience=0)
    table.gold.chooses("Switch off")
    table.gold.agrees()
    table.wait(10)
    assert not table.on and list((table.data / "backups").iterdir())
    Store(table.data).close()


def test_a_fault_of_the_wires_asks_for_them(table):
    with pytest.raises(NeedsWires, match="wires=True"):
        table.faults.set("bad-checksums", True)
    with pytest.raises(ValueError, match="there is no fault 'gremlins'"):
        table.faults.set("gremlins", True)


@pytest.mark.parametrize(
    ("options", "error"), [({"deal": "10S"}, IllegalDeal), ({"language": "xx"}, ValueError)]
)
def test_bad_options_are_refused(options, error):
    with pytest.raises(error), open_table(**options):
        pass


def test_a_strict_table_fails_on_a_letter_that_the_screen_lacks():
    with open_table(strict=True) as table, pytest.raises(Misfit):
        table.gold.chooses("New player")
        table.gold.shows(table.token("𐀀𐀁"))


def test_the_plugin_imports_nothing_of_ours_and_virtual_time_no_emulated_chip():
    code = """
import sys, obolos.pytest_plugin
assert [name for name in sys.modules if name.startswith("obolos.")] == ["obolos.pytest_plugin"]
import obolos.testing
assert "obolos.emulator.hardware.rig" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", code], check=True)
