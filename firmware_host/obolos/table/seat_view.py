"""A game as one seat sees it."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from obolos.model import evenness
from obolos.model.lessons import Verdict
from obolos.model.seats import Seat
from obolos.model.sitting import BySeat, Sitting
from obolos.model.views import (
    End,
    Half,
    Notice,
    Outcome,
    Pair,
    Reveal,
    ReviewSummary,
    Rounds,
    Row,
    Slot,
    TwoWay,
    UnspentCoins,
)
from obolos.rules import Card, Colour, Round
from obolos.words.messages import game


def two_way(half: Callable[[Seat], Half]) -> TwoWay:
    return TwoWay(half(Seat.NEAR), half(Seat.FAR))


def for_players(sitting: Sitting, half: Callable[[Seat], Half]) -> TwoWay:
    """Charon's half only says that he is there."""
    if not (solo := sitting.solo):
        return two_way(half)
    his = Notice(game.charon_sits(level=solo.level))
    return replace(two_way(lambda seat: his if seat is solo.seat else half(seat)), solo=solo)


def pair(numbers: BySeat, seat: Seat) -> Pair:
    return Pair(numbers[seat], numbers[seat.other])


def row(sitting: Sitting, seat: Seat) -> Row:
    """The row, marked at the card being bid on."""
    you, rounds = sitting.colour(seat), sitting.game.rounds
    slots = tuple(
        Slot(card.value, card.faces is you, rounds[n].taker is you if n < len(rounds) else None)
        for n, card in enumerate(sitting.game.deal)
    )
    current = None if sitting.game.finished else len(rounds)
    return Row(slots, current, from_left=seat is sitting.dealer)


def row_so_far(sitting: Sitting, seat: Seat, cards: Iterable[Card]) -> Row:
    """A row that is being dealt, marked at the next place."""
    slots = tuple(Slot(card.value, card.faces is sitting.colour(seat)) for card in cards)
    return Row(slots, len(slots), from_left=seat is sitting.next_dealer)


def row_in_full(sitting: Sitting, seat: Seat) -> Row:
    """Every card with its facing, taken or not."""
    slots = tuple(slot._replace(you_took=None) for slot in row(sitting, seat).slots)
    return Row(slots, None, from_left=seat is sitting.dealer)


def cards_to_turn(sitting: Sitting) -> str:
    deal = sitting.game.deal
    return ", ".join(str(deal[place].value) for place in evenness.cards_to_turn(deal))


def lopsided(sitting: Sitting, seat: Seat) -> Notice:
    favours_gold = evenness.guessed_margin(sitting.game.deal) < 0
    yours = favours_gold == (sitting.colour(seat) is Colour.GOLD)
    message = game.lopsided(yours=yours, cards=cards_to_turn(sitting))
    return Notice(message, row=row_in_full(sitting, seat))


def reveal(sitting: Sitting, seat: Seat) -> Reveal:
    played, you = sitting.game.rounds[-1], sitting.colour(seat)
    return Reveal(
        card=played.card.value,
        coins=_coins(played, you),
        you_take=played.taker is you,
        tie=played.tie,
        captured=played.captured,
        points=played.points,
        score=pair(sitting.scores, seat),
    )


def hands(sitting: Sitting, seat: Seat) -> UnspentCoins:
    you = sitting.colour(seat)
    return UnspentCoins(sitting.hands[you], sitting.hands[you.other])


def rounds(sitting: Sitting, seat: Seat) -> Rounds:
    you = sitting.colour(seat)
    return Rounds(row(sitting, seat), tuple(_coins(each, you) for each in sitting.game.rounds))


def end(sitting: Sitting, seat: Seat, rating: tuple[int, int] | None = None) -> End:
    played, you, first_leg = sitting.game, sitting.colour(seat), sitting.first_leg
    return End(
        {seat: Outcome.WON, seat.other: Outcome.LOST, None: Outcome.DRAWN}[sitting.winner],
        Pair(played.cards_taken(you), played.cards_taken(you.other)),
        Pair(played.coins_captured(you), played.coins_captured(you.other)),
        pair(sitting.scores, seat),
        pair(sitting.wins, seat),
        None if first_leg is None else pair(first_leg + sitting.scores, seat),
        rating,
        sitting.practice,
    )


def review(sitting: Sitting, seat: Seat, verdict: Verdict) -> ReviewSummary:
    you = sitting.colour(seat)
    chance = verdict.gold_chance if you is Colour.GOLD else 1 - verdict.gold_chance
    return ReviewSummary(you, chance, verdict.points[you], verdict.points[you.other])


def _coins(played: Round, you: Colour) -> Pair:
    return Pair(played.bid(you), played.bid(you.other))
