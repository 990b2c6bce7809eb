"""What the menu offers at each point of a game, the likeliest first."""

from collections.abc import Callable
from functools import partial

from obolos.model.events import Reviewed
from obolos.model.facts import Draft, Setup, Why
from obolos.model.messages import Say
from obolos.model.seats import SEATS, Seat
from obolos.model.sitting import LADDER, Solo
from obolos.model.views import Notice
from obolos.table import choices, seat_view
from obolos.table.modes import repairs, upkeep
from obolos.table.modes.booklet import Booklet
from obolos.table.modes.confirm import Confirm
from obolos.table.modes.identify import Identify
from obolos.table.modes.languages import languages_menu
from obolos.table.modes.menu import IDLE_MS, Choosing, Item
from obolos.table.modes.mode import Aside
from obolos.table.modes.open_bids import OpenBids
from obolos.table.modes.players import players_menu
from obolos.table.modes.replace_coin import replace_coin
from obolos.table.modes.settings import settings_menu
from obolos.table.state import TableState
from obolos.words.messages import menus, questions, rule_book

RULES = (rule_book.aim, rule_book.bid, rule_book.taker, rule_book.tie, rule_book.button)

Offers = list[tuple[object, Say[[]], Callable[[], Aside | None]]]  # each with whether it suits


def main_menu(state: TableState, seat: Seat) -> Choosing:
    """An evening ends between games, so then the way to switch off is nearer."""
    likely: Offers
    rare: Offers = []
    if not state.memory.enrolment.tags:
        likely = [(True, menus.to_wiring, partial(_start, state, Setup.WIRING))]
    elif state.sitting.practice:
        likely = _in_practice(state, seat)
    else:
        likely, rare = _in_a_game(state, seat), _mending(state, seat)
    under_way = bool(state.memory.sitting and state.memory.sitting.under_way)
    switch_off = partial(upkeep.switch_off, state, seat)
    offers: Offers = [
        *likely,
        (True, menus.to_rules, partial(Booklet, state, seat, [say() for say in RULES])),
        (True, menus.to_languages, partial(languages_menu, state, seat)),
        (True, menus.to_settings, partial(settings_menu, state, seat)),
        (not under_way, menus.to_switch_off, switch_off),
        *rare,
        (True, menus.to_upkeep, partial(upkeep.upkeep_menu, state, seat)),
        (under_way, menus.to_switch_off, switch_off),
    ]
    items = [Item(say(), do) for suits, say, do in offers if suits]
    # A dead reader's notice says that a hold leads to open bids.
    dead = bool(state.memory.enrolment.tags) and _reader_is_dead(state)
    cursor = [item.label.say for item in items].index(menus.to_open_bids) if dead else 0
    return Choosing(state, seat, menus.menu(), items, cursor)


def _in_a_game(state: TableState, seat: Seat) -> Offers:
    sitting = state.sitting
    begun, under_way, finished = sitting.begun, sitting.under_way, sitting.game.finished
    return [
        (finished, menus.to_mirror, partial(choices.mirror, state)),
        (begun, menus.to_undo, partial(repairs.undo, state, seat)),
        (_reader_is_dead(state), menus.to_open_bids, partial(OpenBids, state)),
        (sitting.lopsided, menus.to_even, partial(repairs.even_the_row, state, seat)),
        (not begun, menus.to_deal, partial(state.deal, sitting)),
        (sitting.previous, menus.to_last_game, partial(repairs.last_game, state, seat)),
        (not under_way, menus.to_match, partial(_new_match, state, seat)),
        (finished and seat in sitting.players, menus.to_practise, partial(_practise, state, seat)),
        (finished, menus.to_rounds, partial(_show_rounds, state, seat)),
        (not under_way, menus.to_plain_cards, partial(_start, state, Setup.PLAIN_DEAL)),
        (not under_way, menus.to_players, partial(players_menu, state, seat)),
        (under_way, menus.to_abandon, partial(repairs.abandon, state, seat)),
    ]


def _mending(state: TableState, seat: Seat) -> Offers:
    sitting = state.sitting
    listed = sitting.game.finished or _reader_is_dead(state)
    return [
        (True, menus.to_correct, partial(repairs.correct_deal, state, seat)),
        (not listed, menus.to_open_bids, partial(OpenBids, state)),
        (True, menus.to_replace, partial(replace_coin, state, seat)),
        (not sitting.under_way, menus.to_tags, partial(_tags, state, seat)),
    ]


def _reader_is_dead(state: TableState) -> bool:
    """And there is a bid to make with it."""
    sitting = state.sitting
    return not sitting.game.finished and any(state.pocket(each).broken for each in sitting.players)


def _in_practice(state: TableState, seat: Seat) -> Offers:
    sitting = state.sitting
    own_rounds = len(sitting.played) >= (sitting.practice_from or 0)
    return [
        (own_rounds, menus.to_undo, partial(repairs.undo, state, seat)),
        (True, menus.to_end_practice, partial(choices.end_practice, state)),
        (not sitting.game.finished, menus.to_open_bids, partial(OpenBids, state)),
    ]


def _start(state: TableState, setup: Setup) -> None:
    state.save(Why.DRAFT, Draft(setup))


def _show_rounds(state: TableState, seat: Seat) -> None:
    state.announcer.say(seat, seat_view.rounds(state.sitting, seat), each_ms=IDLE_MS)


def _new_match(state: TableState, seat: Seat) -> Choosing:
    start = partial(choices.new_match, state)
    solos = [Item(menus.to_charon(level=it), partial(start, Solo(seat.other, it))) for it in LADDER]
    items = [Item(menus.to_two_players(), partial(start, None)), *solos]
    return Choosing(state, seat, menus.match_menu(), items)


def _practise(state: TableState, seat: Seat) -> Choosing:
    """It opens at the round with the most to learn from. The last round has no choice in it."""
    sitting, colour, reviewed = state.sitting, state.sitting.colour(seat), state.answer(Reviewed)
    items = [
        Item(
            menus.to_round(round=n, card=played.card.value, coin=played.bid(colour)),
            partial(choices.practise, state, sitting, n, colour, seat),
        )
        for n, played in enumerate(sitting.game.rounds[:-1], 1)
    ]
    lessons = reviewed.verdict.lessons[colour] if reviewed and reviewed.game == sitting.game else ()
    return Choosing(
        state, seat, menus.practise_menu(), items, lessons[0].round - 1 if lessons else 0
    )


def _tags(state: TableState, seat: Seat) -> Choosing:
    items = [
        Item(menus.to_identify(), partial(Identify, state, seat)),
        Item(menus.to_enrol_coins(), partial(_enrol_coins, state, seat)),
        Item(menus.to_enrol_cards(), partial(_start, state, Setup.CARDS)),
        Item(menus.to_wiring(), partial(_start, state, Setup.WIRING)),
    ]
    return Choosing(state, seat, menus.tags_menu(), items)


def _enrol_coins(state: TableState, seat: Seat) -> Aside | None:
    """It names and stores every coin that it is shown, so the other player must not be bidding."""

    def agreed() -> Aside | None:
        if not (refusal := state.why_not_clear(seat.other, SEATS)):
            _start(state, Setup.COINS)
            return None
        state.refuse(refusal, seat.other)
        return _enrol_coins(state, seat)

    return Confirm(state, seat, lambda _: Notice(questions.enrol_anew()), agreed, judge=seat.other)
