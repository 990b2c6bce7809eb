"""There is one Charon, the table's own, and the stored game says who the opponent is."""

from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

import pytest

from obolos.browser.opponents import losses
from obolos.model.match import Match
from obolos.model.seats import SEATS, BySeat, Seat
from obolos.model.settings import Settings
from obolos.model.sitting import Level, Played, Sitting, Solo
from obolos.rules import Deal, Game
from obolos.words.page import Loss
from tests.support.running import BIDS, DEAL, GOLD, emulating, fetch, store_game
from tests.support.waiting import until

CHARON = Solo(Seat.FAR, Level.SIMPLE)


@pytest.mark.parametrize("opponent", ["simple", "person"])
def test_a_restart_with_no_flag_keeps_the_opponent(data, opponent):
    def plays(table, bids):
        return table.both_bid(*bids) if opponent == "person" else table.near.plays(bids[0])

    with emulating(data, "--deal", DEAL) as table:
        table.near.act("opponent", name=opponent)
        for bids in BIDS[:4]:
            plays(table, bids)
    with emulating(data) as table:
        assert table.near.scene()["opponent"] == opponent
        assert (table.far.scene()["showing"] == "table") == (opponent == "person")
        plays(table, BIDS[4])
        (game,) = table.history()
        assert game.get("charon", {}).get("level", "person") == opponent
        assert opponent != "person" or table.bids() == BIDS[:5]


@pytest.mark.parametrize(("flag", "level"), [(None, "medium"), ("easy", "easy")])
def test_a_first_boot_ends_against_charon(emulate, flag, level):
    table = emulate(flag, "--blank")
    assert table.near.scene()["opponent"] == level
    table.near.act("enrol")
    until(lambda: table.far.scene()["showing"] == "charons-seat", "Charon's sitting down")
    table.near.plays(4)
    assert table.history()[0]["charon"]["level"] == level


def test_the_same_flag_again_changes_nothing(emulate, data):
    store_game(data, 4, solo=CHARON, match=Match(BySeat(1, 2)))
    sides = emulate("simple").near.scene()["table"]
    assert (sides["you"]["wins"], sides["them"]["wins"]) == (1, 2)


@pytest.mark.parametrize("charon", SEATS)
def test_charons_coin_goes_from_his_hand_to_his_pocket_and_on(emulate, data, charon):
    store_game(data, 0, solo=Solo(charon, Level.SIMPLE))
    table = emulate(None)
    you = getattr(table, charon.other)
    you.act("by-hand", on=True)  # so that nothing is cleared up before it has been seen

    def once_he_has_bid():
        return until(lambda: (them := you.scene()["table"]["them"])["pocket"]["shut"] and them)

    them = once_he_has_bid()
    assert (len(them["hand"]), them["note"]) == (12, "Charon has chosen a coin.")
    assert [piece.get("value") for piece in them["pocket"]["pieces"]] == [None]

    you.bids(6)
    you.act("shut")
    until(you.rounds)
    his = table.history()[0]["rounds"][0][them["colour"]]
    shown = you.scene()["table"]
    (coin,) = shown["them"]["pocket"]["pieces"]
    assert (coin["value"], coin["kind"]) == (his, them["colour"])
    assert not shown["them"]["pocket"]["shut"]
    assert (shown["row"]["cards"][0]["coin"], shown["you"]["captured"]) == (None, [])

    you.act("empty")
    assert len(once_he_has_bid()["hand"]) == 11
    shown = you.scene()["table"]
    card = shown["row"]["cards"][0]
    assert [coin] == ([card["coin"]] if card["taker"] == "them" else shown["you"]["captured"])


def test_an_undo_gives_both_their_coins_back(emulate):
    table = emulate("easy")
    table.near.plays(4)
    table.near.selects("Undo last round")
    table.near.agrees()
    until(lambda: len(table.near.hand()) == 13)
    them = table.near.scene()["table"]["them"]
    assert len(them["hand"]) + len(them["pocket"]["pieces"]) == 13
    assert (them["captured"], table.bids()) == ([], ())


def test_a_bid_is_sealed_by_button_when_there_are_no_lids(emulate, data):
    store_game(data, 0, Settings(lids=False))
    table = emulate()
    table.near.plays(4)
    table.near.plays(2)
    assert [gold for gold, _ in table.bids()] == [4, 2]
    sides = table.near.scene()["table"]
    assert not sides["you"]["pocket"]["shut"]
    assert not sides["them"]["pocket"]["shut"]


def test_a_person_takes_over_charons_hand_in_mid_game(emulate, data):
    store_game(data, 11, solo=CHARON)
    table = emulate(None)
    table.far.act("opponent", name="person")
    assert [coin["value"] for coin in table.far.hand()] == [4, 10]
    for bids in BIDS[11:]:
        table.both_bid(*bids)
    sides = table.near.scene()["table"]
    assert (table.bids(), sides["you"]["wins"], sides["them"]["wins"]) == (BIDS, 0, 0)


def test_a_seed_repeats_the_deal_and_charons_bids(tmp_path):
    def bids(folder):
        with emulating(tmp_path / folder, "--seed", "1", "--opponent", "simple") as table:
            for coin in GOLD[:3]:
                table.near.plays(coin)
            (game,) = table.history()
            return game["deal"], game["rounds"]

    assert bids("one") == bids("two")


def descendants(pid):
    found = []
    for task in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):  # the thread has ended
            for child in task.read_text().split():
                found += [child, *descendants(child)]
    return found


def test_one_solver_process_serves_solo_play_two_people_and_the_review(emulate, data):
    store_game(data, 10, solo=Solo(Seat.FAR, Level.PERFECT))
    table = emulate(None)

    def evening():
        table.near.plays(10)
        table.near.act("opponent", name="person")
        for _ in range(2):
            table.both_bid(10, table.far.hand()[0]["value"])
        with fetch(table.url + "review") as reply:
            assert b"<svg" in reply.read()

    counts = set()
    with ThreadPoolExecutor() as pool:
        playing = pool.submit(evening)
        until(lambda: counts.add(len(descendants(table.process.pid))) or playing.done(), within=250)
    playing.result()
    assert max(counts) == 1


def sitting_after(rounds, **fields):
    return Sitting(1, Game(Deal.parse(DEAL), BIDS[:rounds]), (Played(),) * rounds, **fields)


@pytest.mark.parametrize(
    ("sitting", "opponent", "lost"),
    [
        (sitting_after(0, solo=CHARON), "easy", []),
        (sitting_after(0, solo=CHARON), "person", []),
        (sitting_after(5, solo=CHARON), "simple", []),
        (sitting_after(0), "easy", [Loss.SEAT]),
        (sitting_after(5), "easy", [Loss.SEAT, Loss.GAME]),
        (sitting_after(5, solo=CHARON), "person", [Loss.GAME]),
        (sitting_after(5, solo=CHARON).against(replace(CHARON, level=Level.EASY)), "simple", []),
        (sitting_after(13, solo=CHARON), "easy", [Loss.TALLY]),
        (sitting_after(0, solo=CHARON, match=Match(BySeat(0, 1))), "easy", [Loss.TALLY]),
        (
            sitting_after(0, solo=CHARON, match=Match(first_leg=BySeat(3, 3))),
            "easy",
            [Loss.FIRST_LEG],
        ),
    ],
)
def test_what_a_change_of_opponent_would_cost(sitting, opponent, lost):
    assert losses(opponent, sitting, Seat.NEAR) == lost
