"""A player's name, where there is little room."""

from obolos.words.width import width

ROOM = 14  # in narrow letters


def shortened(name: str) -> str:
    """Later words become initials, and only then is the rest cut off."""
    words = name.split(" ")
    for whole in range(len(words), 0, -1):
        short = " ".join([*words[:whole], *(f"{word[0]}." for word in words[whole:][-1:])])
        if width(short) <= ROOM:
            return short
    short = words[0]
    if width(short) <= ROOM:
        return short
    while width(short) > ROOM - 1:
        short = short[:-1]
    return f"{short}."
