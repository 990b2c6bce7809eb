"""The table looks after itself, with two buttons."""

import pytest

from obolos.model.upkeep import (
    About,
    Ailment,
    BackedUp,
    Checked,
    PowerDipped,
    RestoreFailed,
    SwitchingOff,
    Upkeep,
    WentBack,
    Written,
)
from obolos.model.views import Bid, Link, Page
from obolos.words.language import ENGLISH
from obolos.words.wording import sentences
from tests.support.usual import ABOUT, reads, sit_down
from tests.words.declared import every


@pytest.fixture
def table():
    """The tests give the answers, as another computer than this one would."""
    return sit_down(withheld=(Upkeep,))


def read_through(player):
    text = []
    while isinstance(player.sees, Page):
        text += sentences(ENGLISH, player.sees.text)
        player.taps()
    return " ".join(" ".join(text).split())


def test_switching_off_is_confirmed_and_says_when_to_pull_the_plug(table, me, them):
    me.chooses("Switch off")
    me.holds()
    assert not table.asked(Upkeep)
    me.chooses("Switch off")
    me.agrees()
    assert table.asked(Upkeep) == [Upkeep.SWITCH_OFF]
    assert reads(me) == "BACKING UP / Keep the power on"
    table.post(SwitchingOff(Written.CARD, computer=True))
    them.taps()
    assert reads(them).endswith("Pull the plug 15 seconds after the screen goes dark")


def test_about_is_asked_afresh_each_time(table, me):
    me.chooses("About")
    table.post(ABOUT)
    assert read_through(me) == (
        "ABOUT Version 0.2.0+3fa9c1d2 Pi 4 Model B Rev 1.5 41 games stored 12345 MB free 192.0.2.13"
    )
    me.chooses("About")
    assert reads(me).startswith("ONE MOMENT")
    table.post(About("0.2.0", "", 1, None, None))
    assert read_through(me).endswith("1 game stored ? MB free No network")


def test_a_check_gives_each_cause_and_remedy_and_says_what_it_did_not_try(table, me):
    me.chooses("Check the table")
    table.post(Checked((Ailment.FAR_READER,), Written.CARD))
    text = read_through(me)
    assert text.startswith("CHECK DONE 1 thing to mend follows. A report is on the SD card")
    assert "SILVER'S READER It does not answer" in text and "NOT TRIED Reading a coin" in text


def test_a_backup_is_offered_only_between_games(table, me):
    me.chooses("Back up")
    table.post(BackedUp(Written.NOWHERE))
    assert reads(me).startswith("NO BACKUP WAS MADE")
    me.taps()
    table.play(1)
    me.chooses("The table")
    assert "Back up" not in me.offers


def test_the_scoreboard_is_off_until_it_is_turned_on_and_then_shows_its_address(table, me):
    assert not table.stored.settings.scoreboard
    me.chooses("Scoreboard: off")
    assert table.stored.settings.scoreboard
    table.post(About("0.2.0", "", 1, None, None))
    assert reads(me).startswith("NO NETWORK")
    table.wait(2.1)
    assert table.asked(Upkeep) == [Upkeep.ABOUT] * 2
    table.post(ABOUT)
    assert me.sees == Link(me.seat, ABOUT.scoreboard)
    me.taps()
    assert isinstance(me.sees, Bid)


def test_a_table_with_no_coins_yet_can_be_checked_and_switched_off():
    table = sit_down(enrolled=False, withheld=(Upkeep,))
    for _ in range(7):
        table.gold.holds()
    table.gold.holds()
    table.silver.taps()
    assert {"Check the wiring", "The table", "Switch off"} <= set(table.gold.offers)
    table.gold.chooses("Switch off")
    table.gold.agrees()
    assert table.asked(Upkeep) == [Upkeep.SWITCH_OFF]


def test_an_update_that_was_rolled_back_is_announced(table, me):
    table.post(WentBack())
    table.wait(30)
    assert reads(me) == "THE UPDATE FAILED / The old version is back"


def test_a_restore_that_failed_is_announced(table, me):
    table.post(RestoreFailed())
    assert reads(me).startswith("NOTHING WAS RESTORED")


def test_weak_power_is_announced_and_a_sealed_bid_stands(table):
    table.gold.bids(7)
    table.post(PowerDipped())
    assert reads(table.silver) == "THE POWER IS WEAK / Use a stronger supply"
    table.silver.bids(3)
    table.wait(1)
    assert len(table.game.rounds) == 1


def test_a_dead_reader_points_to_open_bids(table, me):
    table.faults.set("unplugged", True, me.seat)
    table.wait(1)
    assert sentences(ENGLISH, me.sees.hint) == ("Or hold: enter bids openly",)


def test_no_screen_asks_for_a_keyboard():
    assert "doctor" not in repr([message.lines() for message in every()])


def test_the_scoreboards_address_never_blocks_a_bid(table, gold):
    gold.chooses("Scoreboard: off")
    table.post(ABOUT)
    table.bid(4, 7)
    assert table.game.bids == ((4, 7),)
