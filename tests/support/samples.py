"""Views built by hand, for tests of the drawing alone."""

from dataclasses import replace
from functools import cache
from itertools import accumulate

from obolos import screens
from obolos.model.messages import Role, Say
from obolos.model.seats import Seat
from obolos.model.sitting import Level, Solo
from obolos.model.views import End, Menu, Notice, Outcome, Page, Pair, Reveal, Row, Slot, TwoWay
from obolos.rules import CARDS, COINS, Deal
from obolos.screens.showing import Showing
from obolos.words.language import ENGLISH

DEAL = Deal.parse("10S 14G 2G 13S 7G 5G 8G 9S 12S 6S 3S 11G 4S")
SLOTS = tuple(Slot(card.value, card.faces == "gold") for card in DEAL)
NEAR_HALF = (0, 36, 128, 64)

# No score lies outside these: the dearest cards for the cheapest coins, and the other way round.
HIGHEST = max(accumulate(card - coin for card, coin in zip(CARDS[::-1], COINS, strict=True)))
LOWEST = min(accumulate(card - coin for card, coin in zip(CARDS, COINS[::-1], strict=True)))


def draw(picture, large=False, age_ms=0, **how):
    near, far = (Showing(ENGLISH, large, age_ms) for _ in Seat)
    return screens.draw(picture, near=near, far=far, **how)


@cache
def worded(role, *texts):
    """A message of any text. The same text gives an equal message."""
    lines = tuple(text.replace("{", "{{").replace("}", "}}") for text in texts)
    return Say(role, lambda: lines)()


def notice(headline, advice, hint=None, **rest):
    hint = hint and worded(Role.HINT, hint)
    return Notice(worded(Role.NOTICE, headline, advice), hint=hint, **rest)


def menu(title="Menu", items=("Item",), cursor=0, hint="Tap: next", facing=Seat.NEAR):
    items = tuple(worded(Role.ITEM, item) for item in items)
    return Menu(facing, worded(Role.TITLE, title), items, cursor, worded(Role.HINT, hint))


def page(text, title="Page", hint="Tap: next"):
    hint = worded(Role.HINT, hint)
    return Page(Seat.NEAR, worded(Role.PAGE, title, text), (99, 99), hint)


def reveal(row, coins, score):
    card, captured = row.slots[row.current], min(coins)
    tie = coins[0] == coins[1]
    take = card.faces_you if tie else coins[0] > coins[1]
    return Reveal(card.value, Pair(*coins), take, tie, captured, card.value - captured, score)


def end(cards, coins, wins, both_legs=None):
    score = Pair(cards[0] - coins[0], cards[1] - coins[1])
    outcome = Outcome.WON if score.you < score.them else Outcome.LOST
    view = End(outcome, Pair(*cards), Pair(*coins), score, wins, both_legs)
    return replace(view, outcome=Outcome.DRAWN) if score.you == score.them else view


QUIET = notice("", "")


def row(current=0, card=None, from_left=True):
    """The usual row, with the places before `current` gone and `card` swapped into `current`."""
    slots = list(SLOTS)
    if card:
        slots = [slot for slot in slots if slot.value != card.value]
        slots.insert(current, card)
    for place in range(current or 0):
        slots[place] = slots[place]._replace(you_took=place % 3 == 0)
    return Row(tuple(slots), current, from_left)


def pixels(half, *, alone=False, **how):
    """One half's pixels, or the panel's in solo. Raises if anything is clipped or collides."""
    if alone:
        return draw(TwoWay(half, QUIET, Solo(Seat.FAR, Level.EASY)), strict=True, **how).tobytes()
    return draw(TwoWay(half, QUIET), strict=True, **how).crop(NEAR_HALF).tobytes()


def assert_all_fit_and_differ(halves, **how):
    seen = {}
    for half in halves:
        assert seen.setdefault(pixels(half, **how), half) == half
    assert len(seen) > 1
