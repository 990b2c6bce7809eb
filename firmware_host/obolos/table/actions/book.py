"""Putting the game book right. Each stores the game anew, so nothing is destroyed."""

from dataclasses import replace
from functools import partial

from obolos.model.facts import Memory
from obolos.model.players import NOBODY, Player
from obolos.model.requests import Asker, Refused
from obolos.model.seats import Seat
from obolos.model.sitting import Dealt, Mark, Played, Sitting
from obolos.model.views import Notice
from obolos.rules import ROUNDS, Colour, Game
from obolos.table import game_book
from obolos.table.actions.action import (
    AT_THE_TABLE,
    KEEPERS,
    Action,
    Agreement,
    Condition,
    with_details,
)
from obolos.table.actions.conditions import in_the_menu
from obolos.table.actions.players import player_called
from obolos.table.modes.menu import Choosing, Item
from obolos.table.modes.mode import Aside
from obolos.table.state import TableState
from obolos.words.messages import book, menus, refusals

_JUST_ENDED = Condition(lambda memory, _: memory.last_finished and not memory.practice)


@with_details
class AddGame(Action):
    """One that was played on paper. An empty name leaves that side unnamed."""

    record: Game
    gold: str = ""
    silver: str = ""

    who = KEEPERS

    def do(self, state: TableState, seat: Seat) -> None:
        if not self.record.finished:
            raise Refused(refusals.unfinished_record(count=len(self.record.bids)))
        game = Game(
            self.record.deal, tuple((int(g), int(s)) for g, s in self.record.bids)
        )  # not 4.0
        sitting = Sitting(0, game, (Played(),) * ROUNDS, dealt=Dealt.ENTERED)
        named = _played_by(sitting, state.memory, self.gold, self.silver)
        game_book.add(state, named.marked(Mark.PAPER))


@with_details
class AssignGame(Action):
    """Change who played. A side with no name given stays as it is."""

    game: int
    gold: str | None = None
    silver: str | None = None

    label = book.to_assign
    who = AT_THE_TABLE | KEEPERS
    when = (
        in_the_menu(
            _JUST_ENDED,
            Condition(lambda memory, _: memory.roster.players),
            Condition(
                lambda memory, it: (last := memory.last_finished) and it.seat in last.players
            ),
        ),
    )
    agreement = Agreement.THE_OPPONENT

    @classmethod
    def pick(cls, state: TableState, seat: Seat) -> Aside:
        """Each player names their own side. Naming the other's player exchanges the two."""
        last, roster = state.memory.last_finished, state.memory.roster
        assert last
        own, other = (roster.by_id.get(last.player_ids[each]) for each in (seat, seat.other))

        def item(player: Player | None) -> Item:
            name = player.name if player else ""
            names = name, (own.name if own else "") if other and other.name == name else None
            action = cls(last.number, *(names if seat is last.gold_seat else names[::-1]))
            label = menus.to_player(name=state.name_of(player)) if player else book.to_nobody()
            return Item(label, partial(action.choose, state, seat))

        items = [*map(item, roster.alphabetical()), item(None)]
        return Choosing(state, seat, book.assign_menu(), items)

    def check(self, state: TableState, asker: Asker) -> None:
        self._assigned(state)

    def question(self, state: TableState, reader: Seat) -> Notice:
        sitting = self._assigned(state)
        player = state.memory.roster.by_id.get(sitting.player_ids[reader])
        name = player and state.name_of(player)
        return Notice(book.assign(name=name) if name else book.assign_to_nobody())

    def do(self, state: TableState, seat: Seat) -> None:
        assigned = self._assigned(state)
        if assigned != game_book.finished(state, self.game):
            game_book.amend(state, assigned.marked(Mark.REASSIGNED))

    def _assigned(self, state: TableState) -> Sitting:
        sitting = game_book.finished(state, self.game)
        return _played_by(sitting, state.memory, self.gold, self.silver)


@with_details
class VoidGame(Action):
    """Take a game out of the standings or, with `undo`, put it back."""

    game: int
    undo: bool = False

    who = AT_THE_TABLE | KEEPERS
    when = (in_the_menu(_JUST_ENDED),)
    agreement = Agreement.THE_OPPONENT

    @classmethod
    def items(cls, state: TableState, seat: Seat) -> list[Item]:
        """Two people who only want to play have no standings, and never meet it."""
        memory, last = state.memory, state.memory.last_finished
        if not last or memory.practice or not memory.roster.players:
            return []
        void = Mark.VOID in last.marks
        return [Item(book.to_void(undo=void), partial(cls(last.number, void).choose, state, seat))]

    def check(self, state: TableState, asker: Asker) -> None:
        game_book.finished(state, self.game)

    def question(self, state: TableState, reader: Seat) -> Notice:
        return Notice(book.void(undo=self.undo))

    def do(self, state: TableState, seat: Seat) -> None:
        sitting = game_book.finished(state, self.game)
        if (Mark.VOID in sitting.marks) == self.undo:
            game_book.amend(state, replace(sitting, marks=sitting.marks ^ {Mark.VOID}))


def _played_by(sitting: Sitting, memory: Memory, gold: str | None, silver: str | None) -> Sitting:
    ids = memory.roster.current_ids(sitting.player_ids)
    for colour, name in zip(Colour, (gold, silver), strict=True):
        if name and sitting.seat(colour) not in sitting.players:
            raise Refused(refusals.charons_side())
        if name is not None:
            player = player_called(memory, name).id if name.strip() else NOBODY
            ids = ids.having(sitting.seat(colour), player)
    if ids.near == ids.far != NOBODY:
        raise Refused(refusals.one_on_both_sides())
    return replace(sitting, player_ids=ids)
