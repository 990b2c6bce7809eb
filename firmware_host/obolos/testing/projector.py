"""Tests bring up the same few pictures over and over, so each is drawn only once."""

from collections.abc import Hashable
from functools import lru_cache

from PIL import Image

from obolos.model.views import View
from obolos.screens import Projector
from obolos.screens.showing import Showing

SIZE = (128, 64)


class RememberingProjector(Projector):
    def _draw(self, view: View, near: Showing, far: Showing) -> Image.Image:
        """A drawing holds from the ages at which it was made until either half next changes."""
        drawings = _drawings((view.picture, view.mark, view.readings, self._strict))
        for old_near, old_far, pixels in drawings:
            if _holds(old_near, near) and _holds(old_far, far):
                near.changes_at, far.changes_at = old_near.changes_at, old_far.changes_at
                return Image.frombytes("1", SIZE, pixels)
        image = super()._draw(view, near, far)
        drawings.append((near, far, image.tobytes()))
        return image


def _holds(old: Showing, new: Showing) -> bool:
    return old.age_ms <= new.age_ms < old.changes_at


@lru_cache(10_000)
def _drawings(of: Hashable) -> list[tuple[Showing, Showing, bytes]]:
    return []
