"""The grid that all screens share. Within a half, y runs from the middle of the display."""

WIDTH, HEIGHT = 128, 64
HALF = 28  # the 8 lines left between the halves are the gap, and the place for "not saving"
WHOLE = 56  # a solo player gets the whole panel, but for a strip at the top that holds the mark
FOOT = 23  # the top of the small capitals on a half's last line
