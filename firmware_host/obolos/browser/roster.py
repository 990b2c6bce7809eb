"""Naming players from the page, which has a keyboard where the table has none."""

from __future__ import annotations

from dataclasses import replace

from obolos.browser.page_request import PageRequest
from obolos.emulator import pieces
from obolos.emulator.hardware.ntag import CannotWrite
from obolos.emulator.refused import Refused
from obolos.model.events import PlayerChosen, RosterChosen
from obolos.model.players import MOST_PLAYERS, NAME_LIMIT, NOBODY, BadPlayer, Player, clean_name
from obolos.words.page import Refusal


async def add(request: PageRequest) -> None:
    """A newcomer gets a token, which appears in the drawer."""
    memory = request.emulation.service.memory
    if len(memory.roster.players) >= MOST_PLAYERS:
        raise Refused(Refusal.ROSTER_FULL, most=MOST_PLAYERS)
    await _name(
        request, memory.roster.newcomer("", pieces.new_token(memory, request.emulation.written))
    )


async def write_tag(request: PageRequest) -> None:
    """As a phone would, for the table's menu to read. A tag not yet enrolled is written over."""
    emulation, name = request.emulation, _clean_name(request)
    uid = pieces.new_token(emulation.service.memory)
    try:
        emulation.rig.stickers.write_text(uid, name)
    except CannotWrite as error:
        raise Refused(Refusal.TOO_LONG_FOR_A_TAG) from error
    emulation.written[uid] = name


async def rename(request: PageRequest) -> None:
    await _name(request, _player(request))


async def remove(request: PageRequest) -> None:
    roster = request.emulation.service.memory.roster
    await request.emulation.choose(RosterChosen(roster.without(_player(request).id)))


async def seat(request: PageRequest) -> None:
    emulation = request.emulation
    player_id = NOBODY if request.number("player") == NOBODY else _player(request).id
    for each in request.seats:
        sitting = emulation.service.memory.sitting
        if not sitting or sitting.under_way or sitting.practice:
            raise Refused(Refusal.FINISH_FIRST)
        if sitting.player_ids[each] != player_id:
            choose = emulation.rearrange if sitting.over else emulation.choose
            await choose(PlayerChosen(each, player_id))


async def _name(request: PageRequest, player: Player) -> None:
    roster, name = request.emulation.service.memory.roster, _clean_name(request)
    if (other := roster.named(name)) and other.id != player.id:
        raise Refused(Refusal.NAME_TAKEN, name=other.name)
    if name != player.name:
        await request.emulation.choose(RosterChosen(roster.including(replace(player, name=name))))


def _clean_name(request: PageRequest) -> str:
    try:
        return clean_name(request.text("name"))
    except BadPlayer as error:
        raise Refused(Refusal.NOT_A_NAME, most=NAME_LIMIT) from error


def _player(request: PageRequest) -> Player:
    if player := request.emulation.service.memory.roster.by_id.get(request.number("player")):
        return player
    raise Refused(Refusal.NO_SUCH_PLAYER)
