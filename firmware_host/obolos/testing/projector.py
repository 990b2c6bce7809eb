"""Tests bring up the same few pictures over and over, so each is drawn only once."""

from functools import lru_cache
from math import inf

from PIL import Image

from obolos.model.messages import Message
from obolos.model.seats import SEATS
from obolos.model.settings import Reading
from obolos.model.views import Light, Picture, View
from obolos.screens import Projector, draw
from obolos.screens.showing import Showing
from obolos.words.language import language_of

SIZE = (128, 64)


class RememberingProjector(Projector):
    def image(self, view: View, now: float = 0) -> Image.Image:
        ages = tuple(self._showing(view, seat, now).age_ms for seat in SEATS)
        same = view.picture, view.mark, view.readings
        pixels, changes = _drawn(*same, (0, 0), self._strict)
        if any(age >= change for age, change in zip(ages, changes, strict=True)):
            pixels, changes = _drawn(*same, ages, False)  # the first drawing tried every turn
        waits = (change - age for age, change in zip(ages, changes, strict=True))
        self.due = inf if view.light is Light.OFF else now + min(waits)
        return Image.frombytes("1", SIZE, pixels)


@lru_cache(10_000)
def _drawn(
    picture: Picture,
    mark: Message | None,
    readings: tuple[Reading, Reading],
    ages: tuple[float, ...],
    strict: bool,
) -> tuple[bytes, tuple[float, float]]:
    """The pixels, and the age at which each seat's part will next change."""
    near, far = (
        Showing(language_of(reading.language), reading.large_print, age)
        for reading, age in zip(readings, ages, strict=True)
    )
    image = draw(picture, mark=mark, near=near, far=far, strict=strict)
    return image.tobytes(), (near.changes_at, far.changes_at)
