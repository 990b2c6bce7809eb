"""The table looks after itself, with two buttons."""

from obolos.model.tags import Enrolment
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
from tests.support.evening import ABOUT, Evening
from tests.words.declared import every


def read_through(player):
    text = []
    while isinstance(player.sees, Page):
        text += sentences(ENGLISH, player.sees.text)
        player.taps()
    return " ".join(" ".join(text).split())


def test_switching_off_is_confirmed_and_says_when_to_pull_the_plug(evening, me, them):
    me.chooses("Switch off")
    me.holds()
    assert not evening.asked(Upkeep)
    me.chooses("Switch off")
    me.taps()
    assert evening.asked(Upkeep) == [Upkeep.SWITCH_OFF]
    assert me.reads == "BACKING UP / Keep the power on"
    evening.send(SwitchingOff(Written.CARD, computer=True))
    them.taps()
    assert them.reads.endswith("Pull the plug 15 seconds after the screen goes dark")


def test_about_is_asked_afresh_each_time(evening, me):
    me.chooses("The table", "About")
    evening.send(ABOUT)
    assert read_through(me) == (
        "ABOUT Version 0.2.0+3fa9c1d2 Pi 4 Model B Rev 1.5 41 games stored 12345 MB free 192.0.2.13"
    )
    me.chooses("The table", "About")
    assert me.reads.startswith("ONE MOMENT")
    evening.send(About("0.2.0", "", 1, None, None))
    assert read_through(me).endswith("1 game stored ? MB free No network")


def test_a_check_shows_every_word_of_each_cause_and_remedy(evening, me):
    remedy = "Check its wires, then " * 12 + "the I²C bus’s speed."
    me.chooses("The table", "Check the table")
    evening.send(Checked((Ailment("No PN532 answers", remedy),), Written.CARD))
    text = read_through(me)
    assert text.startswith("CHECK DONE 1 thing to mend follows. A report is on the SD card")
    assert text.endswith("I2C bus's speed.") and "FAULT 1 No PN532 answers" in text
    assert text.replace("REMEDY 1 ", "").count("Check its wires, then") == 12


def test_a_backup_is_offered_only_between_games(evening, me):
    me.chooses("The table", "Back up")
    evening.send(BackedUp(Written.NOWHERE))
    assert me.reads.startswith("NO BACKUP WAS MADE")
    me.taps()
    evening.play(1)
    me.chooses("The table")
    assert "Back up" not in me.offers


def test_the_scoreboard_is_off_until_it_is_turned_on_and_then_shows_its_address(evening, me):
    assert not evening.stored.settings.scoreboard
    me.chooses("The table", "Scoreboard: off")
    assert evening.stored.settings.scoreboard
    evening.send(About("0.2.0", "", 1, None, None))
    assert me.reads.startswith("NO NETWORK")
    evening.wait(2100)
    assert evening.asked(Upkeep) == [Upkeep.ABOUT] * 2
    evening.send(ABOUT)
    assert me.sees == Link(me.seat, ABOUT.scoreboard)
    me.taps()
    assert isinstance(me.sees, Bid)


def test_a_table_with_no_coins_yet_can_be_checked_and_switched_off():
    evening = Evening(Enrolment())
    for _ in range(7):
        evening.gold.holds()
    evening.gold.holds()
    evening.silver.taps()
    assert {"Check the wiring", "The table", "Switch off"} <= set(evening.gold.offers)
    evening.gold.chooses("Switch off")
    evening.gold.taps()
    assert evening.asked(Upkeep) == [Upkeep.SWITCH_OFF]


def test_an_update_that_was_rolled_back_is_announced(evening, me):
    evening.send(WentBack())
    evening.wait(30_000)
    assert me.reads == "THE UPDATE FAILED / The old version is back"


def test_a_restore_that_failed_is_announced(evening, me):
    evening.send(RestoreFailed())
    assert me.reads.startswith("NOTHING WAS RESTORED")


def test_weak_power_is_announced_and_a_sealed_bid_stands(evening):
    evening.gold.bids(7)
    evening.send(PowerDipped())
    assert evening.silver.reads == "THE POWER IS WEAK / Use a stronger supply"
    evening.silver.bids(3)
    evening.wait(1000)
    assert len(evening.game.rounds) == 1


def test_a_dead_reader_points_to_open_bids(evening, me):
    me.reader_works = False
    evening.wait(1000)
    assert sentences(ENGLISH, me.sees.hint) == ("Or hold: enter bids openly",)


def test_no_screen_asks_for_a_keyboard():
    assert "doctor" not in repr([message.lines() for message in every()])
