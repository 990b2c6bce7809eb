"""How many seconds each move of a player's hand takes, so that the table can follow it."""

DROP = 0.2  # from the hand into the pocket
READ = 0.35  # a tag lies long enough to be read
GONE = 0.45  # and is away long enough to count as gone
SHOW = 1.0
TAP = 0.08
HOLD = 1.15
