"""Tests bring up the same few pictures over and over, so each is drawn only once."""

from functools import lru_cache
from math import inf

from PIL import Image

from obolos.model.messages import Message
from obolos.model.seats import SEATS
from obolos.model.settings import Reading
from obolos.model.views import Picture, View
from obolos.screens import Projector

SIZE = (128, 64)


class RememberingProjector(Projector):
    def image(self, view: View, now: float = 0) -> Image.Image:
        pixels = _still(view.picture, view.mark, view.readings, self._strict)
        if pixels is None:
            return super().image(view, now)
        for seat in SEATS:
            self._showing(view, seat, now)  # each half's time still runs
        self.due = inf
        return Image.frombytes("1", SIZE, pixels)


@lru_cache(10_000)
def _still(
    picture: Picture, mark: Message | None, readings: tuple[Reading, Reading], strict: bool
) -> bytes | None:
    """None for a picture whose text takes turns."""
    projector = Projector(strict=strict)
    image = projector.image(View(picture, mark=mark, readings=readings))
    return image.tobytes() if projector.due == inf else None
