import json
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from obolos.rules import COINS, Card, Colour, Deal, Game, IllegalBid, Result

GOLD, SILVER = Colour
REFERENCE = json.loads((Path(__file__).parents[1] / "data/games.json").read_text())
DEAL = Deal.parse("10S 14G 2G 13S 7G 5G 8G 9S 12S 6S 3S 11G 4S")

games = st.builds(
    lambda deal, gold, silver: Game(deal, tuple(zip(gold, silver, strict=True))),
    st.randoms(use_true_random=True).map(Deal.shuffled),
    st.permutations(COINS),
    st.permutations(COINS),
)


@pytest.mark.parametrize("case", REFERENCE, ids=lambda case: case["why"])
def test_reference_games(case):
    game = Game(Deal.parse(case["deal"]), zip(case["gold"], case["silver"], strict=True))
    assert "".join(each.taker.letter for each in game.rounds) == case["takers"]
    assert game.to_json()["score"] == case["score"]
    assert game.result == case["result"]


def test_an_unfinished_game_has_a_card_and_no_result():
    game = Game(DEAL).play(4, 7)
    assert game.card == Card(14, GOLD)
    assert game.to_json() == {
        "deal": str(DEAL),
        "rounds": [{"card": 10, "gold": 4, "silver": 7, "taker": "silver"}],
        "score": {"gold": 0, "silver": 6},
        "result": None,
    }
    assert game.undo() == Game(DEAL)


@pytest.mark.parametrize(
    ("bids", "cause"),
    [
        ([(4, 2), (4, 3)], "Gold bids 4 a second time"),
        ([(coin, 10) for coin in range(2, 8)], "Silver bids a sixth 10"),
        ([(11, 2)], "coins run from 2 to 10"),
        ([(coin, coin) for coin in (*COINS, 2)], "over after 13"),
    ],
)
def test_illegal_bids_name_the_cause(bids, cause):
    with pytest.raises(IllegalBid, match=cause):
        Game(DEAL, bids)


@given(games)
def test_the_cards_taken_sum_to_104(game):
    assert game.cards_taken(GOLD) + game.cards_taken(SILVER) == 104
    assert game.hand(GOLD) == game.hand(SILVER) == ()


@given(games)
def test_swapping_colours_mirrors_the_result(game):
    mirror = Game(game.deal.mirrored(), [(silver, gold) for gold, silver in game.bids])
    assert (mirror.score(GOLD), mirror.score(SILVER)) == (game.score(SILVER), game.score(GOLD))
    opposite = {Result.GOLD: Result.SILVER, Result.SILVER: Result.GOLD, Result.DRAW: Result.DRAW}
    assert mirror.result == opposite[game.result]
