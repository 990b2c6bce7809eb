"""A table that reads the bids of OBOLOS and keeps the score."""
