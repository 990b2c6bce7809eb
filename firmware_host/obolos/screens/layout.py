"""The grid that all screens share. Within a half, y runs from the middle of the display."""

WIDTH, HEIGHT = 128, 64
HALF = 28  # the 8 lines left between the halves are the gap, and the place for "not saving"

# Under the row are two lines of capitals. What is theirs is on the upper, nearer to them.
THEM, YOU = 13, 21
