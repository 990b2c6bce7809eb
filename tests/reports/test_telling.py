import pytest

from obolos.model.match import Match
from obolos.model.seats import BySeat, Seat
from obolos.model.sitting import Dealt, Mark, Sitting
from obolos.reports.telling import Telling
from obolos.rules import Colour
from obolos.words.language import ENGLISH, number


@pytest.mark.parametrize("winner", Colour)
def test_the_headline_gives_the_winners_score_first(made_up, winner):
    found = made_up(winner)
    low, high = (str(each).replace("-", "−") for each in sorted(map(found.game.score, Colour)))
    assert Telling(found, ENGLISH).headline() == f"{winner.title()} wins, {low} to {high}"


def test_the_headline_of_a_draw(made_up):
    found = made_up("draw")
    assert Telling(found, ENGLISH).headline() == f"A draw, at {found.game.score(Colour.GOLD)} each"


@pytest.mark.parametrize(
    ("chance", "sentence"),
    [
        (0, "The deal is a forced win for Silver."),
        (0.25, "The deal favours Silver, 75.0% to 25.0%."),
        (0.5002, "The deal is even."),
        (0.99999, "The deal favours Gold, 99.9% to 0.1%."),
        (1, "The deal is a forced win for Gold."),
    ],
)
def test_the_deal_in_words(made_up, chance, sentence):
    assert Telling(made_up(deal=chance), ENGLISH).favourite() == sentence


@pytest.mark.parametrize("side", Colour)
def test_a_side_is_spoken_to(made_up, side):
    def told(result, gold_chance=0.5):
        deal = gold_chance if side is Colour.GOLD else 1 - gold_chance
        return Telling(made_up(result, deal), ENGLISH, side, {side: "Iris"}, side.other)

    for result, verb in ((side, "win"), (side.other, "lose")):
        yours, theirs = (number(made_up(result).game.score(each)) for each in (side, side.other))
        assert told(result).headline() == f"You {verb}, {yours} to {theirs}"
    assert told(side).players() == f"Iris ({side.title()}) against Charon ({side.other.title()})"
    assert [told(side, chance).favourite() for chance in (0, 0.25, 0.75, 1)] == [
        "On this deal you could not have beaten perfect play.",
        "The deal gave you a chance of 25.0%.",
        "The deal gave you a chance of 75.0%.",
        "The deal is a forced win for you.",
    ]


def test_a_long_name_gives_both_columns_their_colours(made_up):
    telling = Telling(
        made_up(), ENGLISH, names={Colour.GOLD: "ペネロペイア", Colour.SILVER: "Circe"}
    )
    assert [telling.short_name(colour) for colour in Colour] == ["Gold", "Silver"]
    assert telling.players() == "ペネロペイア (Gold) against Circe (Silver)"
    assert (
        Telling(made_up(), ENGLISH, names={Colour.SILVER: "Gold"}).short_name(Colour.SILVER)
        == "Silver"
    )
    assert Telling(made_up(), ENGLISH, names=dict.fromkeys(Colour)).players() == ""


@pytest.mark.parametrize("side", Colour)
@pytest.mark.parametrize(
    ("chance", "cost"),
    [
        (0.225, "Against perfect play, that costs 22.5% in winning chances."),
        (0.001, "That cost 7.0 points."),
        (0, "That cost 7.0 points."),
    ],
)
def test_a_lesson_in_words(made_up, side, chance, cost):
    found = made_up(slips=[side], cost=chance, points=6.96, odds={3: 0.6, 9: 0.4})
    (lesson,) = found.lessons(side)
    assert Telling(found, ENGLISH, side).lesson(side, lesson) == [
        f"Round 1, card 10: you bid the {lesson.coin}, but the 3 was better.",
        f"The {lesson.coin} risked taking a costly card.",
        cost,
        "Perfect play bids 3\xa0(60%) or 9\xa0(40%).",
    ]


@pytest.mark.parametrize("colour", Colour)
def test_points_that_were_no_mistake_are_in_brackets(made_up, colour):
    telling = Telling(made_up(slips=[colour], points=2.5), ENGLISH)
    assert [telling.points(1, each, str) for each in (colour, colour.other)] == ["2.5", "(2.5)"]


@pytest.mark.parametrize(
    ("odds", "words"),
    [
        ({2: 0.001, 9: 0.999}, "9 (>99%) or 2 (<1%)"),
        ({5: 0.1, 3: 0.6, 9: 0.3}, "3 (60%), 9 (30%) or 5 (10%)"),
    ],
)
def test_odds_in_words(made_up, odds, words):
    assert Telling(made_up(), ENGLISH).coins(odds) == words.replace(" (", "\xa0(")


def test_a_stored_game_says_which_it_is_who_played_and_who_won_the_pair(made_up):
    found, names = made_up("gold"), {Colour.GOLD: "Ariadne", Colour.SILVER: "Circe"}
    gold, silver = map(found.game.score, Colour)

    def told(side=None, **fields):
        stored = Sitting(7, found.game, gold_seat=Seat.FAR, **fields)
        return Telling(found, ENGLISH, side, names, stored=stored)

    assert (told().which_game(), told().pair()) == ("Game 7 · counts", "")
    assert told(Colour.SILVER).players() == "Circe (Silver) against Ariadne (Gold)"
    marks = frozenset((Mark.TUTORED, Mark.PAPER))
    assert told(marks=marks).which_game() == "Game 7 · does not count · with the tutor · on paper"

    def rematch(golds_total, silvers_total, side=None):
        first_leg = BySeat(silvers_total - silver, golds_total - gold)
        return told(side, dealt=Dealt.MIRRORED, match=Match(first_leg=first_leg))

    assert rematch(45, 17).which_game() == "Game 7, a mirror rematch · counts"
    assert rematch(45, 17).pair() == "Circe wins the pair, 17 to 45."
    assert rematch(45, 17, Colour.GOLD).pair() == "You lose the pair, 45 to 17."
    assert rematch(-2, 17, Colour.GOLD).pair() == "You win the pair, −2 to 17."
    assert rematch(9, 9).pair() == "The pair is drawn, 9 to 9."
