import pytest

from obolos.model.effects import HurryCharon, Ponder
from obolos.model.events import CharonBid
from obolos.model.seats import BySeat, Seat
from obolos.model.sitting import Level, Solo
from obolos.model.views import End
from obolos.rules import Colour
from obolos.table.actions import games
from tests.support.usual import GOLD_BIDS, SILVER_BIDS, reads, sit_down, uid


@pytest.fixture
def table():
    table = sit_down()
    table.gold.chooses("Charon: perfect")
    return table


@pytest.mark.parametrize("seat", ["gold", "silver"])
def test_a_whole_game_in_either_seat_with_the_other_reader_unplugged(seat):
    table = sit_down()
    player = getattr(table, seat)
    (empty_seat,) = set(table.players) - {player}
    table.faults.set("unplugged", True, empty_seat.seat)
    player.chooses("Charon: medium")
    for mine, his in zip(GOLD_BIDS, SILVER_BIDS, strict=True):
        table.charon_bids(his)
        player.bids(mine)
        table.wait(0.45)
        assert player.sees.coins == (mine, his)
    player.clears()
    assert isinstance(player.sees, End)
    assert {(ask.colour, ask.level) for ask in table.asks} == {(empty_seat.colour, Level.MEDIUM)}
    player.taps()
    assert table.sitting.number == 2 and table.sitting.solo


def test_he_is_hurried_in_time_to_bid_within_two_seconds(table, gold):
    table.wait(5)
    table.stage.withheld = (HurryCharon,)
    gold.seals(4)
    table.wait(1.3)
    assert HurryCharon(table.asks[-1].ticket) not in table.requests
    table.wait(0.3)
    assert table.requests.count(HurryCharon(table.asks[-1].ticket)) == 1
    table.post(CharonBid(table.asks[-1].ticket, 7, exact=False))
    assert not table.sitting.played[0].exact


def test_after_an_undo_he_draws_afresh(table, gold):
    seen = table.asks[-1]
    table.charon_bids(7)
    gold.bids(4)
    table.wait(0.45)
    table.undo()
    gold.clears()
    assert table.asks[-1].game == seen.game and table.asks[-1].ticket != seen.ticket
    table.post(CharonBid(seen.ticket, 7, True))
    gold.seals(8)
    table.wait(1)
    assert table.rounds_played == 0
    table.charon_bids(9)
    assert table.game.bids == ((8, 9),)


def test_a_new_opponent_starts_a_new_tally_and_a_shared_game_counts_for_neither():
    table = sit_down()
    table.start_from(13)
    table.gold.taps()
    table.play(2)
    assert table.sitting.wins == BySeat(1, 0)
    charon = Solo(Seat.FAR, Level.SIMPLE)
    table.ask(games.NewMatch(charon.level), charon.seat.other)
    assert (table.sitting.wins, table.rounds_played) == (BySeat(), 2)
    for mine, his in zip(GOLD_BIDS[2:], SILVER_BIDS[2:], strict=True):
        table.charon_bids(his)
        table.gold.bids(mine)
        table.wait(0.45)
    assert table.sitting.opponents == (None,) * 2 + (charon,) * 11
    assert table.sitting.winner and table.sitting.wins == BySeat()


def test_a_change_of_opponent_that_is_undone_leaves_no_mark(table):
    table.ask(games.NewMatch())
    table.play(1)
    table.ask(games.NewMatch(Level.EASY))
    assert table.sitting.opponent_changed
    table.undo()
    assert not table.sitting.opponent_changed


def test_swapping_the_colours_takes_both_pockets_here_too(table, gold, silver):
    gold.puts_in(uid("silver", 4))
    assert reads(gold) == "NOT YOUR COLOUR / Bid a gold coin"
    silver.shows(uid("gold", 2))
    assert table.asks[-1].colour is Colour.GOLD
    table.charon_bids(7)
    table.wait(0.5)
    assert table.game.bids == ((7, 4),)


def test_an_open_bid_meets_the_bid_that_he_drew_before(table, gold):
    table.charon_bids(7)
    gold.chooses("Enter bids openly")
    gold.holds()
    assert table.game.bids == ((2, 7),)


def test_the_solver_is_started_once_the_game_is_under_way():
    table = sit_down()
    table.bid(4, 7)
    assert not table.requests
    table.wait(10)
    assert table.requests == [Ponder(table.game)]
