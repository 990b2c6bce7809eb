"""The one barrier between the readers and the modes.

A mode learns of tags only from `Mode.arrive`, and all that it is given has come through
`disclosed`. Which reader heard a tag proves nothing, since one can hear the other's pocket while
that pocket's own misses it. So the barrier goes by what a tag is: a coin that may be a player's bid
is withheld, unless that player has asked to show it, in their own open pocket. That holds
against Charon too, since one player alone can put him in the seat of another who has bid.
"""

from collections.abc import Mapping
from enum import Enum, auto

from obolos.model.facts import Memory, Setup
from obolos.model.seats import SEATS, Seat
from obolos.model.tags import Uid
from obolos.table.pocket import Pocket
from obolos.table.tag_status import TagStatus, tag_status


class Withheld(Enum):
    """Stands for a coin, and is the same whichever coin that is."""

    IN_PLAY = auto()  # its player could bid it now
    IN_A_POCKET = auto()  # it may be lying in wait under a lid, or across the table


Arrival = Uid | Withheld


def disclosed(
    memory: Memory, pockets: Mapping[Seat, Pocket], uid: Uid, heard_at: Seat, asker: Seat | None
) -> Arrival:
    """What a mode may know of a tag. `asker` is the player who opened the mode to show it tags."""
    tag, sitting = memory.enrolment.by_uid.get(uid), memory.in_play
    if tag is None or tag.colour is None or sitting is None:
        return uid
    # Enrolling the coins anew takes both players' word that they have stopped bidding.
    bidding = not sitting.over and memory.draft.setup is not Setup.COINS
    for seat in SEATS:
        if bidding and tag_status(memory, seat, uid) is TagStatus.LEGAL:
            if seat is not asker or seat is not heard_at:
                return Withheld.IN_PLAY
            if pockets[seat].closed:
                return Withheld.IN_A_POCKET
    # Outside a game's course, a swap of colours or a new deal can make any coin a bid.
    if not (bidding and sitting.begun):
        across = pockets[heard_at.other]
        if across.closed or uid in across.antenna.tags or pockets[heard_at].closed:
            return Withheld.IN_A_POCKET
    return uid
