"""What a tag means to one seat, at this point of the game."""

from enum import Enum, auto

from obolos.model.facts import Memory
from obolos.model.seats import Seat
from obolos.model.tags import Uid


class TagStatus(Enum):
    """Says nothing of a coin's value, so all that is decided from it keeps the bid secret."""

    LEGAL = auto()
    JUST_PLAYED = auto()  # in the last round, by either player
    SPENT = auto()
    CAPTURED = auto()  # the other colour's, and spent
    FOREIGN = auto()  # the other colour's, and still to be bid
    CARD = auto()
    TOKEN = auto()
    STRANGER = auto()


# These pile up beside the pockets, where a reader may hear them.
OUT_OF_PLAY = (TagStatus.JUST_PLAYED, TagStatus.SPENT, TagStatus.CAPTURED)


def tag_status(memory: Memory, seat: Seat, uid: Uid) -> TagStatus:
    tag, sitting = memory.enrolment.by_uid.get(uid), memory.in_play
    if tag is None or sitting is None:
        return TagStatus.TOKEN if uid in memory.roster.by_token else TagStatus.STRANGER
    if (colour := tag.colour) is None:
        return TagStatus.CARD
    own = colour is sitting.colour(seat)
    # The hand matters too: a bid entered by button spends a value but names no UID.
    if uid not in sitting.spent and tag.value in sitting.hands[colour]:
        return TagStatus.LEGAL if own else TagStatus.FOREIGN
    if uid in (sitting.played[-1].gold, sitting.played[-1].silver):
        return TagStatus.JUST_PLAYED
    return TagStatus.SPENT if own else TagStatus.CAPTURED
