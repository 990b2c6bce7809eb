"""The table's row is the row on the table, and nothing that took effort is lost to one slip."""

import re
from random import Random

import pytest

from obolos.model.facts import Setup
from obolos.model.views import Bid
from obolos.rules import Colour, Deal
from tests.support.usual import DEAL, LOPSIDED, reads, sit_down


class Obedient:
    """Two people with real cards. They read the screen as text, and do just what it says."""

    def __init__(self, seed):
        self.rng, self.table = Random(seed), sit_down(deal=None, seed=seed)
        self.cards = Deal.shuffled(self.rng)
        self.given = False  # the table was told of these cards, so they need no laying out
        self.turned = None  # the instruction that they have carried out

    @property
    def anybody(self):
        return self.rng.choice(self.table.players)

    def shuffle(self):
        self.cards, self.given, self.turned = Deal.shuffled(self.rng), True, None

    def deal_tagged(self):
        named = self.table.sitting.to_turn, self.table.game.deal[-1].value
        self.shuffle()
        while self.cards[0].value in (*named[0], named[1]):  # that card would only be turned
            self.shuffle()
        self.give(self.table.deal_tagged)

    def deal_plain(self):
        self.anybody.chooses("Enter plain cards")
        self.shuffle()
        self.give(self.table.deal_plain)

    def give(self, deal):
        """With a slip and a power cut on the way."""
        cut = self.rng.randrange(1, 13)
        deal(self.cards.cards[:cut])
        self.anybody.taps()
        if cut > 1:
            self.table.restart()
        deal(self.cards.cards[cut - 1 :])

    def even(self):
        if "Even it?" in (player := self.anybody).text:
            player.chooses("Even the row")
            self.obey()
            self.rng.choice([player.other.agrees] * 3 + [player.other.declines])()

    def fumble(self):
        player = self.anybody
        for _ in range(self.rng.randint(1, 5) if self.given else 0):
            player.holds()
        self.table.wait(13)
        player.presses(0.8)
        player.taps(3)

    def restart(self):
        self.table.restart()

    def finish(self):
        self.table.start_from(13)
        self.given, self.turned = False, None
        if self.rng.random() < 0.3:
            self.anybody.chooses("Mirror rematch")
            return
        self.cards = Deal.shuffled(self.rng)
        self.anybody.taps()
        if "FIRST CARD" in self.table.gold.text and self.rng.random() < 0.3:
            assert "Tap: use the table's row" in self.table.gold.text
            self.anybody.taps()
        elif "FIRST CARD" in self.table.gold.text:
            self.given = True
            self.give(self.table.deal_plain)

    def obey(self):
        gold = self.table.gold
        told = re.search(r"\bturn (\d[\d, ]*)", gold.text, re.IGNORECASE)
        if told and told[1] != self.turned:
            self.turned = told[1]
            for value in map(int, told[1].split(",")):
                place = [card.value for card in self.cards].index(value)
                self.cards = self.cards.turned(place)
                if self.rng.random() < 0.5:  # as one does while dealing
                    self.table.deal_tagged(self.cards.cards[place : place + 1])
        elif "LAY YOUR CARDS LIKE THIS" in gold.text and not self.given:
            facings = {True: "G", False: "S"}
            slots = gold.sees.row.slots
            self.cards = Deal.parse(" ".join(f"{s.value}{facings[s.faces_you]}" for s in slots))


@pytest.mark.parametrize("seed", range(16))
def test_whoever_does_what_the_screen_says_ends_with_the_tables_row_equal_to_their_cards(seed):
    people = Obedient(seed)
    moves = [people.deal_tagged, people.deal_plain, people.fumble, people.restart, people.finish]
    people.obey()
    for move in people.rng.choices(moves, k=3):
        for step in move, people.even:
            step()
            people.obey()
            assert people.table.game.deal == people.cards, step.__name__
    people.table.bid(5, 5)
    assert people.table.game.rounds[0].taker is people.cards[0].faces


def test_no_card_is_named_until_the_table_has_turned_it(table, me, them):
    table.deal_tagged(LOPSIDED)
    offer = reads(me)
    me.chooses("Even the row")
    assert not re.search(r"\d", offer + reads(me) + reads(them))
    them.agrees()
    table.restart()
    assert reads(me) == reads(them) == "NOW TURN 2, 6 / to match this row"
    assert table.game.deal == LOPSIDED.turned(4).turned(8)
    table.play(1)
    assert not reads(me)


def test_a_named_card_on_the_other_pocket_is_turned_and_starts_no_deal(table, gold, silver):
    table.deal_tagged(LOPSIDED)
    gold.chooses("Even the row")
    silver.agrees()
    evened = table.game.deal
    silver.shows(table.card(2))
    assert table.game.deal == evened and evened[4].faces is Colour.SILVER
    gold.shows(table.card(2))
    assert table.game.deal == evened.turned(4) and table.stored.draft.setup is Setup.NONE
    gold.shows(table.card(9))
    assert table.stored.draft.setup is Setup.TAGGED_DEAL


def test_entered_cards_are_dealt_again_only_after_a_yes(table, gold):
    gold.chooses("Enter plain cards")
    table.deal_plain(LOPSIDED)
    gold.chooses("Deal again")
    gold.holds()
    assert table.game.deal == LOPSIDED
    gold.chooses("Deal again")
    gold.agrees()
    assert table.game.deal != LOPSIDED


def test_a_rematch_after_plain_cards_asks_for_the_new_row(table, gold, silver):
    gold.chooses("Enter plain cards")
    table.deal_plain(LOPSIDED)
    table.start_from(13)
    silver.taps()
    assert reads(gold).startswith("YOUR ROW'S FIRST CARD")
    gold.taps()
    assert isinstance(gold.sees, Bid) and table.sitting.untouched
    assert (table.sitting.number, table.sitting.previous.game.deal) == (2, LOPSIDED)


@pytest.mark.parametrize("rounds", [5, 13])
@pytest.mark.parametrize("way", ["deal_plain", "deal_tagged"])
def test_the_whole_row_given_again_is_previewed_and_keeps_the_bids(table, gold, way, rounds):
    table.start_from(rounds)
    before = table.sitting
    gold.chooses("Give the whole row again")
    getattr(table, way)(LOPSIDED)
    scores = before.corrected(LOPSIDED).scores
    assert reads(gold) == f"IS THIS THE ROW? / Leaves you {scores.near}, them {scores.far}".replace(
        "-", "−"
    )
    gold.declines()
    assert str(table.game.deal) == DEAL and len(table.stored.draft.cards) == 12
    getattr(table, way)(LOPSIDED.cards[12:])
    gold.agrees()
    assert table.sitting == before.corrected(LOPSIDED)
    assert table.stored.draft.setup is Setup.NONE
