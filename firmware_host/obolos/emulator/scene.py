"""What the emulator adds to a scene: the hands, the pockets and the drawer.

Only `pocket` looks at what lies in the other pocket, and it turns a bid face down. To the
host of a shared table, both pockets are the other.

Charon bids inside the table, with no real coins, so his are drawn from what is public: a coin lies
face down in his pocket while his LED says that he has bid, and the one that he last bid lies there
face up for as long as the coin that it met lies in the player's.
"""

from __future__ import annotations

from typing import TYPE_CHECKING

from obolos.browser.hosted import Json
from obolos.browser.scene import Scene, pixels
from obolos.browser.windows import Window
from obolos.emulator import disk, pieces
from obolos.model.requests import Who
from obolos.model.seats import SEATS, Seat
from obolos.model.tags import Kind, Uid, is_random
from obolos.model.views import Bid, Glow
from obolos.rules import Colour

if TYPE_CHECKING:
    from obolos.emulator.emulation import Emulation


class EmulatedScene(Scene["Emulation"]):
    def __init__(self, emulation: Emulation, window: Window) -> None:
        super().__init__(emulation, window)
        self.in_pockets = {uid for pocket in emulation.rig.pockets.values() for uid in pocket.tags}
        self.charon_shows = self.charons_last_coin()
        sealed = self.view.glows[SEATS.index(self.seat.other)] is Glow.SEALED
        self.charon_has_bid = self.against_charon and sealed and not self.charon_shows

    def whole(self) -> Json:
        rig, seat, said = self.table.rig, self.seat, self.caption(self.seat)
        return (
            super().whole()
            | {
                "lids": self.memory.settings.lids,
                "caption": said._asdict(),
                "screen_label": self.words.screen(" ".join(filter(None, said))),
                "screen": pixels(rig.panel.picture(), rig.panel.contrast),
                "leds": {"you": rig.led(seat), "them": rig.led(seat.other)},
                "tone": rig.tone,
            }
            | (self.drawer() if self.window.has_drawer else {})
        )

    def drawer(self) -> Json:
        return {
            "enrolled": bool(self.memory.enrolment.tags),
            "reach": self.window.who is Who.OWNER or self.table.enrolling,  # to coins and buttons
            "by_hand": self.table.gestures[self.seat].by_hand,
            "full_disk": disk.is_full(),
            "trays": self.trays(),
            "faults": self.faults(),
            "faults_on": self.words.faults_on(len(self.table.rig.faults.active)),
        }

    def face_down(self, seat: Seat, place: int) -> Json:
        colour = self.table.colour(seat)
        return {"id": f"{seat}-{place}", "kind": colour, "label": self.words.face_down(colour)}

    def piece(self, uid: Uid) -> Json:
        if tag := pieces.face(self.memory, uid):
            return self.face_up(uid, tag.kind, tag.value)
        if player := self.memory.roster.by_token.get(uid):
            label = self.words.token(player.name)
            return {"id": uid, "kind": "token", "name": player.name, "label": label}
        if text := self.table.written.get(uid):
            return {"id": uid, "kind": "tag", "name": text, "label": self.words.written(text)}
        phone = uid == pieces.PHONE or is_random(uid)
        label = self.words.stray(phone=phone)
        return {"id": uid, "kind": "phone" if phone else "tag", "label": label}

    def coin(self, place: int, colour: Colour) -> Json:
        """By its UID, so that the page can follow it from the hand to the card."""
        assert self.bidding
        uid = getattr(self.bidding.played[place], colour)
        return super().coin(place, colour) | ({"id": uid} if uid else {})

    def put_away(self, place: int, colour: Colour) -> Json | None:
        coin = self.coin(place, colour)
        return None if coin["id"] in self.in_pockets or coin == self.charon_shows else coin

    def charons_last_coin(self) -> Json | None:
        if not (self.against_charon and self.bidding and self.bidding.begun):
            return None
        yours, last = self.bidding.colour(self.seat), self.bidding.played[-1]
        lying = getattr(last, yours) in self.table.rig.pockets[self.seat].tags
        if not lying or getattr(last, yours.other):  # a person bid it, before he sat down
            return None
        return self.coin(len(self.bidding.played) - 1, yours.other)

    def holds(self, seat: Seat) -> bool:
        """Whether this window may see that seat's bid."""
        return seat is self.seat and self.window.has_hand

    def unnamed(self, seat: Seat) -> str:
        return self.words.you() if self.holds(seat) else super().unnamed(seat)

    def side(self, seat: Seat) -> Json:
        side = super().side(seat) | {"pocket": self.pocket(seat)}
        if self.holds(seat):
            return side | {"hand": self.your_hand()}
        hand, charons = self.hidden_hand(seat), not self.table.seated(seat)
        return side | {
            "hand": hand,
            "hand_label": self.words.their_hand(len(hand)),
            "note": self.charons_note() if charons else "",
            "absent": not (charons or self.table.windows[seat]),
        }

    def charons_note(self) -> str:
        bidding = isinstance(self.half(self.seat), Bid)
        if self.charon_has_bid or (bidding and not self.charon_shows):
            return self.words.charons_turn(chosen=self.charon_has_bid)
        return ""

    def pocket(self, seat: Seat) -> Json:
        gestures = self.table.gestures[seat]
        uids, shut = sorted(gestures.pocket.tags), gestures.pocket.is_shut
        if self.holds(seat):
            lying = [
                piece | {"action": self.words.take_out(piece["label"])}
                for piece in map(self.piece, uids)
            ]
        else:
            lying = [self.piece(uid) for uid in uids if not self.table.could_bid(seat, uid)]
            secret, held = len(uids) - len(lying), len(self.hidden_hand(seat))
            if seat is not self.seat:
                secret += self.charon_has_bid
                lying += [self.charon_shows] if self.charon_shows else []
                shut = shut or (self.charon_has_bid and self.memory.settings.lids and not uids)
            lying += [self.face_down(seat, held + n) for n in range(secret)]
        return {"shut": shut, "pressed": self.table.fingers[seat].pressed, "pieces": lying}

    def your_hand(self) -> list[Json | None]:
        """A coin keeps its place, so that the others do not move under the pointer."""
        colour = self.table.colour(self.seat)
        held = {tag.uid for tag in pieces.unspent(self.memory, colour)} - self.in_pockets
        return [
            self.piece(tag.uid) | {"action": self.words.bid(tag)} if tag.uid in held else None
            for tag in pieces.coins(self.memory, colour)
        ]

    def hidden_hand(self, seat: Seat) -> list[Json]:
        unspent = pieces.unspent(self.memory, self.table.colour(seat))
        laid = sum(self.table.could_bid(seat, uid) for uid in self.in_pockets)
        laid += self.charon_has_bid and seat is not self.seat
        return [self.face_down(seat, n) for n in range(len(unspent) - laid)]

    def trays(self) -> dict[str, list[Json]]:
        """The drawer lists every piece, wherever it lies just now."""
        enrolled = self.memory.enrolment.by_uid
        spent = self.bidding.spent if self.bidding else frozenset()
        trays: dict[str, list[Json]] = {tray: [] for tray in (*Kind, "token", "stray")}
        for uid in (*pieces.every_uid(self.memory, self.table.written), pieces.PHONE):
            piece = self.piece(uid)
            piece |= {"spent": uid in spent, "unknown": "value" in piece and uid not in enrolled}
            if piece["spent"]:
                piece["label"] = self.words.spent(piece["label"])
            if piece["unknown"]:
                piece["label"] = self.words.not_enrolled(piece["label"])
            trays.get(piece["kind"], trays["stray"]).append(piece)
        return trays

    def faults(self) -> list[Json]:
        faults = self.table.rig.faults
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
