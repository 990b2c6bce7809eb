"""Games in brief, and the ratings and standings that are computed from them. Pure."""
