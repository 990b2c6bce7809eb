"""All that one seat's window is told, from that seat's side: "you" and "them". It comes worded.

Only `_Scene.pocket` looks at what lies in the other pocket, and it turns a bid face down. To the
host of a shared table, both pockets are the other.

Charon bids inside the table, with no real coins, so his are drawn from what is public: a coin lies
face down in his pocket while his LED says that he has bid, and the one that he last bid lies there
face up for as long as the coin that it met lies in the player's.
"""

from __future__ import annotations

import base64
from typing import Any

from obolos.browser.offers import offers
from obolos.browser.windows import Window
from obolos.emulator import disk, pieces
from obolos.emulator.emulation import Emulation
from obolos.model.evenness import cards_to_turn
from obolos.model.facts import Setup
from obolos.model.requests import Who
from obolos.model.seats import SEATS, Seat
from obolos.model.sitting import Sitting
from obolos.model.tags import Kind, Uid, is_random
from obolos.model.views import Bid, End, Glow, Half, Hint, Judged, Notice, TwoWay
from obolos.rules import ROUNDS, Card, Colour
from obolos.words.captions import Caption, caption, tutor_caption
from obolos.words.language import number
from obolos.words.messages.game import lopsided
from obolos.words.page import PageWords

Json = dict[str, Any]

_DEALING = (Setup.TAGGED_DEAL, Setup.PLAIN_DEAL)


def scene(emulation: Emulation, window: Window) -> Json:
    around = offers(emulation, window)
    if around["showing"] != "table":
        return around | {"tone": None}
    return around | _Scene(emulation, window).whole()


class _Scene:
    def __init__(self, emulation: Emulation, window: Window) -> None:
        self.emulation = emulation
        self.seat = seat = window.seat
        self.window = window
        self.language = window.language
        self.words = PageWords(window.language)
        # Read once: the service's thread replaces them.
        self.memory, self.view = emulation.service.memory, emulation.service.view
        self.bidding = self.memory.in_play if self.memory.enrolment.tags else None
        self.in_pockets = {uid for pocket in emulation.rig.pockets.values() for uid in pocket.tags}
        self.against_charon = not emulation.seated(seat.other)
        self.charon_shows = self.charons_last_coin()
        sealed = self.view.glows[SEATS.index(seat.other)] is Glow.SEALED
        self.charon_has_bid = self.against_charon and sealed and not self.charon_shows

    def whole(self) -> Json:
        rig, seat, bidding = self.emulation.rig, self.seat, self.bidding
        ended = bidding is not None and bidding.game.finished and not self.dealing
        said = caption(self.view, seat, self.language, charon=self.against_charon)
        you = self.side(seat) | {"hand": self.your_hand()} if self.window.has_hand else None
        return {
            "table": {
                "you": you or self.stranger(seat),
                "them": self.stranger(seat.other),
                "row": {"cards": self.row(), "from_left": self.dealer is seat},
                "lids": self.memory.settings.lids,
                "ended": ended,
                "lopsided": bool(self.to_turn),
            },
            "caption": said._asdict(),
            "tutor": [each._asdict() for each in self.tutor() if each != said],
            "screen_label": self.words.screen(" ".join(filter(None, said))),
            "screen": {
                "pixels": base64.b64encode(rig.panel.picture().tobytes()).decode(),
                "contrast": rig.panel.contrast,
            },
            "leds": {"you": rig.led(seat), "them": rig.led(seat.other)},
            "tone": rig.tone,
        } | (self.drawer() if self.window.has_drawer else {})

    def drawer(self) -> Json:
        return {
            "enrolled": bool(self.memory.enrolment.tags),
            "reach": self.window.who is Who.OWNER
            or self.emulation.enrolling,  # to coins and buttons
            "by_hand": self.emulation.gestures[self.seat].by_hand,
            "full_disk": disk.is_full(),
            "trays": self.trays(),
            "faults": self.faults(),
            "faults_on": self.words.faults_on(len(self.emulation.rig.faults.active)),
        }

    def tutor(self) -> list[Caption]:
        if not (tutoring := self.view.tutoring):
            return []
        spoken: list[Judged | Hint | None] = [tutoring.judged, tutoring.hint]
        return [tutor_caption(self.language, each) for each in spoken if each]

    @property
    def half(self) -> Half | None:
        picture = self.view.picture
        return picture[self.seat] if isinstance(picture, TwoWay) else None

    @property
    def to_turn(self) -> tuple[int, ...]:
        """The places of the cards that the table is offering to turn."""
        offered = isinstance(self.half, Notice) and self.half.message.say is lopsided
        return cards_to_turn(self.bidding.game.deal) if offered and self.bidding else ()

    @property
    def dealing(self) -> bool:
        return self.memory.draft.setup in _DEALING

    @property
    def dealer(self) -> Seat:
        if self.dealing and self.memory.sitting:
            return self.memory.sitting.next_dealer
        return self.bidding.dealer if self.bidding else Seat.NEAR

    def who(self, colour: Colour) -> str:
        return "you" if self.emulation.colour(self.seat) is colour else "them"

    def face_up(self, key: str, kind: Kind, value: int) -> Json:
        return {"id": key, "kind": kind, "value": value, "label": self.words.face(kind, value)}

    def face_down(self, seat: Seat, place: int) -> Json:
        colour = self.emulation.colour(seat)
        return {"id": f"{seat}-{place}", "kind": colour, "label": self.words.face_down(colour)}

    def piece(self, uid: Uid) -> Json:
        if tag := pieces.face(self.memory, uid):
            return self.face_up(uid, tag.kind, tag.value)
        if player := self.memory.roster.by_token.get(uid):
            label = self.words.token(player.name)
            return {"id": uid, "kind": "token", "name": player.name, "label": label}
        if text := self.emulation.written.get(uid):
            return {"id": uid, "kind": "tag", "name": text, "label": self.words.written(text)}
        phone = uid == pieces.PHONE or is_random(uid)
        label = self.words.stray(phone=phone)
        return {"id": uid, "kind": "phone" if phone else "tag", "label": label}

    def coin(self, place: int, colour: Colour) -> Json:
        """The coin that was bid in a round."""
        assert self.bidding
        uid = getattr(self.bidding.played[place], colour)
        value = self.bidding.game.rounds[place].bid(colour)
        return self.face_up(uid or f"{colour}-{place}", Kind(colour), value)

    def put_away(self, place: int, colour: Colour) -> Json | None:
        """The same, once it has left its pocket."""
        coin = self.coin(place, colour)
        return None if coin["id"] in self.in_pockets or coin == self.charon_shows else coin

    def charons_last_coin(self) -> Json | None:
        if not (self.against_charon and self.bidding and self.bidding.begun):
            return None
        yours, last = self.bidding.colour(self.seat), self.bidding.played[-1]
        lying = getattr(last, yours) in self.emulation.rig.pockets[self.seat].tags
        if not lying or getattr(last, yours.other):  # a person bid it, before he sat down
            return None
        return self.coin(len(self.bidding.played) - 1, yours.other)

    def name(self, seat: Seat) -> str:
        if not self.emulation.seated(seat):
            return self.words.charon()
        real = self.bidding if isinstance(self.bidding, Sitting) else self.memory.seating
        if player := self.memory.roster.by_id.get(real.player_ids[seat]):
            return player.name
        return (
            self.words.you() if self.holds(seat) else self.words.colour(self.emulation.colour(seat))
        )

    def holds(self, seat: Seat) -> bool:
        """Whether this window may see that seat's bid."""
        return seat is self.seat and self.window.has_hand

    def rating(self, seat: Seat) -> str:
        picture = self.view.picture
        half = picture[seat] if isinstance(picture, TwoWay) else None
        return self.words.rating(*half.rating) if isinstance(half, End) and half.rating else ""

    def side(self, seat: Seat) -> Json:
        colour, bidding, name = self.emulation.colour(seat), self.bidding, self.name(seat)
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
            "pocket": self.pocket(seat),
        }

    def stranger(self, seat: Seat) -> Json:
        """A side whose hand lies face down."""
        hand, charons = self.hidden_hand(seat), not self.emulation.seated(seat)
        return self.side(seat) | {
            "hand": hand,
            "hand_label": self.words.their_hand(len(hand)),
            "note": self.charons_note() if charons else "",
            "absent": not (charons or self.emulation.windows[seat]),
        }

    def charons_note(self) -> str:
        bidding = isinstance(self.half, Bid)
        if self.charon_has_bid or (bidding and not self.charon_shows):
            return self.words.charons_turn(chosen=self.charon_has_bid)
        return ""

    def pocket(self, seat: Seat) -> Json:
        gestures = self.emulation.gestures[seat]
        uids, shut = sorted(gestures.pocket.tags), gestures.pocket.is_shut
        if self.holds(seat):
            lying = [
                piece | {"action": self.words.take_out(piece["label"])}
                for piece in map(self.piece, uids)
            ]
        else:
            lying = [self.piece(uid) for uid in uids if not self.emulation.could_bid(seat, uid)]
            secret, held = len(uids) - len(lying), len(self.hidden_hand(seat))
            if seat is not self.seat:
                secret += self.charon_has_bid
                lying += [self.charon_shows] if self.charon_shows else []
                shut = shut or (self.charon_has_bid and self.memory.settings.lids and not uids)
            lying += [self.face_down(seat, held + n) for n in range(secret)]
        return {"shut": shut, "pressed": gestures.pressed, "pieces": lying}

    def your_hand(self) -> list[Json | None]:
        """A coin keeps its place, so that the others do not move under the pointer."""
        colour = self.emulation.colour(self.seat)
        held = {tag.uid for tag in pieces.unspent(self.memory, colour)} - self.in_pockets
        return [
            self.piece(tag.uid) | {"action": self.words.bid(tag)} if tag.uid in held else None
            for tag in pieces.coins(self.memory, colour)
        ]

    def hidden_hand(self, seat: Seat) -> list[Json]:
        unspent = pieces.unspent(self.memory, self.emulation.colour(seat))
        laid = sum(self.emulation.could_bid(seat, uid) for uid in self.in_pockets)
        laid += self.charon_has_bid and seat is not self.seat
        return [self.face_down(seat, n) for n in range(len(unspent) - laid)]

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
        for place in self.to_turn:
            cards[place]["to_turn"] = True
        return [*cards]

    def card(self, card: Card, *, current: bool = False, taker: Colour | None = None) -> Json:
        you = self.emulation.colour(self.seat)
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

    def trays(self) -> dict[str, list[Json]]:
        """The drawer lists every piece, wherever it lies just now."""
        enrolled = self.memory.enrolment.by_uid
        spent = self.bidding.spent if self.bidding else frozenset()
        trays: dict[str, list[Json]] = {tray: [] for tray in (*Kind, "token", "stray")}
        for uid in (*pieces.every_uid(self.memory, self.emulation.written), pieces.PHONE):
            piece = self.piece(uid)
            piece |= {"spent": uid in spent, "unknown": "value" in piece and uid not in enrolled}
            if piece["spent"]:
                piece["label"] = self.words.spent(piece["label"])
            if piece["unknown"]:
                piece["label"] = self.words.not_enrolled(piece["label"])
            trays.get(piece["kind"], trays["stray"]).append(piece)
        return trays

    def faults(self) -> list[Json]:
        faults = self.emulation.rig.faults
        places = {"you": self.seat, "them": self.seat.other}
        return [
            {
                "name": fault.name,
                "description": self.language.gettext(fault.description),
                "once": fault.once,
                "on": {
                    at: faults.is_on(fault.name, places.get(at))
                    for at in (places if fault.per_seat else ["both"])
                },
            }
            for fault in faults
        ]
