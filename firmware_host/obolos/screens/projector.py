"""Draws a view in each seat's language and print size, and knows when to draw it again."""

from __future__ import annotations

from math import inf

from PIL import Image

from obolos.model.seats import SEATS, Seat
from obolos.model.views import Light, TwoWay, View
from obolos.screens.picture import draw
from obolos.screens.showing import Showing
from obolos.words.language import language_of


class Projector:
    """Each half keeps its own time, so that one player's move never restarts the other's text."""

    def __init__(self, *, strict: bool = False) -> None:
        self._strict = strict
        self._up: dict[Seat, tuple[object, float]] = {}  # what each seat sees, and since when
        self.due = inf

    def image(self, view: View, now: float = 0) -> Image.Image:
        near, far = showings = [self._showing(view, seat, now) for seat in SEATS]
        image = self._draw(view, near, far)
        waits = (each.changes_at - each.age_ms for each in showings)
        self.due = inf if view.light is Light.OFF else now + min(waits)
        return image

    def _draw(self, view: View, near: Showing, far: Showing) -> Image.Image:
        return draw(view.picture, mark=view.mark, near=near, far=far, strict=self._strict)

    def _showing(self, view: View, seat: Seat, now: float) -> Showing:
        seen = view.picture[seat] if isinstance(view.picture, TwoWay) else view.picture
        if seat not in self._up or self._up[seat][0] != seen:
            self._up[seat] = seen, now
        reading = view.reading(seat)
        return Showing(language_of(reading.language), reading.large_print, now - self._up[seat][1])
