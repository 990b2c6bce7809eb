from obolos.rules import ObolosError


class StepFailed(ObolosError, AssertionError):
    """A step could not be done. The message says why, and gives both halves of the screen."""


class NeedsWires(ObolosError, ValueError):
    """The fault exists only on a wire, and the table was opened without `wires=True`."""
