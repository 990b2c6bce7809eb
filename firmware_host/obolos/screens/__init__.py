"""A picture in plain values becomes 128×64 pixels."""

from obolos.screens.canvas import Misfit
from obolos.screens.picture import draw

__all__ = ["Misfit", "draw"]
