import pytest

from obolos.model.effects import HurryCharon, Ponder
from obolos.model.events import CharonBid
from obolos.model.seats import BySeat, Seat
from obolos.model.sitting import Level, Solo
from obolos.model.views import End
from obolos.rules import Colour
from obolos.table.actions import games
from tests.support.evening import GOLD_BIDS, SILVER_BIDS, Evening, uid


@pytest.fixture
def evening():
    evening = Evening()
    evening.gold.chooses("New match", "Charon: perfect")
    return evening


@pytest.mark.parametrize("seat", ["gold", "silver"])
def test_a_whole_game_in_either_seat_with_the_other_reader_unplugged(seat):
    evening = Evening()
    player = getattr(evening, seat)
    (empty_seat,) = set(evening.players) - {player}
    empty_seat.reader_works = False
    player.chooses("New match", "Charon: medium")
    for mine, his in zip(GOLD_BIDS, SILVER_BIDS, strict=True):
        evening.charon_bids(his)
        player.bids(mine)
        evening.wait(450)
        assert player.sees.coins == (mine, his)
    player.empties()
    assert isinstance(player.sees, End)
    assert {(ask.colour, ask.level) for ask in evening.asks} == {(empty_seat.colour, Level.MEDIUM)}
    player.taps()
    assert evening.sitting.number == 2 and evening.sitting.solo


def test_he_is_hurried_in_time_to_bid_within_two_seconds(evening, gold):
    evening.wait(5000)
    gold.bids(4)
    evening.wait(1300)
    assert HurryCharon(evening.asks[-1].ticket) not in evening.requests
    evening.wait(300)
    assert evening.requests.count(HurryCharon(evening.asks[-1].ticket)) == 1
    evening.charon_bids(7, exact=False)
    assert not evening.sitting.played[0].exact


def test_after_an_undo_he_draws_afresh(evening, gold):
    seen = evening.asks[-1]
    evening.charon_bids(7)
    gold.bids(4)
    evening.wait(450)
    evening.undo()
    gold.empties()
    assert evening.asks[-1].game == seen.game and evening.asks[-1].ticket != seen.ticket
    evening.send(CharonBid(seen.ticket, 7, True))
    gold.bids(8)
    evening.wait(1000)
    assert evening.rounds_played == 0
    evening.charon_bids(9)
    assert evening.game.bids == ((8, 9),)


def test_a_new_opponent_starts_a_new_tally_and_a_shared_game_counts_for_neither():
    evening = Evening()
    evening.start_from(13)
    evening.gold.taps()
    evening.play(2)
    assert evening.sitting.wins == BySeat(1, 0)
    charon = Solo(Seat.FAR, Level.SIMPLE)
    evening.ask(games.NewMatch(charon.level), charon.seat.other)
    assert (evening.sitting.wins, evening.rounds_played) == (BySeat(), 2)
    for mine, his in zip(GOLD_BIDS[2:], SILVER_BIDS[2:], strict=True):
        evening.charon_bids(his)
        evening.gold.bids(mine)
        evening.wait(450)
    assert evening.sitting.opponents == (None,) * 2 + (charon,) * 11
    assert evening.sitting.winner and evening.sitting.wins == BySeat()


def test_a_change_of_opponent_that_is_undone_leaves_no_mark(evening):
    evening.ask(games.NewMatch())
    evening.play(1)
    evening.ask(games.NewMatch(Level.EASY))
    assert evening.sitting.opponent_changed
    evening.undo()
    assert not evening.sitting.opponent_changed


def test_swapping_the_colours_takes_both_pockets_here_too(evening, gold, silver):
    gold.puts_in(uid("silver", 4))
    assert gold.reads == "NOT YOUR COLOUR / Bid a gold coin"
    silver.shows(uid("gold", 2))
    assert evening.asks[-1].colour is Colour.GOLD
    evening.charon_bids(7)
    evening.wait(500)
    assert evening.game.bids == ((7, 4),)


def test_an_open_bid_meets_the_bid_that_he_drew_before(evening, gold):
    evening.charon_bids(7)
    gold.chooses("Enter bids openly")
    gold.holds()
    assert evening.game.bids == ((2, 7),)


def test_the_solver_is_started_once_the_game_is_under_way():
    evening = Evening()
    evening.play(1)
    assert not evening.requests
    evening.wait(10_000)
    assert evening.requests == [Ponder(evening.game)]
