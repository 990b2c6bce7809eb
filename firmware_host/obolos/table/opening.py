"""What takes turns with the first card, until the first result. It never holds up a bid."""

from dataclasses import replace

from obolos.model.evenness import guessed_margin
from obolos.model.messages import Message
from obolos.model.seats import Seat
from obolos.model.sitting import Dealt, Sitting
from obolos.model.views import Bid
from obolos.rules import Colour
from obolos.table.state import TableState
from obolos.words.messages import dealing, game, players


def with_opening(bid: Bid, state: TableState, seat: Seat) -> Bid:
    """The first seal ends the tips, and declines the offer to even the row."""
    sitting = state.in_play
    if not isinstance(sitting, Sitting) or sitting.begun:
        return bid
    bidding = any(map(state.sealed, sitting.players))
    news = None
    if sitting.to_turn:
        news = dealing.turn_now(cards=", ".join(map(str, sitting.to_turn)))
    elif sitting.lopsided and not bidding:
        favours_gold = guessed_margin(sitting.game.deal) < 0
        news = dealing.lopsided(yours=favours_gold == (sitting.colour(seat) is Colour.GOLD))
    tips = () if bidding or news else _tips(state, sitting, seat)
    return replace(bid, news=news, names=_names(state, sitting, seat), tips=tips)


def _tips(state: TableState, sitting: Sitting, seat: Seat) -> tuple[Message, ...]:
    own = sitting.real_cards and sitting.dealt is not Dealt.MIRRORED
    return (
        dealing.match_the_row(),
        *([] if own else [dealing.own_row(tagged=bool(state.memory.enrolment.cards))]),
        game.how_to_bid(lid=state.pocket(seat).has_lid, timed=state.fittings.timed),
        game.the_aim(),
    )


def _names(state: TableState, sitting: Sitting, seat: Seat) -> Message | None:
    roster = state.memory.roster
    seated = (roster.by_id.get(sitting.player_ids[each]) for each in (seat, seat.other))
    yours, theirs = (state.name_of(player) if player else "" for player in seated)
    if sitting.solo:
        return players.sits_alone(name=yours) if yours else None
    return players.who_sits(name=yours, other_name=theirs) if yours or theirs else None
