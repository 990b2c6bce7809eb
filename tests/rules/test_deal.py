from random import Random

import pytest

from obolos.rules import Colour, Deal, IllegalDeal

ROW = "10S 14G 2G 13S 7G 5G 8G 9S 12S 6S 3S 11G 4S"


@pytest.mark.parametrize(
    "typed",
    [
        ROW,
        ROW.lower(),
        ROW.replace(" ", ","),
        ROW.replace(" ", "; ") + "\r\n",
        f"“{ROW}”",
        ROW.replace("S", " silver,").replace("G", " Gold,"),
    ],
)
def test_a_deal_as_people_type_it(typed):
    assert str(Deal.parse(typed)) == ROW


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        (ROW.replace("4S", "10G"), "card 10 comes 2 times and it lacks 4"),
        (ROW.removesuffix(" 4S"), "it lacks 4"),
        (ROW.replace("14G", "15G"), "no card 15"),
        (ROW.replace("14G", "14X"), "'14x' is not a card"),
    ],
)
def test_a_bad_deal_names_the_cause(typed, cause):
    with pytest.raises(IllegalDeal, match=cause):
        Deal.parse(typed)


def test_a_shuffle_splits_the_facings_six_to_seven_either_way():
    deals = [Deal.shuffled(Random(seed)) for seed in range(50)]
    assert {sum(card.faces is Colour.GOLD for card in deal) for deal in deals} == {6, 7}
    assert len(set(deals)) == 50


def test_corrections():
    deal = Deal.parse(ROW)
    assert str(deal.swapped(0, 2)).startswith("2G 14G 10S 13S")
    assert str(deal.turned(1)).startswith("10S 14S 2G")
    assert str(deal.mirrored()).startswith("10G 14S 2S")
