"""What a laptop adds to a scene: each seat's part of the screen, its reader, and cards to click.

Nothing here can see what lies on a reader.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import TYPE_CHECKING

from PIL.Image import Image, Transpose

from obolos.browser.hosted import Json
from obolos.browser.scene import Scene, pixels
from obolos.devices.errors import NoSuchPort, PortForbidden, PortHeld
from obolos.model.seats import SEATS, Seat
from obolos.model.views import Glow, Light, Picture, TwoWay
from obolos.rules import CARDS, Card, Colour
from obolos.screens.layout import HEIGHT, WIDTH
from obolos.system.serial_ports import hindrance
from obolos.words.laptop import LaptopWords

if TYPE_CHECKING:
    from obolos.laptop.table import Laptop

_CONTRAST = {Light.BRIGHT: 255, Light.DIM: 0}
_LIT = (Glow.SEALED, Glow.YOUR_TURN, Glow.WINS)
_MARGIN = 3  # lines past the middle, which the mark between the halves reaches


class LaptopScene(Scene["Laptop"]):
    table: Laptop

    def whole(self) -> Json:
        seats = {"you": self.seat, "them": self.seat.other}
        return super().whole() | {
            "title": "Obolos",
            "stations": {at: self.station(seat) for at, seat in seats.items()},
            "leds": {at: self.view.glows[SEATS.index(seat)] in _LIT for at, seat in seats.items()},
            "tone": self.table.tone,
            "awake": self.view.light is not Light.OFF,
            "enrolling": self.table.enrolling,
            "to_deal": self.to_deal() if self.dealing else None,
        }

    @property
    def own_words(self) -> LaptopWords:
        return LaptopWords(self.language)

    def to_deal(self) -> list[Json]:
        dealt = {card.value for card in self.memory.draft.cards}
        return [{"value": value, "dealt": value in dealt} for value in CARDS]

    def station(self, seat: Seat) -> Json:
        view, image = self.table.devices.frame
        part = None if view.light is Light.OFF else _upright(view.picture, image, seat)
        said, name = self.caption(seat), self.name(seat)
        return {
            "colour": self.table.colour(seat),
            "name": name,
            "faces": self.own_words.faces(name),
            "side": self.words.colour(self.table.colour(seat)),
            "screen": part and pixels(part, _CONTRAST[view.light]),
            "screen_label": self.words.screen(" ".join(filter(None, said))),
            "caption": said._asdict() if part else {"headline": "", "detail": ""},
            "reader": self.reader(seat),
        }

    def reader(self, seat: Seat) -> Json | None:
        """Why that seat's reader does not work, and the ports that it might be on."""
        devices, words = self.table.devices, self.own_words
        if not (problem := devices.readers.health[seat].problem):
            return None
        port, offers = devices.ports.chosen(seat), devices.ports.on_offer()
        choices = [{"name": it.device, "label": str(it)} for it in offers]
        if port is None or isinstance(problem, NoSuchPort):
            advice = words.which_port() if offers else words.not_found(hindrance())
        else:
            say: dict[type, Callable[[str], str]]
            say = {PortForbidden: words.forbidden, PortHeld: words.held}
            advice = say.get(type(problem), words.silent)(port)
            choices.append({"name": "", "label": words.not_that_port()})
        return {"headline": words.reader(self.name(seat)), "advice": advice, "ports": choices}

    def card(self, card: Card, *, current: bool = False, taker: Colour | None = None) -> Json:
        """Two people read it, so it says nobody's "you"."""
        names = {self.table.colour(seat): self.name(seat) for seat in SEATS}
        return super().card(card, current=current, taker=taker) | {
            "tie": self.own_words.tie(self.words.colour(card.faces)) if current else "",
            "label": self.own_words.card(card.value, names[card.faces], taker and names[taker]),
        }


def _upright(picture: Picture, image: Image, seat: Seat) -> Image | None:
    """What that seat would see of a panel that lay between the two."""
    if seat is Seat.FAR:
        image = image.transpose(Transpose.ROTATE_180)
    if not isinstance(picture, TwoWay):
        return image if picture.facing is seat else None
    if picture.solo:
        return None if picture.solo.seat is seat else image
    return image.crop((0, HEIGHT // 2 - _MARGIN, WIDTH, HEIGHT))
