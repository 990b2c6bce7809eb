"""Who is on the roster, and who sits where."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from functools import partial

from obolos.model.effects import Sound
from obolos.model.evening import Seating
from obolos.model.facts import Fact, Memory, Why
from obolos.model.player_lists import ListedPlayer, with_listed
from obolos.model.players import (
    MOST_PLAYERS,
    NAME_LIMIT,
    NOBODY,
    BadPlayer,
    NameReserved,
    NameTaken,
    Player,
    clean_name,
)
from obolos.model.requests import Asker, Refused, Who
from obolos.model.seats import BySeat, Seat
from obolos.model.sitting import Sitting
from obolos.model.tags import Uid
from obolos.model.views import Notice
from obolos.table.actions.action import (
    AT_THE_TABLE,
    KEEPERS,
    PLAYERS_AND_HOST,
    Action,
    Agreement,
    Condition,
    with_details,
)
from obolos.table.actions.conditions import REAL_GAME, in_the_menu
from obolos.table.modes.menu import Choosing, Item
from obolos.table.modes.mode import Aside
from obolos.table.modes.new_token import NewToken, PickName
from obolos.table.secrecy import Arrival
from obolos.table.state import TableState
from obolos.words.messages import menus, players, questions, refusals

_SOMEBODY = Condition(lambda memory, _: memory.roster.players, refusals.no_such_player)


@with_details
class AddPlayer(Action):
    name: str
    token: Uid | None = None

    label = menus.to_new_player
    who = PLAYERS_AND_HOST | KEEPERS

    @classmethod
    def items(cls, state: TableState, seat: Seat) -> list[Item]:
        return super().items(state, seat) if len(state.memory.roster.players) < MOST_PLAYERS else []

    @classmethod
    def pick(cls, state: TableState, seat: Seat) -> Aside:
        """They keep the language and print in which they have just read their way here."""

        def add_and_seat(name: str, token: Uid) -> Aside | None:
            reading = state.memory.reading(seat)
            cls(name, token).choose(state, seat)
            if not (added := state.memory.roster.by_token.get(token)):
                return None
            _keep(state, replace(added, language=reading.language, large_print=reading.large_print))
            return SeatPlayer(added.id).choose(state, seat)

        return PickName(state, seat, add_and_seat)

    def check(self, state: TableState, asker: Asker) -> None:
        if len(state.memory.roster.players) >= MOST_PLAYERS:
            raise Refused(refusals.roster_full(most=MOST_PLAYERS))
        _must_be_spare(state.memory, self.token)

    def do(self, state: TableState, seat: Seat) -> None:
        with _refusing_bad_names():
            _keep(state, state.memory.roster.newcomer(clean_name(self.name), self.token))


@with_details
class RenamePlayer(Action):
    player: int
    name: str

    who = KEEPERS

    def do(self, state: TableState, seat: Seat) -> None:
        with _refusing_bad_names():
            _keep(state, replace(_player(state, self.player), name=clean_name(self.name)))


@with_details
class ImportPlayers(Action):
    rows: tuple[ListedPlayer, ...]

    who = frozenset({Who.COMMAND})

    def do(self, state: TableState, seat: Seat) -> None:
        try:
            roster = with_listed(state.memory.roster, self.rows, state.memory.enrolment)
        except BadPlayer as error:
            raise Refused(refusals.in_english(cause=str(error))) from error
        if roster != state.memory.roster:
            state.note(Why.PLAYERS, roster)


@with_details
class RemovePlayer(Action):
    """Their finished games stay, unnamed. By name, since a restore may give an id to another."""

    name: str

    label = menus.to_remove_player
    who = AT_THE_TABLE | KEEPERS
    when = (in_the_menu(_SOMEBODY),)
    agreement = Agreement.THE_ASKER

    @classmethod
    def pick(cls, state: TableState, seat: Seat) -> Aside:
        return _pick_player(state, seat, lambda player: cls(player.name).choose(state, seat))

    def question(self, state: TableState, reader: Seat) -> Notice:
        player = state.memory.roster.named(self.name)
        return Notice(questions.remove_player(name=state.name_of(player) if player else self.name))

    def do(self, state: TableState, seat: Seat) -> None:
        player = player_called(state.memory, self.name)
        state.reseat(lambda seating: seating.without(player.id))
        state.note(Why.PLAYERS, state.memory.roster.without(player.id))


@with_details
class MergePlayers(Action):
    """Two records of one person become one, which has the games of both."""

    name: str
    into: str

    who = KEEPERS

    def do(self, state: TableState, seat: Seat) -> None:
        memory = state.memory
        old, into = player_called(memory, self.name), player_called(memory, self.into)
        if old == into:
            raise Refused(refusals.same_player())

        roster = memory.roster.merging(old, into)

        def merged(ids: BySeat) -> BySeat:
            ids = roster.current_ids(ids)
            return ids.having(Seat.FAR, NOBODY) if ids.near == ids.far else ids

        def renamed(sitting: Sitting) -> Sitting:
            """So that its match goes on. A finished game between the two is left as it was."""
            between_them = {old.id, into.id} == {sitting.player_ids[each] for each in Seat}
            ids = (
                sitting.player_ids if between_them and sitting.over else merged(sitting.player_ids)
            )
            match = replace(sitting.match, displaced=roster.current(sitting.match.displaced))
            previous = sitting.previous and renamed(sitting.previous)
            return replace(sitting, player_ids=ids, match=match, previous=previous)

        facts: list[Fact] = [roster, Seating(merged(memory.seating.player_ids))]
        facts += filter(None, (memory.sitting and renamed(memory.sitting), memory.practice))
        state.note(Why.PLAYERS, *facts)


@with_details
class ReplaceToken(Action):
    player: int
    token: Uid

    label = menus.to_new_token
    when = (_SOMEBODY,)

    @classmethod
    def pick(cls, state: TableState, seat: Seat) -> Aside:
        def ask_for_a_spare(player: Player) -> Aside:
            return NewToken(state, seat, lambda uid: cls(player.id, uid).choose(state, seat))

        return _pick_player(state, seat, ask_for_a_spare)

    def check(self, state: TableState, asker: Asker) -> None:
        _must_be_spare(state.memory, self.token)

    def do(self, state: TableState, seat: Seat) -> None:
        """Nobody changes seats for it, so the match goes on."""
        player = _player(state, self.player)
        _keep(state, replace(player, token=self.token))
        state.sound(Sound.ACCEPTED)
        state.announcer.say(seat, Notice(players.token_replaced(name=state.name_of(player))))


@with_details
class SeatPlayer(Action):
    """A game that is over keeps its players, and is followed. Any other becomes the newcomer's."""

    player: int = NOBODY

    label = menus.to_seat
    who = PLAYERS_AND_HOST
    when = *REAL_GAME, _SOMEBODY

    @classmethod
    def pick(cls, state: TableState, seat: Seat) -> Aside | None:
        return _pick_player(state, seat, lambda player: cls(player.id).choose(state, seat))

    def check(self, state: TableState, asker: Asker) -> None:
        if self.player:
            _player(state, self.player)
        if state.sitting.under_way and asker.seat not in state.sitting.players:
            raise Refused(refusals.finish_first())

    def needs(self, memory: Memory) -> Agreement:
        under_way = memory.sitting and memory.sitting.under_way
        return Agreement.THE_OPPONENT if under_way else Agreement.NOBODY

    def question(self, state: TableState, reader: Seat) -> Notice:
        player = state.memory.roster.by_id.get(self.player)
        name = player and state.name_of(player)
        return Notice(questions.take_seat(name=name) if name else questions.unseat())

    def do(self, state: TableState, seat: Seat) -> None:
        state.sit_down(seat)
        if state.sitting.over and self.player != state.memory.seating.player_ids[seat]:
            state.deal()
        if self.player and seat not in state.sitting.players:  # a person takes Charon's seat
            state.reset_to(Why.OPPONENT, state.sitting.against(None))
        state.reseat(lambda seating: seating.with_player(seat, self.player))
        if player := state.memory.seated(seat):
            state.sound(Sound.ACCEPTED)
            name = state.name_of(player)
            welcome = players.welcome(name=name, colour=state.sitting.colour(seat))
            state.announcer.say(seat, Notice(welcome))
            if seat.other in state.sitting.players:
                state.announcer.say(seat.other, Notice(players.sits_opposite(name=name)))


class PlayUnnamed(SeatPlayer):
    label = menus.to_unseat
    who = AT_THE_TABLE
    when = *REAL_GAME, Condition(lambda memory, asker: memory.seated(asker.seat))

    @classmethod
    def pick(cls, state: TableState, seat: Seat) -> Aside | None:
        return cls().choose(state, seat)


def seat_by_token(state: TableState, seat: Seat, tags: list[Arrival]) -> Aside | None:
    """In mid-game, the token of somebody who is playing already is only in the way."""
    sitting = state.sitting
    match tags:
        case [str(uid)] if player := state.memory.roster.by_token.get(uid):
            playing = player.id in (sitting.player_ids.near, sitting.player_ids.far)
            in_the_way = sitting.under_way and (playing or seat not in sitting.players)
            if not (in_the_way or state.memory.practice):
                return SeatPlayer(player.id).choose(state, seat)
    return None


def player_called(memory: Memory, name: str) -> Player:
    with _refusing_bad_names():
        name = clean_name(name)
    if player := memory.roster.named(name):
        return player
    raise Refused(refusals.nobody_called(name=name))


def _player(state: TableState, player_id: int) -> Player:
    if player := state.memory.roster.by_id.get(player_id):
        return player
    raise Refused(refusals.no_such_player())


def _must_be_spare(memory: Memory, token: Uid | None) -> None:
    if token and memory.uses(token):
        raise Refused(refusals.tag_in_use())


def _keep(state: TableState, player: Player) -> None:
    if (roster := state.memory.roster.including(player)) != state.memory.roster:
        state.note(Why.PLAYERS, roster)


@contextmanager
def _refusing_bad_names() -> Iterator[None]:
    try:
        yield
    except NameTaken as error:
        raise Refused(refusals.name_taken(name=error.name)) from error
    except NameReserved as error:
        raise Refused(refusals.name_reserved(name=error.name)) from error
    except BadPlayer as error:
        raise Refused(refusals.not_a_name(most=NAME_LIMIT)) from error


def _pick_player(state: TableState, seat: Seat, then: Callable[[Player], Aside | None]) -> Aside:
    items = [
        Item(menus.to_player(name=state.name_of(player)), partial(then, player))
        for player in state.memory.roster.alphabetical()
    ]
    return Choosing(state, seat, menus.who_menu(), items)
