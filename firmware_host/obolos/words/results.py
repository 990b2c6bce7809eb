"""What every list and review says of a game, besides its scores."""

from __future__ import annotations

from collections.abc import Mapping, Set

from obolos.model.sitting import Bidding, Dealt, Mark
from obolos.rules import Colour
from obolos.words.language import Language, number


def game_title(language: Language, number_: int, dealt: Dealt) -> str:
    if dealt is Dealt.MIRRORED:
        # Translators: the same row as in the game before, with every card turned round.
        return language.gettext("Game {number}, a mirror rematch", number=number_)
    return language.gettext("Game {number}", number=number_)


def notes(
    language: Language, marks: Set[Mark], *, opponent_changed: bool, counts: bool, drawn: bool
) -> list[str]:
    """A few words for each thing that sets a game apart, once it is over."""
    pgettext = language.pgettext
    if Mark.ABANDONED in marks:
        # Translators: beside a game that was given up before its end.
        return [pgettext("game", "abandoned")]
    said = {
        # Translators: beside a game that ended with equal scores.
        pgettext("game", "a draw"): drawn,
        # Translators: beside a finished game that does not count for the standings.
        pgettext("game", "does not count"): not counts,
        # Translators: beside a game that the host took out of the standings.
        pgettext("game", "void"): Mark.VOID in marks,
        # Translators: beside a game in which the tutor gave hints.
        pgettext("game", "with the tutor"): Mark.TUTORED in marks,
        # Translators: beside a game in which a round against Charon was taken back.
        pgettext("game", "a round undone"): Mark.UNDONE in marks,
        # Translators: beside a game in which somebody else took over one hand.
        pgettext("game", "opponent changed"): opponent_changed,
        # Translators: beside a game that was played away from the table, and entered later.
        pgettext("game", "on paper"): Mark.PAPER in marks,
    }
    return [note for note, holds in said.items() if holds]


def pair_totals(bidding: Bidding) -> dict[Colour, int] | None:
    """In a mirror rematch, each colour's score over both legs."""
    both = bidding.both_legs
    return None if both is None else {colour: both[bidding.seat(colour)] for colour in Colour}


def pair_result(
    language: Language,
    totals: Mapping[Colour, int],
    names: Mapping[Colour, str],
    reader: Colour | None = None,
) -> str:
    """Who won a game and its mirror rematch, whose scores add up to `totals`."""
    winner, loser = sorted(Colour, key=totals.__getitem__)
    if reader or totals[winner] == totals[loser]:
        you = reader or winner
        return your_pair(language, totals[you], totals[you.other])
    low, high = number(totals[winner]), number(totals[loser])
    # Translators: "the pair" is a game and its mirror rematch. {name} is a person, or a colour.
    return language.gettext(
        "{name} wins the pair, {low} to {high}.", name=names[winner], low=low, high=high
    )


def your_pair(language: Language, yours: int, theirs: int) -> str:
    _ = language.gettext
    low, high = map(number, sorted((yours, theirs)))
    if yours == theirs:
        # Translators: "the pair" is a game and its mirror rematch, whose scores are added up.
        return _("The pair is drawn, {low} to {high}.", low=low, high=high)
    if yours < theirs:
        # Translators: "the pair" is a game and its mirror rematch. The winner has the lower score.
        return _("You win the pair, {low} to {high}.", low=low, high=high)
    # Translators: "the pair" is a game and its mirror rematch. The loser has the higher score.
    return _("You lose the pair, {high} to {low}.", low=low, high=high)
