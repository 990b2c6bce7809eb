"""The scoreboard's words, which it both shows and speaks."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from unicodedata import bidirectional

from obolos.model.players import Player, Roster
from obolos.model.sitting import Bidding, Level, Sitting
from obolos.rules import ROUNDS, Card, Colour, Game, Result, Round
from obolos.words.language import Language, number
from obolos.words.names import shortened
from obolos.words.page import PageWords
from obolos.words.results import game_title, pair_result

_LONG = 24  # characters of a name


class ScoreboardWords:
    def __init__(self, language: Language) -> None:
        self._language, self._page = language, PageWords(language)

    def labels(self) -> dict[str, str]:
        _, language = self._language.gettext, self._language
        return {
            "scoreboard": _("Scoreboard"),
            # Translators: a link to the game that is being played now.
            "live": language.pgettext("scoreboard", "Live"),
            "standings": _("Standings"),
            # Translators: a link to the list of past games, and its heading.
            "games": language.pgettext("list", "Games"),
            # Translators: a button. While it is on, the page reads each result aloud.
            "speak": _("Speak"),
            # Translators: a button that reads out the last result, the scores and the next card.
            "again": _("Say again"),
            # Translators: a button that reads out the cards to come and the unspent coins.
            "left": _("What is left?"),
            "no_voice": _("This browser could not speak. A screen reader still hears each result."),
            # Translators: "Speak" is the button of that name.
            "stopped": _("This page has stopped speaking. Press Speak to carry on."),
            # Translators: a question before the page speaks. The browser adds OK and Cancel.
            "remote_voice": _(
                "This device has no voice of its own for this language. "
                "An online voice is sent the players' names and bids. Use one?"
            ),
            "offline": _("The table cannot be reached. Trying again…"),
            "waiting": _("The first game will appear here by itself."),
            # Translators: the 13 cards, as they lie in a row on the table.
            "row": _("The row"),
            "lowest_wins": _("The lowest score wins."),
            "evening": _("This evening"),
            "all_time": _("All time"),
            "latest": _("Latest games"),
            "older": _("Older games"),
            "everybody": _("Everybody"),
            "head_to_head": _("Head to head"),
            "no_evening": _("Nobody named has finished a game this evening."),
            "no_players": _("Tap a token on a pocket to play under your own name."),
            "no_counted": _("Nobody named has finished a game that counts."),
            # Translators: a heading, over the names of the players who have no rated game.
            "no_games_yet": _("Not yet rated"),
            "no_games": _("No game has been finished yet."),
            # Translators: this and the next few head the columns of the standings. Keep them short.
            "player": language.pgettext("column", "Player"),
            "opponent": language.pgettext("column", "Opponent"),
            # Translators: heads a column of Elo ratings.
            "rating": language.pgettext("column", "Rating"),
            # Translators: heads a column: how far the rating went up or down.
            "change": language.pgettext("column", "Change"),
            "played": language.pgettext("column", "Games"),
            "wins": language.pgettext("column", "Won"),
            "draws": language.pgettext("column", "Drawn"),
            "losses": language.pgettext("column", "Lost"),
            # Translators: heads a column: the points that mistakes cost, in an average game.
            "given_away": language.pgettext("column", "Gave away"),
            "given_away_means": _(
                "“Gave away” is the points that a player’s mistakes cost in an average game."
            ),
            # Translators: follows the sentence on "Gave away", whose column has such as 12.5 (2).
            "unreviewed_means": _(
                "In brackets is the number of games that it leaves out, as they are not yet "
                "reviewed."
            ),
            # Translators: a link to what a finished game has to teach.
            "review": language.pgettext("link", "Review"),
        }

    def names(self, rivals: Iterable[int | Level], roster: Roster) -> dict[Colour, str]:
        """For Gold and Silver: a player's id, or Charon's level. The unnamed go by their colour."""
        known = (it if isinstance(it, Level) else roster.by_id.get(it) for it in rivals)
        return {
            colour: self.rival(rival) if rival else self.colour(colour)
            for colour, rival in zip(Colour, known, strict=True)
        }

    def rival(self, rival: Player | Level) -> str:
        if isinstance(rival, Player):
            return rival.name
        _ = self._language.gettext
        levels = {
            # Translators: a player's name, as in "Charon (easy) takes the 10."
            Level.EASY: _("Charon (easy)"),
            Level.SIMPLE: _("Charon (simple)"),
            Level.MEDIUM: _("Charon (medium)"),
            Level.HARD: _("Charon (hard)"),
            Level.PERFECT: _("Charon (perfect)"),
        }
        return levels[rival]

    def colour(self, colour: Colour) -> str:
        return self._page.colour(colour)

    def score_sum(self, game: Game, colour: Colour) -> str:
        return self._page.score_sum(game.cards_taken(colour), game.coins_captured(colour))

    def game(self, number: int) -> str:
        return self._language.gettext("Game {number}", number=number)

    def title(self, sitting: Bidding) -> str:
        _, number = self._language.gettext, sitting.number
        if not isinstance(sitting, Sitting):
            return _("Practice on game {number}", number=number)
        return game_title(self._language, number, sitting.dealt)

    def round(self, game: Game) -> str:
        return self._language.gettext(
            "Round {round} of {rounds}", round=len(game.bids) + 1, rounds=ROUNDS
        )

    def rating(self, rating: int, change: int | None) -> str:
        _ = self._language.gettext
        if change is None:
            # Translators: under a player's name: their Elo rating.
            return _("rating {rating}", rating=rating)
        # Translators: under a player's name after a game, as in "rating 1516 (+16)".
        return _("rating {rating} ({change})", rating=rating, change=number(change, plus=True))

    def wins(self, count: int) -> str:
        # Translators: under a player's name: the games that they have won against this opponent.
        return self._language.ngettext("{count} win", "{count} wins", count)

    def no_game(self) -> str:
        return self._language.gettext("No game has begun yet.")

    def unreadable(self) -> str:
        return self._language.gettext("The stored games cannot be read just now.")

    def behind(self) -> str:
        return self._language.gettext("The table is not saving, so the scoreboard is behind.")

    def other_name(self) -> str:
        return self._language.gettext("The scoreboard does not answer to this name.")

    def not_local(self, address: str) -> str:
        # Translators: {address} is an IP address.
        return self._language.gettext(
            "The scoreboard answers local addresses only, and yours is {address}.", address=address
        )

    def row_changed(self) -> str:
        return self._language.gettext("The row has changed.")

    def undone(self, round_: int) -> str:
        # Translators: spoken after an undo.
        return self._language.gettext("Back to round {round}.", round=round_)

    def abandoned(self) -> str:
        return self._language.gettext("This game was abandoned.")

    def to_come(self, cards: Sequence[Card]) -> str:
        # Translators: spoken. {cards} is a list of numbers, such as "10, 14, 2".
        return self._language.gettext("Cards to come: {cards}.", cards=_listed(cards))

    def reviewing(self, number: int) -> str:
        return self._language.gettext(
            "Charon is reviewing game {number}. The review will appear here.", number=number
        )

    def no_review(self, number: int) -> str:
        return self._language.gettext(
            "Game {number} has no review. Only a finished game has one.", number=number
        )


class GameWords:
    """Sentences about one game. `brief` shortens long names in them, if they then still differ."""

    def __init__(self, language: Language, names: dict[Colour, str], *, brief: bool) -> None:
        self._language, self.names = language, names
        short = {colour: shortened(it) if len(it) > _LONG else it for colour, it in names.items()}
        if brief and len(set(short.values())) == len(names):
            names = short
        self._names = {colour: _isolated(name) for colour, name in names.items()}
        self._gold, self._silver = self._names[Colour.GOLD], self._names[Colour.SILVER]

    def sides(self) -> str:
        _, words = self._language.gettext, ScoreboardWords(self._language)
        if all(self.names[colour] == words.colour(colour) for colour in Colour):
            return _("Gold plays against Silver.")
        for colour in Colour:
            if self.names[colour.other] == words.colour(colour.other):
                return self.plays(colour)
        # Translators: {gold} and {silver} are the players' names, here and in what follows.
        return _("{gold} plays Gold, and {silver} Silver.", gold=self._gold, silver=self._silver)

    def plays(self, colour: Colour) -> str:
        _, name = self._language.gettext, self._names[colour]
        if colour is Colour.GOLD:
            return _("{name} plays Gold.", name=name)
        return _("{name} plays Silver.", name=name)

    def bids(self, played: Round) -> str:
        _ = self._language.gettext
        if played.tie:
            # Translators: the two players chose coins of the same value.
            return _("Both bid {coin}.", coin=played.gold)
        # Translators: {gold} and {silver} are names, of any gender. The present tense will do.
        return _(
            "{gold} bids {gold_coin}, {silver} {silver_coin}.",
            gold=self._gold,
            gold_coin=played.gold,
            silver=self._silver,
            silver_coin=played.silver,
        )

    def takes(self, played: Round) -> str:
        name, card = self._names[played.taker], played.card.value
        # Translators: {card} is a card's value. Taking is often bad, and is not winning.
        return self._language.gettext("{name} takes the {card}.", name=name, card=card)

    def adds(self, played: Round) -> str:
        return f"{played.card.value} − {played.captured} = {number(played.points, plus=True)}"

    def scores(self, game: Game) -> str:
        # Translators: spoken, as in "Score: Ariadne 12, Orpheus minus 3."
        return self._language.gettext(
            "Score: {gold} {gold_score}, {silver} {silver_score}.", **self._scores(game.score)
        )

    def final_scores(self, game: Game) -> str:
        return self._language.gettext(
            "Final score: {gold} {gold_score}, {silver} {silver_score}.", **self._scores(game.score)
        )

    def both_games(self, totals: Mapping[Colour, int]) -> str:
        # Translators: the scores of a game and of its mirror rematch, added up.
        return self._language.gettext(
            "Both games together: {gold} {gold_score}, {silver} {silver_score}.",
            **self._scores(totals.__getitem__),
        )

    def pair(self, totals: Mapping[Colour, int]) -> str:
        return pair_result(self._language, totals, self._names)

    def next_card(self, card: Card) -> str:
        # Translators: {card} is its value. {name} would take it if both bid the same.
        return self._language.gettext(
            "Next card: {card}. {name} takes a tie.", card=card.value, name=self._names[card.faces]
        )

    def card(self, card: Card, played: Round | None) -> str:
        if played:
            return self.takes(played)
        # Translators: for screen readers. {name} would take the card if both bid the same.
        return self._language.gettext(
            "Card {card}. {name} takes a tie.", card=card.value, name=self._names[card.faces]
        )

    def facings(self, cards: Sequence[Card]) -> Iterator[str]:
        for colour, name in self._names.items():
            if theirs := [card for card in cards if card.faces is colour]:
                # Translators: spoken. {cards} is a list of one or more numbers, such as "14, 2".
                yield self._language.gettext(
                    "{name} takes a tie on: {cards}.", name=name, cards=_listed(theirs)
                )

    def coins_left(self, colour: Colour, coins: Sequence[int]) -> str:
        # Translators: spoken. {coins} is a list of one or more numbers, such as "2, 7, 10".
        return self._language.gettext(
            "{name} still holds: {coins}.", name=self._names[colour], coins=_listed(coins)
        )

    def outcome(self, result: Result | None) -> str:
        _ = self._language.gettext
        if result in (Result.GOLD, Result.SILVER):
            # Translators: the whole game, by having the lowest score.
            return _("{name} wins!", name=self._names[Colour(str(result))])
        # Translators: the game ended with equal scores.
        return _("The game is a draw.")

    def rated(self, colour: Colour, rating: int) -> str:
        # Translators: spoken after a game. {rating} is an Elo rating, such as 1516.
        return self._language.gettext(
            "{name} now has a rating of {rating}.", name=self._names[colour], rating=rating
        )

    def _scores(self, score: Callable[[Colour], int]) -> dict[str, str]:
        scores = {f"{colour}_score": self._spoken(score(colour)) for colour in Colour}
        return {"gold": self._gold, "silver": self._silver, **scores}

    def _spoken(self, score: int) -> str:
        # Translators: a score below zero. It is spelt out, since some voices skip the sign.
        return self._language.gettext("minus {number}", number=-score) if score < 0 else str(score)


def _listed(pieces: Iterable[Card | int]) -> str:
    return ", ".join(str(it.value if isinstance(it, Card) else it) for it in pieces)


def _isolated(name: str) -> str:
    """A name that runs from right to left must not take the numbers beside it along."""
    backwards = any(bidirectional(letter) in ("R", "AL") for letter in name)
    return f"\u2068{name}\u2069" if backwards else name
