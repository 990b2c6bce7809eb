"""The switches, and how each seat's half is written."""

from dataclasses import replace
from functools import partial

from obolos.model.facts import Why
from obolos.model.languages import LANGUAGES
from obolos.model.requests import Asker, Refused, Who
from obolos.model.seats import Seat
from obolos.model.settings import SWITCHES, Reading
from obolos.model.sitting import Dealt
from obolos.table.actions.action import PLAYERS, PLAYERS_AND_HOST, Action, with_details
from obolos.table.modes.menu import Choosing, Item
from obolos.table.modes.mode import Aside
from obolos.table.modes.upkeep import Addressing
from obolos.table.state import TableState
from obolos.words.messages import menus, refusals


@with_details
class Setting(Action):
    """Turn one of `SWITCHES` on or off."""

    name: str
    on: bool

    who = PLAYERS_AND_HOST

    @classmethod
    def item(cls, name: str, state: TableState, seat: Seat) -> list[Item]:
        in_play, on = state.memory.in_play, state.memory.settings.is_on(name)
        suits = SWITCHES[name].suits(
            solo=bool(in_play and in_play.solo), lids=bool(state.fittings.lids)
        )
        flip = partial(cls(name, not on).choose, state, seat)
        item = Item(menus.to_switch(switch=name, on=on), flip, stays=True)
        return [item] if suits else []

    def check(self, state: TableState, asker: Asker) -> None:
        names = [name for name, it in SWITCHES.items() if it.on_page or asker.who is Who.BUTTONS]
        if self.name not in names:
            raise Refused(refusals.not_a_choice(key="name", choices=", ".join(names)))

    def do(self, state: TableState, seat: Seat) -> Aside | None:
        was, sitting = state.memory.settings, state.memory.sitting
        if (now := was.switched(self.name, self.on)) != was:
            state.save(Why.SETTINGS, now)
        shuffled = sitting and sitting.untouched and sitting.dealt is Dealt.SHUFFLED
        if now.fair_deals > was.fair_deals and shuffled and not state.memory.practice:
            state.deal()
        return Addressing(state, seat) if now.scoreboard > was.scoreboard else None


@with_details
class LargePrint(Action):
    on: bool

    @classmethod
    def items(cls, state: TableState, seat: Seat) -> list[Item]:
        on = state.reading(seat).large_print
        flip = partial(cls(not on).choose, state, seat)
        return [Item(menus.to_large_print(on=on), flip)]

    def do(self, state: TableState, seat: Seat) -> None:
        settings, player = state.memory.settings, state.memory.seated(seat)
        if player:  # who takes the choice away with their token
            state.save(
                Why.PLAYERS, state.memory.roster.including(replace(player, large_print=self.on))
            )
        if not player or settings.reading(seat).large_print > self.on:
            reading = Reading(settings.reading(seat).language, self.on)
            state.save(Why.SETTINGS, settings.with_reading(seat, reading))


@with_details
class ChooseLanguage(Action):
    name: str  # its code

    label = menus.to_languages
    who = PLAYERS

    @classmethod
    def pick(cls, state: TableState, seat: Seat) -> Aside:
        items = [
            Item(menus.to_language(name=name), partial(cls(code).choose, state, seat))
            for code, name in LANGUAGES.items()
        ]
        cursor = list(LANGUAGES).index(state.language(seat))
        return Choosing(state, seat, menus.to_languages(), items, cursor)

    def check(self, state: TableState, asker: Asker) -> None:
        if self.name not in LANGUAGES:
            raise Refused(refusals.not_a_choice(key="name", choices=", ".join(LANGUAGES)))

    def do(self, state: TableState, seat: Seat) -> None:
        settings, roster = state.memory.settings, state.memory.roster
        if player := state.memory.seated(seat):  # who takes the choice away with their token
            state.save(Why.PLAYERS, roster.including(replace(player, language=self.name)))
        else:
            reading = replace(settings.reading(seat), language=self.name)
            state.forget_suggestion(seat)
            state.save(Why.SETTINGS, settings.with_reading(seat, reading))
