"""What can be chosen both in the table's menu and away from it."""

from dataclasses import replace

from obolos.model import events
from obolos.model.effects import Sound
from obolos.model.evenness import evened
from obolos.model.facts import Reading, Settings, Why
from obolos.model.players import NOBODY, Roster
from obolos.model.seats import SEATS, Seat
from obolos.model.sitting import BySeat, Dealt, Level, Sitting, Solo
from obolos.model.views import Notice
from obolos.rules import Colour
from obolos.table.state import TableState
from obolos.words.messages import game, players


def choose(state: TableState, chosen: events.Chosen) -> None:
    match chosen:
        case events.SettingsChosen(settings=settings):
            change_settings(state, settings)
        case events.RosterChosen(roster=roster):
            change_roster(state, roster)
        case events.LanguageChosen(seat=seat, language=language):
            change_reading(state, seat, language=language)
        case _ if not (state.memory.sitting and state.memory.enrolment.tags):
            pass  # the rest are about a game
        case events.OpponentChosen(solo=solo):
            end_practice(state)
            if solo != state.sitting.solo:
                new_match(state, solo)
        case events.MirrorChosen():
            end_practice(state)
            mirror(state)
        case events.EvenChosen():
            even_the_row(state)
        case events.PracticeChosen():
            practise(state, chosen.sitting, chosen.round, chosen.colour, chosen.seat)
        case events.PracticeEnded():
            end_practice(state)
        case events.PlayerChosen(seat=seat, player_id=player_id):
            seat_player(state, seat, player_id)


def new_match(state: TableState, solo: Solo | None) -> None:
    if state.sitting.over:
        state.deal(state.sitting)
    sitting = state.sitting.against(solo)
    named = sitting.player_ids if sitting.begun else BySeat()
    named = named.having(solo.seat, NOBODY) if solo else named
    state.reset_to(Why.OPPONENT, replace(sitting, player_ids=named))


def mirror(state: TableState) -> None:
    if (sitting := state.sitting).game.finished:
        state.reset_to(Why.DEAL, sitting.followed_by(sitting.game.deal.mirrored(), Dealt.MIRRORED))


def even_the_row(state: TableState) -> None:
    if (sitting := state.sitting).lopsided:
        state.reset_to(Why.CORRECTION, sitting.corrected(evened(sitting.game.deal)))


def change_settings(state: TableState, settings: Settings) -> None:
    made_fair = settings.fair_deals and not state.memory.settings.fair_deals
    state.save(Why.SETTINGS, settings)
    sitting = state.memory.sitting
    if made_fair and sitting and sitting.untouched and sitting.dealt is Dealt.SHUFFLED:
        state.deal(sitting)


def change_reading(
    state: TableState, seat: Seat, *, language: str | None = None, large_print: bool | None = None
) -> None:
    """A named player takes the choice away with their token. Otherwise the seat keeps it."""
    settings, player = state.memory.settings, state.memory.seated(seat)
    was = player or settings.reading(seat)
    language = language or was.language
    large_print = was.large_print if large_print is None else large_print
    if player:
        chosen = replace(player, language=language, large_print=large_print)
        change_roster(state, state.memory.roster.including(chosen))
    else:
        change_settings(state, settings.with_reading(seat, Reading(language, large_print)))


def practise(state: TableState, finished: Sitting, round_: int, colour: Colour, seat: Seat) -> None:
    level = finished.solo.level if finished.solo else Level.PERFECT
    state.reset_to(Why.PRACTICE, finished.to_practise(round_, colour, seat, level))
    state.announcer.say(seat, Notice(game.practising(round=round_, colour=colour)))


def end_practice(state: TableState) -> None:
    if real := state.memory.set_aside:
        state.reset_to(Why.BACK, real)


def change_roster(state: TableState, roster: Roster) -> None:
    state.save(Why.PLAYERS, roster)


def take_roster(state: TableState, roster: Roster) -> None:
    """Another program stored it. Joining two rosters can give a seated player another id."""
    before, sitting = state.memory.roster, state.memory.sitting
    state.recall(state.memory.with_fact(roster))
    for seat in SEATS if sitting else ():
        known = before.by_id.get(state.sitting.player_ids[seat])
        now = known and (roster.by_token.get(known.token or "") or roster.named(known.name))
        if known and now and now.id != known.id:
            named = state.sitting.player_ids.having(seat, now.id)
            state.note(Why.SEATING, replace(state.sitting, player_ids=named))


def seat_player(state: TableState, seat: Seat, player_id: int) -> None:
    """Before the first result, or after a game, which then keeps its players and is followed."""
    if state.sitting.under_way or state.sitting.practice:
        return
    if player_id != state.sitting.player_ids[seat]:
        if state.sitting.over:
            state.deal(state.sitting)
        sitting = state.sitting
        named = BySeat(
            *(
                NOBODY if sitting.player_ids[s] == player_id else sitting.player_ids[s]
                for s in SEATS
            )
        )
        solo = sitting.solo if seat in sitting.players else None  # a person takes Charon's place
        state.save(
            Why.SEATING, replace(sitting.against(solo), player_ids=named.having(seat, player_id))
        )
    if player := state.memory.roster.by_id.get(player_id):
        state.sound(Sound.ACCEPTED)
        state.announcer.say(
            seat, Notice(players.welcome(name=player.name, colour=state.sitting.colour(seat)))
        )
        if seat.other in state.sitting.players:
            state.announcer.say(seat.other, Notice(players.sits_opposite(name=player.name)))
