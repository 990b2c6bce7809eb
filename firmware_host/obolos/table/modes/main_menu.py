"""Where each action stands in the menu, the likeliest first. Each knows when it is offered."""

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
_SETTINGS = _Submenu(
    menus.to_settings,
    menus.settings_menu,
    (settings.LargePrint, *(_Switch(name) for name in SWITCHES if name != "scoreboard")),
)
_CORRECT = _Submenu(menus.to_correct, menus.correct_menu, (repairs.TurnCard, repairs.SwapCards))
_TAGS = _Submenu(
    menus.to_tags,
    menus.tags_menu,
    (tags.IdentifyTag, tags.EnrolCoinsAnew, tags.EnrolCardsAnew, tags.CheckWiring),
    BETWEEN_GAMES,
)
_UPKEEP = _Submenu(
    menus.to_upkeep,
    menus.upkeep_menu,
    (upkeep.CheckTable, upkeep.SeeAbout, upkeep.BackUp, upkeep.SeeAddress, _Switch("scoreboard")),
)


def main_menu(state: TableState, seat: Seat) -> Choosing:
    """An evening ends between games, so then the way to switch off is nearer."""
    memory = state.memory
    coins, under_way = bool(memory.enrolment.tags), memory.in_play and memory.in_play.under_way
    dead = coins and any(state.pocket(each).broken for each in state.in_play.players)
    bids_first = dead or memory.practice
    entries: list[_Entry | None] = [
        None if coins else tags.CheckWiring,
        *(games.Mirror, repairs.Undo, games.EndPractice),
        games.EnterBids if bids_first else None,
        *(repairs.Even, games.DealAgain, repairs.BackToLastGame, games.NewMatch, games.Practise),
        *(games.SeeRounds, games.EnterPlainCards, _PLAYERS, repairs.Abandon),
        *(games.SeeRules, settings.ChooseLanguage, _SETTINGS),
        None if under_way else upkeep.SwitchOff,
        *(_CORRECT, book.AssignGame, book.VoidGame),
        None if bids_first else games.EnterBids,
        *(tags.ReplaceCoin, _TAGS, _UPKEEP),
        upkeep.SwitchOff if under_way else None,
    ]
    items = _items([each for each in entries if each], state, seat)
    # A dead reader's notice says that a hold leads to open bids.
    bids = (n for n, item in enumerate(items) if dead and item.label.say is menus.to_open_bids)
    return Choosing(state, seat, menus.menu(), items, next(bids, 0))


def _items(entries: Sequence[_Entry], state: TableState, seat: Seat) -> list[Item]:
    return [item for entry in entries for item in entry.items(state, seat)]
