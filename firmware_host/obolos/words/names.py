"""A player's name, where there is little room and there are few alphabets."""

from unicodedata import normalize

from obolos.model.players import Player, Roster
from obolos.words.width import width

ROOM = 14  # in narrow letters
_ALPHABETS = ("cp1252", "cp1250", "cp1251", "cp1253", "shift_jis")  # the screen's fonts have these


def on_screen(player: Player, roster: Roster) -> str:
    """The name, with the player's number if the screen could show another's in the same way."""
    short = shortened(player.name)
    others = (each for each in roster.players if each.id != player.id and each.name[0] == short[0])
    if all(map(has_glyph, short)) and all(shortened(each.name) != short for each in others):
        return short
    number = f" #{player.id}"
    return shortened(player.name, ROOM - len(number)) + number


def has_glyph(letter: str) -> bool:
    base = normalize("NFKD", letter)[0]
    return base.isascii() or any(base.encode(each, "ignore") for each in _ALPHABETS)


def shortened(name: str, room: int = ROOM) -> str:
    """Later words become initials, and only then is the rest cut off."""
    words = name.split(" ")
    for whole in range(len(words), 0, -1):
        short = " ".join([*words[:whole], *(f"{word[0]}." for word in words[whole:][-1:])])
        if width(short) <= room:
            return short
    short = words[0]
    if width(short) <= room:
        return short
    while width(short) > room - 1:
        short = short[:-1]
    return f"{short}."
