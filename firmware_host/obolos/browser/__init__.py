"""A table's screen and buttons in a browser."""
