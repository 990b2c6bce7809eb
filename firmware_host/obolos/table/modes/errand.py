from abc import abstractmethod

from obolos.table import halves
from obolos.table.modes.mode import Aside
from obolos.table.seats import Seat
from obolos.table.tabletop import Tabletop
from obolos.table.tags import Uid
from obolos.table.views import Notice, TwoWay
from obolos.table.words import Say


class Errand(Aside):
    """One player shows tags to their own reader. The other pocket, maybe a bid, is ignored."""

    idle_ms = 60_000

    def __init__(self, top: Tabletop, seat: Seat) -> None:
        super().__init__(top)
        self.seat = seat

    @abstractmethod
    def shown(self, uid: Uid) -> None: ...

    @abstractmethod
    def prompt(self) -> Notice: ...

    @property
    def readers(self) -> tuple[Seat, ...]:
        return (self.seat,)

    def arrive(self, seat: Seat, uids: list[Uid]) -> None:
        if seat is not self.seat or self.top.cross_talk:
            return
        self.top.pockets[seat].lapse()  # a coin that is being shown is not a bid
        if len(uids) > 1:
            self.top.refuse(Say.TAGS_CROWDED.notice(), seat)
        else:
            self.top.announcer.hush(seat)
            self.shown(uids[0])

    def tap(self, seat: Seat) -> None:
        if seat is self.seat:
            self.leave()

    def picture(self) -> TwoWay:
        waiting = Say.PLEASE_WAIT.notice()
        return halves.two_way(lambda seat: self.prompt() if seat is self.seat else waiting)
