"""Where each action stands in the menu, the likeliest first. Each knows when it is offered.

No list has more than seven items, Close included. The first item of each leads to a question or to
nothing lasting, so holding again and again destroys nothing.
"""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple, Protocol

from obolos.model.messages import Say
from obolos.model.requests import Asker, Who
from obolos.model.seats import Seat
from obolos.model.settings import SWITCHES
from obolos.table.actions import book, games, players, repairs, settings, tags, upkeep
from obolos.table.actions.action import Condition
from obolos.table.actions.conditions import BETWEEN_GAMES
from obolos.table.modes.menu import Choosing, Item
from obolos.table.state import TableState
from obolos.words.messages import menus

MOST_ITEMS = 7


class _Entry(Protocol):
    def items(self, state: TableState, seat: Seat) -> list[Item]: ...


class _Switch(NamedTuple):
    name: str

    def items(self, state: TableState, seat: Seat) -> list[Item]:
        return settings.Setting.item(self.name, state, seat)


class _Submenu(NamedTuple):
    label: Say[[]]
    title: Say[[]]
    entries: Sequence[_Entry]
    when: tuple[Condition, ...] = ()

    def items(self, state: TableState, seat: Seat) -> list[Item]:
        asker = Asker(Who.BUTTONS, seat)
        offered = all(each.holds(state.memory, asker) for each in self.when)
        listing = partial(_items, self.entries, state, seat)
        opening = partial(Choosing, state, seat, self.title(), listing)
        return [Item(self.label(), opening)] if offered and listing() else []


_PLAYERS = _Submenu(
    menus.to_players,
    menus.players_menu,
    (
        players.AddPlayer,
        players.PlayUnnamed,
        players.SeatPlayer,
        players.ReplaceToken,
        players.RemovePlayer,
    ),
    BETWEEN_GAMES,
)
_GAMES = _Submenu(
    menus.to_games,
    menus.games_menu,
    (
        *(games.Mirror, repairs.Even, games.EnterPlainCards, games.NewMatch, _PLAYERS),
        *(games.Practise, games.SeeRounds, games.DealAgain, repairs.BackToLastGame),
    ),
)
_CORRECT = _Submenu(
    menus.to_correct,
    menus.correct_menu,
    (
        *(repairs.TurnCard, repairs.SwapCards, repairs.CorrectRow),
        *(games.EnterBids, tags.ReplaceCoin, repairs.Abandon),
        *(book.AssignGame, book.VoidGame),
    ),
)
_SETTINGS = _Submenu(
    menus.to_settings,
    menus.settings_menu,
    (
        *(settings.LargePrint, settings.ChooseLanguage),
        *(_Switch(name) for name in SWITCHES if name != "scoreboard"),
    ),
)
_TAGS = _Submenu(
    menus.to_tags,
    menus.tags_menu,
    (tags.IdentifyTag, tags.EnrolCoinsAnew, tags.EnrolCardsAnew, tags.CheckWiring),
    BETWEEN_GAMES,
)
_SCOREBOARD = _Submenu(
    menus.to_scoreboard, menus.scoreboard_menu, (upkeep.SeeAddress, _Switch("scoreboard"))
)
_UPKEEP = _Submenu(
    menus.to_upkeep,
    menus.upkeep_menu,
    (upkeep.CheckTable, upkeep.BackUp, _SCOREBOARD, _TAGS, games.SeeRules, upkeep.SeeAbout),
)


def main_menu(state: TableState, seat: Seat) -> Choosing:
    """The rules are always under "The table", and stand here too when there is room."""
    first = _items(_of_the_moment(state), state, seat)
    last = _items((upkeep.SwitchOff, _SETTINGS, _UPKEEP), state, seat)
    has_room = len(first) + len(last) + 1 < MOST_ITEMS
    rules = games.SeeRules.items(state, seat) if has_room else []
    return Choosing(state, seat, menus.menu(), first + rules + last)


def _of_the_moment(state: TableState) -> list[_Entry]:
    if not state.memory.enrolment.tags:
        return [tags.CheckWiring]
    sitting = state.sitting
    dead_reader = any(state.pocket(each).broken for each in state.in_play.players)
    bids: list[_Entry] = [games.EnterBids] if dead_reader else []
    if state.memory.practice:
        return [repairs.Undo, games.EndPractice, games.EnterBids]
    if sitting.under_way:
        return [repairs.Undo, *bids, _CORRECT._replace(label=menus.to_correct_or_abandon)]
    if sitting.begun:
        return [repairs.Undo, _GAMES, _CORRECT]
    if sitting.players_row:
        return [*(bids or [repairs.Even]), _CORRECT, _GAMES]
    return [*bids, _GAMES, _CORRECT]


def _items(entries: Sequence[_Entry], state: TableState, seat: Seat) -> list[Item]:
    return [item for entry in entries for item in entry.items(state, seat)]
