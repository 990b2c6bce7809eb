"""Naming players from the page, which has a keyboard where the table has none."""

from __future__ import annotations

from dataclasses import replace

from obolos.browser.asking import Asking
from obolos.emulator import pieces
from obolos.emulator.hardware.ntag import CannotWrite
from obolos.emulator.refused import Refused
from obolos.model.events import PlayerChosen, RosterChosen
from obolos.model.players import MOST_PLAYERS, NAME_LIMIT, NOBODY, BadPlayer, Player, clean_name
from obolos.words.page import Refusal


async def add(asking: Asking) -> None:
    """A newcomer gets a token, which appears in the drawer."""
    memory = asking.emulation.service.memory
    if len(memory.roster.players) >= MOST_PLAYERS:
        raise Refused(Refusal.ROSTER_FULL, most=MOST_PLAYERS)
    await _name(
        asking, memory.roster.newcomer("", pieces.new_token(memory, asking.emulation.written))
    )


async def write_tag(asking: Asking) -> None:
    """As a phone would, for the table's menu to read. A tag not yet enrolled is written over."""
    emulation, name = asking.emulation, _clean_name(asking)
    uid = pieces.new_token(emulation.service.memory)
    try:
        emulation.rig.stickers.write_text(uid, name)
    except CannotWrite as error:
        raise Refused(Refusal.TOO_LONG_FOR_A_TAG) from error
    emulation.written[uid] = name


async def rename(asking: Asking) -> None:
    await _name(asking, _player(asking))


async def remove(asking: Asking) -> None:
    roster = asking.emulation.service.memory.roster
    await asking.emulation.choose(RosterChosen(roster.without(_player(asking).id)))


async def seat(asking: Asking) -> None:
    emulation = asking.emulation
    player_id = NOBODY if asking.number("player") == NOBODY else _player(asking).id
    for each in asking.seats:
        sitting = emulation.service.memory.sitting
        if not sitting or sitting.under_way or sitting.practice:
            raise Refused(Refusal.FINISH_FIRST)
        if sitting.player_ids[each] != player_id:
            choose = emulation.rearrange if sitting.over else emulation.choose
            await choose(PlayerChosen(each, player_id))


async def _name(asking: Asking, player: Player) -> None:
    roster, name = asking.emulation.service.memory.roster, _clean_name(asking)
    if (other := roster.named(name)) and other.id != player.id:
        raise Refused(Refusal.NAME_TAKEN, name=other.name)
    if name != player.name:
        await asking.emulation.choose(RosterChosen(roster.including(replace(player, name=name))))


def _clean_name(asking: Asking) -> str:
    try:
        return clean_name(asking.text("name"))
    except BadPlayer as error:
        raise Refused(Refusal.NOT_A_NAME, most=NAME_LIMIT) from error


def _player(asking: Asking) -> Player:
    if player := asking.emulation.service.memory.roster.by_id.get(asking.number("player")):
        return player
    raise Refused(Refusal.NO_SUCH_PLAYER)
