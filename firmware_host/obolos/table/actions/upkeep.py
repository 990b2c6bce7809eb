"""The table looks after itself: about, a check, a backup, the scoreboard and switching off."""

from obolos.model.seats import Seat
from obolos.model.views import Notice
from obolos.table.actions.action import Action, Agreement, Condition
from obolos.table.actions.conditions import NOT_UNDER_WAY
from obolos.table.modes.mode import Aside
from obolos.table.modes.upkeep import Addressing, AskingAbout, BackingUp, Checking, Stopping
from obolos.table.state import TableState
from obolos.words.messages import menus, questions


class CheckTable(Action):
    label = menus.to_check

    def do(self, state: TableState, seat: Seat) -> Aside:
        return Checking(state, seat)


class SeeAbout(Action):
    label = menus.to_about

    def do(self, state: TableState, seat: Seat) -> Aside:
        return AskingAbout(state, seat)


class BackUp(Action):
    label = menus.to_back_up
    when = (NOT_UNDER_WAY,)  # the boot partition does not survive a pulled plug

    def do(self, state: TableState, seat: Seat) -> Aside:
        return BackingUp(state, seat)


class SeeAddress(Action):
    label = menus.to_address
    when = (Condition(lambda memory, _: memory.settings.scoreboard),)

    def do(self, state: TableState, seat: Seat) -> Aside:
        return Addressing(state, seat)


class SwitchOff(Action):
    label = menus.to_switch_off
    agreement = Agreement.THE_ASKER

    def question(self, state: TableState, reader: Seat) -> Notice:
        return Notice(questions.switch_off(saving=state.unsaved is None))

    def do(self, state: TableState, seat: Seat) -> Aside:
        return Stopping(state, seat)
