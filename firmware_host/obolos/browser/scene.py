"""All that a window is told, from its seat's side: "you" and "them". It comes worded.

This part draws only on what the table has stored and shown, so it has no sealed bid to leak.
"""

from __future__ import annotations

import base64
from typing import Generic

from PIL.Image import Image

from obolos.browser.hosted import HostedTable, Json
from obolos.browser.offers import offers
from obolos.browser.page_request import Hosted
from obolos.browser.windows import Window
from obolos.model.facts import Setup
from obolos.model.seats import Seat
from obolos.model.sitting import Sitting
from obolos.model.tags import Kind
from obolos.model.views import Bid, End, Half, Hint, Judged, TwoWay
from obolos.rules import ROUNDS, Card, Colour
from obolos.table.modes.dealing import DEALING
from obolos.words.captions import Caption, caption, tutor_caption
from obolos.words.language import number
from obolos.words.messages.dealing import lopsided
from obolos.words.page import PageWords
from obolos.words.results import pair_result, pair_totals


def scene(table: HostedTable, window: Window) -> Json:
    around = offers(table, window)
    if around["showing"] == "table":
        return around | table.scene(window)
    return around | {"tone": None} | (table.when_off(window) if around["showing"] == "off" else {})


def pixels(image: Image, contrast: int) -> Json:
    return {"pixels": base64.b64encode(image.tobytes()).decode(), "contrast": contrast}


class Scene(Generic[Hosted]):
    """What everybody at the table may know. Each kind of table adds its own parts."""

    def __init__(self, table: Hosted, window: Window) -> None:
        self.table = table
        self.seat = window.seat
        self.window = window
        self.language = window.language
        self.words = PageWords(window.language)
        # Read once: the service's thread replaces them.
        self.memory, self.view = table.service.memory, table.service.view
        self.bidding = self.memory.in_play if self.memory.enrolment.tags else None
        self.against_charon = not table.seated(self.seat.other)

    def whole(self) -> Json:
        bidding, said = self.bidding, self.caption(self.seat)
        return {
            "table": {
                "you": self.side(self.seat),
                "them": self.side(self.seat.other),
                "row": {"cards": self.row(), "from_left": self.dealer is self.seat},
                "ended": bidding is not None and bidding.game.finished and not self.dealing,
                "lopsided": self.offers_to_even,
            },
            "leg": self.leg(),
            "tutor": [each._asdict() for each in self.tutor() if each != said],
        }

    def caption(self, seat: Seat) -> Caption:
        return caption(self.view, seat, self.language, charon=not self.table.seated(seat.other))

    def leg(self) -> str:
        """In a mirror rematch: how the pair stands, and at its end who has won it."""
        if not (self.bidding and (totals := pair_totals(self.bidding))) or self.dealing:
            return ""
        names = {self.table.colour(seat): self.name(seat) for seat in (self.seat, self.seat.other)}
        if not self.bidding.game.finished:
            return self.words.second_leg((name, totals[colour]) for colour, name in names.items())
        if self.table.seats_at(self.window) != (self.seat,):
            return pair_result(self.language, totals, names)
        said = pair_result(self.language, totals, names, self.table.colour(self.seat))
        return "" if said == self.caption(self.seat).headline else said

    def tutor(self) -> list[Caption]:
        if not (tutoring := self.view.tutoring):
            return []
        spoken: list[Judged | Hint | None] = [tutoring.judged, tutoring.hint]
        return [tutor_caption(self.language, each) for each in spoken if each]

    def half(self, seat: Seat) -> Half | None:
        picture = self.view.picture
        return picture[seat] if isinstance(picture, TwoWay) else None

    @property
    def offers_to_even(self) -> bool:
        news = half.news if isinstance(half := self.half(self.seat), Bid) else None
        return news is not None and news.say is lopsided

    @property
    def dealing(self) -> bool:
        return self.memory.draft.setup in DEALING

    @property
    def dealer(self) -> Seat:
        if self.dealing and self.memory.sitting and self.memory.draft.setup is not Setup.ROW_AGAIN:
            return self.memory.sitting.next_dealer
        return self.bidding.dealer if self.bidding else Seat.NEAR

    def who(self, colour: Colour) -> str:
        return "you" if self.table.colour(self.seat) is colour else "them"

    def face_up(self, key: str, kind: Kind, value: int) -> Json:
        return {"id": key, "kind": kind, "value": value, "label": self.words.face(kind, value)}

    def coin(self, place: int, colour: Colour) -> Json:
        """The coin that was bid in a round."""
        assert self.bidding
        value = self.bidding.game.rounds[place].bid(colour)
        return self.face_up(f"{colour}-{place}", Kind(colour), value)

    def put_away(self, place: int, colour: Colour) -> Json | None:
        """The same, once it lies on its card or among the captured."""
        return self.coin(place, colour)

    def name(self, seat: Seat) -> str:
        if not self.table.seated(seat):
            return self.words.charon()
        real = self.bidding if isinstance(self.bidding, Sitting) else self.memory.seating
        if player := self.memory.roster.by_id.get(real.player_ids[seat]):
            return player.name
        return self.unnamed(seat)

    def unnamed(self, seat: Seat) -> str:
        return self.words.colour(self.table.colour(seat))

    def rating(self, seat: Seat) -> str:
        half = self.half(seat)
        return self.words.rating(*half.rating) if isinstance(half, End) and half.rating else ""

    def side(self, seat: Seat) -> Json:
        colour, bidding, name = self.table.colour(seat), self.bidding, self.name(seat)
        game = bidding.game if bidding else None
        taken = [n for n, each in enumerate(game.rounds if game else ()) if each.taker is colour]
        cards, coins = (game.cards_taken(colour), game.coins_captured(colour)) if game else (0, 0)
        score, wins = (bidding.scores[seat], bidding.wins[seat]) if bidding else (0, 0)
        return {
            "name": name,
            "colour": colour,
            "score": score,
            "wins": wins,
            "plate": {
                "name": self.words.name_and_wins(name, wins),
                "score": number(score),
                "sum": self.words.score_sum(cards, coins),
                "rating": self.rating(seat),
            },
            "winner": bidding is not None and bidding.winner is seat,
            "captured": [coin for n in taken if (coin := self.put_away(n, colour.other))],
        }

    def row(self) -> list[Json | None]:
        if self.dealing or not self.bidding:
            dealt = [self.card(card) for card in self.memory.draft.cards]
            return [*dealt, *[None] * (ROUNDS - len(dealt))]
        game = self.bidding.game
        cards = [self.card(card, current=card == game.card) for card in game.deal]
        for place, each in enumerate(game.rounds):
            cards[place] = self.card(each.card, taker=each.taker) | {
                "taker": self.who(each.taker),
                "coin": self.put_away(place, each.taker),
            }
        for card in cards:
            if isinstance(self.bidding, Sitting) and card["value"] in self.bidding.to_turn:
                card["to_turn"] = True
        return [*cards]

    def card(self, card: Card, *, current: bool = False, taker: Colour | None = None) -> Json:
        you = self.table.colour(self.seat)
        faces_you, you_took = card.faces is you, None if taker is None else taker is you
        return {
            "value": card.value,
            "faces": self.who(card.faces),
            "colour": card.faces,
            "current": current,
            "tie": self.words.tie(yours=faces_you, charon=self.against_charon) if current else "",
            "label": self.words.card(
                card.value, faces_you=faces_you, you_took=you_took, current=current
            ),
        }
