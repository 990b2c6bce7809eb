"""Both pockets. All that the readers hear stays in here, but for what `secrecy` lets by."""

from collections.abc import Callable
from functools import partial

from obolos.model.events import Read
from obolos.model.facts import Memory
from obolos.model.seats import SEATS, Seat
from obolos.model.tags import Uid
from obolos.table.antenna import GONE_MS
from obolos.table.clock import Clock
from obolos.table.pocket import Pocket
from obolos.table.secrecy import Arrival, disclosed
from obolos.table.tag_status import TagStatus, tag_status


class Pockets(dict[Seat, Pocket]):
    def __init__(self, clock: Clock, memory: Callable[[], Memory]) -> None:
        self._memory = memory
        super().__init__({seat: Pocket(clock, partial(self._judge, seat)) for seat in SEATS})

    def read(self, read: Read, asker: Seat | None) -> list[Arrival]:
        arrived = self[read.seat].read(read)
        return [disclosed(self._memory(), self, uid, read.seat, asker) for uid in arrived]

    def lapse(self) -> None:
        for pocket in self.values():
            pocket.lapse()

    @property
    def cross_talk(self) -> bool:
        return self[Seat.NEAR].antenna.shares_a_tag_with(self[Seat.FAR].antenna)

    @property
    def colours_crossed(self) -> bool:
        """Each holds one coin, of the other's colour."""
        return not self.cross_talk and all(
            len(pocket.antenna.tags) == 1 and pocket.statuses() == [TagStatus.FOREIGN]
            for pocket in self.values()
        )

    @property
    def readers_crossed(self) -> bool:
        """USB readers can come back under each other's names. A seal shows that they have not."""
        if any(pocket.proven for pocket in self.values()):
            return False
        foreign = [seat for seat in SEATS if self[seat].statuses() == [TagStatus.FOREIGN]]
        if len(foreign) != 1:
            return bool(foreign)
        hears, other = self[foreign[0]], self[foreign[0].other]
        # A lid was shut on nothing, just as that player's coin turned up across the table.
        came, shut = hears.lying_since, other.shut_at
        together = came is not None and shut is not None and came <= shut + GONE_MS
        return together and other.lying_since is None and other.covered()

    def _judge(self, seat: Seat, uid: Uid) -> TagStatus:
        return tag_status(self._memory(), seat, uid)
