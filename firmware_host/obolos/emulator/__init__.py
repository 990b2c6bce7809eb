"""The hardware beneath the real drivers, and the pieces and gestures that work it."""
