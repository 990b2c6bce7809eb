"""The page in words, apart from the fixed text in its template."""

from __future__ import annotations

from collections.abc import Iterable
from enum import Enum

from obolos.model.seats import Seat
from obolos.model.sitting import Level
from obolos.model.tags import Kind, Tag
from obolos.rules import Colour
from obolos.words.declaring import translatable
from obolos.words.language import Language, number


class Loss(Enum):
    """What practice or a change of opponent would cost. The page asks first about it."""

    SEAT = translatable("The other player loses their seat to Charon.")
    GAME = translatable("This game goes on, but counts for neither opponent.")
    TALLY = translatable("The count of games won starts again from nothing.")
    # Translators: a mirror rematch is two games, or legs, whose scores are added up.
    FIRST_LEG = translatable("The first leg of this rematch no longer counts.")
    GAME_WAITS = translatable("The game under way is set aside until you leave the practice.")
    PLAYER_WAITS = translatable("The other player waits meanwhile.")


_LEVELS = {
    # Translators: Charon is the computer opponent. This and the next few are his levels.
    Level.EASY: translatable("Charon, easy"),
    # Translators: a level at which Charon follows one simple rule.
    Level.SIMPLE: translatable("Charon, simple"),
    Level.MEDIUM: translatable("Charon, medium"),
    Level.HARD: translatable("Charon, hard"),
    Level.PERFECT: translatable("Charon, perfect"),
}
_FACES = {
    # Translators: the gold coin that is worth {value}.
    Kind.GOLD: translatable("gold {value}"),
    # Translators: the silver coin that is worth {value}.
    Kind.SILVER: translatable("silver {value}"),
    # Translators: the card that is worth {value}.
    Kind.CARD: translatable("card {value}"),
}


def _isolated(name: str) -> str:
    """So that a name written from the right leaves the figures beside it in their order."""
    return f"\u2068{name}\u2069"


class PageWords:
    def __init__(self, language: Language) -> None:
        self.language = language

    def for_scripts(self) -> dict[str, object]:
        """What the scripts say by themselves. All else reaches them worded, in the scene."""
        _ = self.language.gettext
        return {
            "offline": _("The table has stopped. Start it again, and this page carries on."),
            # Translators: on a phone that plays by a link. Each start of the table makes new ones.
            "unreachable": _(
                "The table cannot be reached. Trying again… After a restart you need a new link."
            ),
            # Translators: why a coin's key does nothing. Keep {value}, the coin.
            "spent": _("Your {value} is spent.", value="{value}"),
            # Translators: {value} is the coin that the player has just bid.
            "laid": _("Your {value} is in your pocket.", value="{value}"),
            # Translators: no coin is worth {value}.
            "no_coin": _("There is no coin {value}.", value="{value}"),
            # Translators: a seat with no named player in it.
            "unnamed": _("Unnamed"),
            "lid": {"open": _("Open your lid"), "shut": _("Shut your lid")},
            "led": {
                "your": {"on": _("your LED is on"), "off": _("your LED is off")},
                # Translators: "their" is the one opponent's, of any gender.
                "their": {"on": _("their LED is on"), "off": _("their LED is off")},
            },
            "fault": {
                "you": _("Your side"),
                "them": _("Their side"),
                # Translators: beside a tick box: the fault lasts while it is ticked.
                "lasting": self.language.pgettext("fault", "on"),
                # Translators: on a button that makes a fault strike once.
                "once": self.language.pgettext("fault", "now"),
            },
        }

    def title(self, seat: Seat | None, colour: Colour | None = None) -> str:
        """With no seat, it is the window of a shared table's host."""
        _ = self.language.gettext
        places = {
            # Translators: a window's title. The table has a near seat and a far one.
            Seat.NEAR: _("Near seat"),
            Seat.FAR: _("Far seat"),
            # Translators: a window's title: the person whose computer runs the table.
            None: _("Host"),
        }
        return " · ".join(
            filter(None, (places[seat], seat and colour and self.colour(colour), "Obolos"))
        )

    def to_the_table(self) -> str:
        # Translators: a link from a review, or from a wrong address, to the page that is played on.
        return self.language.gettext("Back to the table")

    def second_leg(self, totals: Iterable[tuple[str, int]]) -> str:
        # Translators: during a mirror rematch. {scores} is such as "You 30 · Charon 0".
        return self.language.gettext("Second leg. In all: {scores}", scores=self.scores(totals))

    def scores(self, scores: Iterable[tuple[str, int]]) -> str:
        return " · ".join(f"{_isolated(name)} {number(score)}" for name, score in scores)

    def rating(self, rating: int, change: int) -> str:
        # Translators: an Elo rating, and how the game has changed it: "rating 1516 (+16)".
        return self.language.gettext(
            "rating {rating} ({change})", rating=rating, change=number(change, plus=True)
        )

    def token(self, name: str) -> str:
        # Translators: the tag with which a named player takes a seat.
        return self.language.gettext("{name}’s token", name=name)

    def written(self, name: str) -> str:
        # Translators: for screen readers: an NFC tag that has a name in its memory.
        return self.language.gettext("tag with the name {name}", name=name)

    def opponent(self, level: Level | None) -> str:
        _ = self.language.gettext
        if level:
            return _(_LEVELS[level])
        # Translators: in the list of opponents: a human, not Charon.
        return _("A second person")

    def you(self) -> str:
        # Translators: the reader, as the name beside their score.
        return self.language.gettext("You")

    def charon(self) -> str:
        return self.language.gettext("Charon")

    def colour(self, colour: Colour) -> str:
        _ = self.language.gettext
        # Translators: the two players, named after their coins.
        return _("Gold") if colour is Colour.GOLD else _("Silver")

    def name_and_wins(self, name: str, wins: int) -> str:
        if not wins:
            return name
        # Translators: {name} is a player, and {count} the games that they have won.
        return self.language.ngettext(
            "{name} · {count} win", "{name} · {count} wins", wins, name=name
        )

    def score_sum(self, cards: int, coins: int) -> str:
        # Translators: a score is the cards taken minus the coins captured.
        return self.language.gettext("cards {cards} − coins {coins}", cards=cards, coins=coins)

    def charons_turn(self, *, chosen: bool) -> str:
        _ = self.language.gettext
        return _("Charon has chosen a coin.") if chosen else _("Charon is thinking…")

    def their_hand(self, coins: int) -> str:
        # Translators: the opponent's unspent coins.
        return self.language.ngettext(
            "Their hand: {count} coin", "Their hand: {count} coins", coins
        )

    def face(self, kind: Kind, value: int) -> str:
        return self.language.gettext(_FACES[kind], value=value)

    def stray(self, *, phone: bool) -> str:
        _ = self.language.gettext
        # Translators: a mobile phone, and an NFC tag that means nothing to the table.
        return _("phone") if phone else _("blank tag")

    def face_down(self, colour: Colour) -> str:
        _ = self.language.gettext
        return _("gold coin, face down") if colour is Colour.GOLD else _("silver coin, face down")

    def bid(self, coin: Tag) -> str:
        _, value = self.language.gettext, coin.value
        if coin.colour is Colour.GOLD:
            # Translators: a button: bid the gold coin that is worth {value}.
            return _("Bid gold {value}", value=value)
        # Translators: a button: bid the silver coin that is worth {value}.
        return _("Bid silver {value}", value=value)

    def take_out(self, piece: str) -> str:
        # Translators: out of the pocket. {piece} is a name such as "gold 7" or "blank tag",
        # which cannot be declined: "Take out: {piece}" will do.
        return self.language.gettext("Take out {piece}", piece=piece)

    def spent(self, piece: str) -> str:
        # Translators: {piece} is a coin's name, such as "gold 7".
        return self.language.gettext("{piece}, spent", piece=piece)

    def not_enrolled(self, piece: str) -> str:
        # Translators: {piece} is a name such as "gold 7" or "card 12".
        return self.language.gettext("{piece}, not enrolled", piece=piece)

    def card(self, value: int, *, faces_you: bool, you_took: bool | None, current: bool) -> str:
        _ = self.language.gettext
        if faces_you:
            # Translators: for screen readers. Each card points at one of the two players.
            card = _("Card {value} faces you.", value=value)
        else:
            card = _("Card {value} faces away from you.", value=value)
        if you_took is not None:
            # Translators: "it" is the card.
            taken = _("You took it.") if you_took else _("Your opponent took it.")
            return f"{card} {taken}"
        # Translators: "it" is the card.
        bidding = _("It is being bid on.")
        return f"{card} {bidding}" if current else card

    def tie(self, *, yours: bool, charon: bool) -> str:
        _ = self.language.gettext
        if charon and not yours:
            # Translators: who takes this card on equal coins: the opponent, Charon. Very short.
            return _("he takes a tie")
        # Translators: who takes this card on equal coins. Three short lines at most.
        return _("you take a tie") if yours else _("they take a tie")

    def screen(self, caption: str) -> str:
        # Translators: for screen readers. {caption} is a few sentences on what the screen shows.
        return self.language.gettext("The screen: {caption}", caption=caption)

    def faults_on(self, count: int) -> str:
        # Translators: how many faults are switched on, beside the heading "Faults".
        return self.language.ngettext("{count} on", "{count} on", count) if count else ""
