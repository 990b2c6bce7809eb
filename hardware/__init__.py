"""What a maker buys, prints and assembles. `python -m hardware.kit` makes it all again."""
