class ObolosError(Exception):
    """A problem that a person can mend. The message names the cause."""


class IllegalDeal(ObolosError, ValueError):
    """A row that is not the 13 cards, each once."""


class IllegalBid(ObolosError, ValueError):
    """A coin that the player does not hold, or a bid after the last round."""
