"""Making a token of a spare tag, and naming its player with two buttons."""

from collections.abc import Callable
from itertools import count

from obolos.model.effects import ReadName, Sound
from obolos.model.events import NameRead
from obolos.model.players import NAME_LIMIT, BadPlayer, NameReserved, NameTaken, clean_name
from obolos.model.seats import Seat
from obolos.model.tags import Uid, is_random
from obolos.model.views import Notice
from obolos.table.modes.mode import Aside
from obolos.table.modes.tag_prompt import TagPrompt
from obolos.table.secrecy import Withheld
from obolos.table.state import TableState
from obolos.words.messages import enrolment, players


class NewToken(TagPrompt):
    """Waits for a spare tag."""

    def __init__(self, state: TableState, seat: Seat, then: Callable[[Uid], Aside | None]) -> None:
        super().__init__(state, seat)
        self._then = then

    def shown(self, uid: Uid) -> None:
        if is_random(uid):
            self.state.refuse(Notice(enrolment.tag_unfit()), self.seat)
        elif self.state.memory.uses(uid):
            self.state.refuse(Notice(enrolment.not_a_spare()), self.seat)
        else:
            self.leave(self._then(uid))

    def withheld(self, coin: Withheld) -> None:
        self.state.refuse(Notice(enrolment.not_a_spare()), self.seat)

    def prompt(self) -> Notice:
        return Notice(players.show_token())


class PickName(NewToken):
    """Then offers the name that is written on it, and the myths'. It never offers one in use."""

    def __init__(
        self, state: TableState, seat: Seat, then: Callable[[str, Uid], Aside | None]
    ) -> None:
        super().__init__(state, seat, self._read)
        self._named = then
        self._token: Uid | None = None
        self._wheel: list[str | None] = []  # empty until the tag has been read
        self._turns = 0

    @property
    def awaits_tags(self) -> bool:
        return self._token is None

    @property
    def readers(self) -> tuple[Seat, ...]:
        return () if self._wheel else super().readers

    def step(self) -> None:
        read = self.state.answer(NameRead)
        if read and read.uid == self._token and not self._wheel:
            names = *self._from_the_tag(read.text or ""), *self.state.memory.roster.unused_myths()
            self._wheel = [*dict.fromkeys(names), None]

    def tap(self, seat: Seat) -> None:
        if seat is self.seat and self._wheel:
            if not self.state.announcer.showing(seat):
                self._turns += 1
            self.state.announcer.hush(seat)
        else:
            super().tap(seat)

    def hold(self, seat: Seat) -> None:
        if seat is not self.seat or not (self._token and self._wheel):
            super().hold(seat)
        elif self.state.announcer.showing(seat):  # it hides the name that a hold would take
            self.state.announcer.hush(seat)
        else:
            self.leave(self._named(self._choice, self._token) if self._choice else None)

    def prompt(self) -> Notice:
        if self._token is None:
            return super().prompt()
        if not self._wheel:
            return Notice(players.reading_token())
        return Notice(players.offer_name(name=self._choice) if self._choice else players.no_name())

    @property
    def _choice(self) -> str | None:
        return self._wheel[self._turns % len(self._wheel)]

    def _read(self, uid: Uid) -> Aside:
        if uid != self._token:
            self._token, self._wheel, self._turns = uid, [], 0
            self.state.sound(Sound.ACCEPTED)
            self.state.ask_afresh(ReadName(self.seat, uid), NameRead)
        return self

    def _from_the_tag(self, text: str) -> list[str]:
        """A second Circe is told that the name is taken, and is offered Circe 2."""
        roster = self.state.memory.roster
        try:
            name = clean_name(text.strip()[:NAME_LIMIT])
            roster.including(roster.newcomer(name))
        except (NameTaken, NameReserved) as error:
            self.state.refuse(Notice(players.name_in_use()), self.seat)
            if isinstance(error, NameReserved):
                return []
            numbered = (f"{name[: NAME_LIMIT - 4].strip()} {n}" for n in count(2))
            return [next(each for each in numbered if not roster.named(each))]
        except BadPlayer:
            return []
        return [name]
