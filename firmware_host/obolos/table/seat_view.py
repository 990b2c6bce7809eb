"""A game as one seat sees it."""

from collections.abc import Callable, Iterable
from dataclasses import replace

from obolos.model.lessons import Verdict
from obolos.model.seats import BySeat, Seat
from obolos.model.sitting import Bidding, Practice, Sitting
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


def for_players(bidding: Bidding, half: Callable[[Seat], Half]) -> TwoWay:
    """Charon's half only says that he is there."""
    if not (solo := bidding.solo):
        return two_way(half)
    his = Notice(game.charon_sits(level=solo.level))
    return replace(two_way(lambda seat: his if seat is solo.seat else half(seat)), solo=solo)


def pair(numbers: BySeat, seat: Seat) -> Pair:
    return Pair(numbers[seat], numbers[seat.other])


def row(bidding: Bidding, seat: Seat) -> Row:
    """The row, marked at the card being bid on."""
    you, rounds = bidding.colour(seat), bidding.game.rounds
    slots = tuple(
        Slot(card.value, card.faces is you, rounds[n].taker is you if n < len(rounds) else None)
        for n, card in enumerate(bidding.game.deal)
    )
    current = None if bidding.game.finished else len(rounds)
    return Row(slots, current, from_left=seat is bidding.dealer)


def row_so_far(sitting: Sitting, seat: Seat, cards: Iterable[Card], dealer: Seat) -> Row:
    """A row that is being dealt, marked at the next place."""
    slots = tuple(Slot(card.value, card.faces is sitting.colour(seat)) for card in cards)
    return Row(slots, len(slots), from_left=seat is dealer)


def row_in_full(bidding: Bidding, seat: Seat) -> Row:
    """Every card with its facing, taken or not."""
    slots = tuple(slot._replace(you_took=None) for slot in row(bidding, seat).slots)
    return Row(slots, None, from_left=seat is bidding.dealer)


def reveal(bidding: Bidding, seat: Seat) -> Reveal:
    played, you = bidding.game.rounds[-1], bidding.colour(seat)
    return Reveal(
        card=played.card.value,
        coins=_coins(played, you),
        you_take=played.taker is you,
        tie=played.tie,
        captured=played.captured,
        points=played.points,
        score=pair(bidding.scores, seat),
    )


def hands(bidding: Bidding, seat: Seat) -> UnspentCoins:
    you = bidding.colour(seat)
    return UnspentCoins(bidding.hands[you], bidding.hands[you.other])


def rounds(bidding: Bidding, seat: Seat) -> Rounds:
    you = bidding.colour(seat)
    return Rounds(row(bidding, seat), tuple(_coins(each, you) for each in bidding.game.rounds))


def end(bidding: Bidding, seat: Seat, rating: tuple[int, int] | None = None) -> End:
    played, you, both_legs = bidding.game, bidding.colour(seat), bidding.both_legs
    return End(
        {seat: Outcome.WON, seat.other: Outcome.LOST, None: Outcome.DRAWN}[bidding.winner],
        Pair(played.cards_taken(you), played.cards_taken(you.other)),
        Pair(played.coins_captured(you), played.coins_captured(you.other)),
        pair(bidding.scores, seat),
        pair(bidding.wins, seat),
        None if both_legs is None else pair(both_legs, seat),
        rating,
        isinstance(bidding, Practice),
    )


def review(bidding: Bidding, seat: Seat, verdict: Verdict) -> ReviewSummary:
    you = bidding.colour(seat)
    chance = verdict.gold_chance if you is Colour.GOLD else 1 - verdict.gold_chance
    return ReviewSummary(you, chance, verdict.points[you], verdict.points[you.other])


def _coins(played: Round, you: Colour) -> Pair:
    return Pair(played.bid(you), played.bid(you.other))
