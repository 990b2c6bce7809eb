from abc import abstractmethod

from obolos.model.seats import Seat
from obolos.model.tags import Uid
from obolos.model.views import Notice, TwoWay
from obolos.table import seat_view
from obolos.table.modes.mode import Aside
from obolos.table.secrecy import Arrival, Withheld
from obolos.table.state import TableState
from obolos.words.messages import enrolment


class TagPrompt(Aside):
    """One player shows tags to their own reader. The other pocket, maybe a bid, is ignored."""

    idle_ms = 60_000

    def __init__(self, state: TableState, seat: Seat) -> None:
        super().__init__(state)
        self.seat = self.asker = seat
        self.seats = (seat,)

    @abstractmethod
    def shown(self, uid: Uid) -> None: ...

    @abstractmethod
    def withheld(self, coin: Withheld) -> None: ...

    @abstractmethod
    def prompt(self) -> Notice: ...

    @property
    def readers(self) -> tuple[Seat, ...]:
        return (self.seat,)

    @property
    def awaits_tags(self) -> bool:
        return True

    def arrive(self, seat: Seat, tags: list[Arrival]) -> None:
        if seat is not self.seat or self.state.cross_talk:
            return
        self.state.lapse(seat)  # a coin that is being shown is not a bid
        self.state.announcer.hush(seat)
        match tags:
            case [Withheld() as coin]:
                self.withheld(coin)
            case [str(uid)]:
                self.shown(uid)
            case _:
                self.state.refuse(Notice(enrolment.tags_crowded()), seat)

    def tap(self, seat: Seat) -> None:
        if seat is self.seat:
            self.leave()

    def hold(self, seat: Seat) -> None:
        if seat is self.seat:
            self.leave()

    def picture(self) -> TwoWay:
        waiting = Notice(enrolment.please_wait())
        return seat_view.two_way(lambda seat: self.prompt() if seat is self.seat else waiting)
