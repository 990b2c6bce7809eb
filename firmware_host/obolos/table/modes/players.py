"""Naming players, with two buttons and a spare tag."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from obolos.model.effects import ReadName, Sound
from obolos.model.events import NameRead
from obolos.model.messages import Say
from obolos.model.players import MOST_PLAYERS, NAME_LIMIT, NOBODY, BadPlayer, Player, clean_name
from obolos.model.seats import Seat
from obolos.model.tags import Uid, is_random
from obolos.model.views import Notice
from obolos.table.choices import change_roster, seat_player
from obolos.table.modes.confirm import Confirm
from obolos.table.modes.menu import Choosing, Item
from obolos.table.modes.mode import Aside
from obolos.table.modes.tag_prompt import TagPrompt
from obolos.table.secrecy import Arrival, Withheld
from obolos.table.state import TableState
from obolos.words.messages import enrolment, menus, players, questions


def seat_by_token(state: TableState, seat: Seat, tags: list[Arrival]) -> None:
    match tags:
        case [str(uid)] if player := state.memory.roster.by_token.get(uid):
            seat_player(state, seat, player.id)


def players_menu(state: TableState, seat: Seat) -> Aside:
    named = sorted(state.memory.roster.players, key=lambda player: player.name.casefold())

    def pick(then: Callable[[Player], Aside | None]) -> Aside:
        items = [Item(menus.to_player(name=each.name), partial(then, each)) for each in named]
        return Choosing(state, seat, menus.who_menu(), items)

    def remove(player: Player) -> Aside:
        question = Notice(questions.remove_player(name=player.name))
        agreed = partial(change_roster, state, state.memory.roster.without(player.id))
        return Confirm(state, seat, lambda _: question, agreed, judge=seat)

    seated = state.sitting.player_ids[seat] in state.memory.roster.by_id
    offers: list[tuple[object, Say[[]], Callable[[], Aside | None]]] = [
        (len(named) < MOST_PLAYERS, menus.to_new_player, partial(NewToken, state, seat, None)),
        (seated, menus.to_unseat, partial(seat_player, state, seat, NOBODY)),
        (named, menus.to_seat, partial(pick, lambda player: seat_player(state, seat, player.id))),
        (named, menus.to_new_token, partial(pick, partial(NewToken, state, seat))),
        (named, menus.to_remove_player, partial(pick, remove)),
    ]
    items = [Item(say(), act) for offered, say, act in offers if offered]
    return Choosing(state, seat, menus.players_menu(), items)


class NewToken(TagPrompt):
    """For a player whose token is lost or, with no `player`, for somebody who then picks a name."""

    def __init__(self, state: TableState, seat: Seat, player: Player | None) -> None:
        super().__init__(state, seat)
        self._player = player
        self._token: Uid | None = None
        self._turns = 0

    @property
    def awaits_tags(self) -> bool:
        return self._token is None

    def shown(self, uid: Uid) -> None:
        state = self.state
        if is_random(uid):
            state.refuse(Notice(enrolment.tag_unfit()), self.seat)
        elif state.memory.uses(uid):
            state.refuse(Notice(enrolment.not_a_spare()), self.seat)
        elif self._player:
            self._enrol(replace(self._player, token=uid))
        elif uid != self._token:
            self._token, self._turns = uid, 0
            state.sound(Sound.ACCEPTED)
            state.ask_afresh(ReadName(self.seat, uid), NameRead)

    def withheld(self, coin: Withheld) -> None:
        self.state.refuse(Notice(enrolment.not_a_spare()), self.seat)

    def tap(self, seat: Seat) -> None:
        if seat is self.seat and self._names():
            self._turns += 1
        else:
            super().tap(seat)

    def hold(self, seat: Seat) -> None:
        if seat is not self.seat or not self._names():
            return
        if (name := self._choice()) is None:
            self.leave()
            return
        memory = self.state.memory
        reading = memory.reading(seat)  # in which they have just read their way here
        new = replace(
            memory.roster.newcomer(name), language=reading.language, large_print=reading.large_print
        )
        self._enrol(replace(memory.roster.named(name) or new, token=self._token))

    def prompt(self) -> Notice:
        if self._token is None:
            return Notice(players.show_token())
        if not self._names():
            return Notice(players.reading_token())
        name = self._choice()
        return Notice(players.offer_name(name=name) if name else players.no_name())

    def _names(self) -> list[str]:
        """The name on the tag, then the myths'. None until the tag has been read."""
        read = self.state.answer(NameRead)
        if not (read and read.uid == self._token):
            return []
        myths = self.state.memory.roster.unused_myths()
        try:
            return [clean_name((read.text or "").strip()[:NAME_LIMIT]), *myths]
        except BadPlayer:
            return myths

    def _choice(self) -> str | None:
        wheel = [*self._names(), None]
        return wheel[self._turns % len(wheel)]

    def _enrol(self, player: Player) -> None:
        state = self.state
        try:
            change_roster(state, state.memory.roster.including(player))
        except BadPlayer:  # an import has filled the roster, or taken the name, meanwhile
            state.refuse(Notice(enrolment.not_a_spare()), self.seat)
        else:
            seat_player(state, self.seat, player.id)
        self.leave()
