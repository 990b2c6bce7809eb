"""The one list of actions, and the requests that name them."""

import ast
from collections import Counter
from pathlib import Path

import pytest

import obolos
from obolos.model.facts import Memory
from obolos.model.requests import Asked, Asker, Who
from obolos.model.settings import SWITCHES
from obolos.table.actions import ACTIONS
from obolos.table.requests import answer_alone
from obolos.words.messages import refusals
from tests.support.stored import evening, memory_after

MEMORIES = Memory(), memory_after(evening(0)), memory_after(evening(1)[:-6])


@pytest.mark.parametrize("key", [*ACTIONS, "no-such-action"])
def test_every_request_gets_one_answer_and_a_refusal_stores_nothing(key):
    for memory in MEMORIES:
        for details in {"nonsense": 1}, {"name": 7}, {"name": "", "on": None}:
            for who in Who:
                effects = answer_alone(memory, request := Asked(Asker(who), key, details))
                assert [(each.request, bool(each.refusal)) for each in effects] == [(request, True)]


def test_a_guest_needs_the_others_agreement_where_the_owner_does_not(obolos_table):
    table, service = obolos_table, obolos_table.stage.service

    def ask(who, action, **details):
        answered = service.ask(Asked(Asker(who), action, details))
        table.until(answered.done)
        return answered.result().refusal

    assert ask(Who.GUEST, "add-player", name="Circe") is None
    table.gold.bids(4)
    table.silver.bids(7)
    table.clear_up()
    assert ask(Who.GUEST, "seat-player", player=1) == refusals.ask_the_other()
    assert not service.memory.seated(table.gold.seat)
    table.silver.agrees()
    assert service.memory.seated(table.gold.seat).name == "Circe"
    assert ask(Who.OWNER, "seat-player", player=0) is None
    assert ask(Who.GUEST, "remove-player", name="Circe") == refusals.not_yours()
    assert ask(Who.OWNER, "mirror") == refusals.not_now()


@pytest.mark.parametrize("name", SWITCHES)
def test_a_switch_reaches_the_menu_and_the_store_from_its_one_entry(obolos_table, name):
    table, switch = obolos_table, SWITCHES[name]
    table.gold.chooses("Charon: easy")
    was = table.stage.memory.settings.is_on(name)
    table.gold.chooses(switch.on if was else switch.off)
    table.restart()
    assert table.stage.memory.settings.is_on(name) != was


def test_no_public_class_name_is_defined_twice():
    trees = (ast.parse(f.read_bytes()) for f in Path(obolos.__file__).parents[1].rglob("*.py"))
    names = Counter(it.name for tree in trees for it in tree.body if isinstance(it, ast.ClassDef))
    assert [name for name, times in names.items() if times > 1 and name[0] != "_"] == []
