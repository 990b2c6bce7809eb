"""Saves that between them use every word and field of a format.

`SAVES` are those in tests/data/store-v1, `STORE_V2` those in store-v2, and `STORE_V3` those in
store-v3. The newest list is written to a folder by:

    python -m tests.support.every_kind NEW_FOLDER

A released format's saves never change. A new format gets a list, and a folder, of its own.
"""

import sys
from dataclasses import replace
from pathlib import Path

from obolos.model.effects import Save
from obolos.model.evening import Evening, Seating
from obolos.model.facts import Draft, Filed, GivenAway, Receipts, Setup, Why
from obolos.model.match import Match
from obolos.model.players import Merger, Player, Roster
from obolos.model.seats import BySeat, Seat
from obolos.model.settings import Reading, Settings
from obolos.model.sitting import Dealt, Level, Mark, Played, Sitting, Solo
from obolos.rules import Colour, Deal, Game
from obolos.store import entry
from obolos.store.backup import take
from tests.support.stored import BACKUP, TAGS, enrolment, keep

DEAL = Deal.parse("10S 14G 2G 13S 7G 5G 8G 9S 12S 6S 3S 11G 4S")
UIDS = tuple(tag.uid for tag in TAGS.tags)

dealt = Sitting(1, Game(DEAL))
whole = dealt
for n, coin in enumerate(TAGS.coins[:13]):
    whole = whole.after(coin.value, TAGS.tags[25 - n].value, Played(coin.uid, UIDS[25 - n]))
mirror = Sitting(
    2,
    Game(DEAL.mirrored()),
    dealt=Dealt.MIRRORED,
    dealer=Seat.FAR,
    match=Match(BySeat(1, 2), first_leg=BySeat(-3, 21)),
)
open_bids = mirror.with_colours_swapped().after(4, 7, Played())
solo = Sitting(3, Game(DEAL), dealt=Dealt.FAIR, solo=Solo(Seat.FAR, Level.PERFECT))
easy = Sitting(4, Game(DEAL), dealt=Dealt.TAGGED, solo=Solo(Seat.NEAR, Level.EASY))
medium = Sitting(5, Game(DEAL), dealt=Dealt.ENTERED, solo=Solo(Seat.FAR, Level.MEDIUM))
medium = medium.after(2, 9, Played(UIDS[0]))
SPARE = "0102030405060708090A"

SAVES = [
    Save(Why.DRAFT, (Draft(Setup.WIRING, checks=3),)),
    Save(Why.DRAFT, (Draft(Setup.COINS, uids=UIDS[:2]),)),
    Save(Why.ENROL, (enrolment(cards=False), Draft(Setup.CARDS))),
    Save(Why.IMPORT, (TAGS, Draft())),
    Save(Why.DEAL, (dealt,)),
    Save(Why.ROUND, (whole,)),
    Save(Why.UNDO, (whole.undone(),)),
    Save(Why.ROUND, (whole,)),
    Save(Why.DEAL, (mirror,)),
    Save(Why.COLOURS, (mirror.with_colours_swapped(),)),
    Save(Why.CORRECTION, (open_bids.corrected(DEAL.swapped(0, 1)),)),
    Save(Why.ABANDON, (open_bids.marked(Mark.ABANDONED), solo)),
    Save(Why.SETTINGS, (Settings(sound=False, lids=True, fair_deals=True, next_fair_deal=41),)),
    Save(Why.ROUND, (solo.after(10, 3, Played(UIDS[8], None, exact=False)),)),
    Save(Why.DRAFT, (Draft(Setup.TAGGED_DEAL, cards=DEAL.cards[:1]),)),
    Save(Why.DEAL, (easy, Settings(lids=False, fair_deals=False))),
    Save(Why.ROUND, (medium,)),
    Save(Why.REPLACE, (TAGS.retagged(UIDS[0], SPARE), medium.retagged(UIDS[0], SPARE))),
    Save(Why.DRAFT, (Draft(Setup.PLAIN_DEAL, cards=DEAL.cards[:4]),)),
]

simple = Solo(Seat.FAR, Level.SIMPLE)
changed = replace(whole.undone(), number=6).against(simple)
ended = changed.after(*whole.game.bids[-1], whole.played[-1])

ROSTER = Roster(
    (Player(1, "Ariadne", "04CD0000000001", "fr", large_print=True), Player(3, 'Ὀρφεύς / "<b>"')), 4
)

SAVES_2 = [
    *SAVES,
    Save(Why.OPPONENT, (medium.against(None),)),
    Save(Why.OPPONENT, (changed,)),
    Save(Why.ROUND, (ended,)),
    Save(Why.DEAL, (ended.followed_by(DEAL, Dealt.SHUFFLED),)),
    Save(Why.BACK, (ended,)),
    Save(Why.GIVEN_AWAY, (GivenAway(ended.game, 3.25, 0.0),)),
    Save(Why.PLAYERS, (ROSTER,)),
    Save(Why.SETTINGS, (Settings(tutor=True, scoreboard=True, far=Reading("ja", True)),)),
    Save(Why.SEATING, (replace(ended, player_ids=BySeat(3, 1), evening=2, date=1_798_000_000),)),
    Save(Why.TUTOR, (replace(ended.marked(Mark.TUTORED), real_cards=True),)),
    Save(Why.PRACTICE, (ended.to_practise(4, Colour.SILVER, Seat.NEAR, Level.HARD),)),
    Save(Why.DEAL, (ended.followed_by(DEAL.mirrored(), Dealt.MIRRORED),)),
]

named = whole.corrected(DEAL.swapped(0, 2))
named = replace(named, number=7, player_ids=BySeat(1, 3), evening=3, date=1_798_600_000)
against_hard = replace(named.followed_by(DEAL, Dealt.FAIR), player_ids=BySeat(1, 0))
against_hard = against_hard.against(Solo(Seat.FAR, Level.HARD)).after(5, 6, Played(UIDS[3]))
taken_over = replace(against_hard.against(None).marked(Mark.TUTORED), real_cards=True)
practice = named.to_practise(3, Colour.GOLD, Seat.NEAR, Level.MEDIUM)

STORE_V2 = [
    *SAVES_2,
    Save(Why.ROUND, (named,)),
    Save(Why.GIVEN_AWAY, (GivenAway(named.game, 1.5, 12.125),)),
    Save(Why.SETTINGS, (Settings(near=Reading("de", True), far=Reading("pl")),)),
    Save(Why.ROUND, (against_hard,)),
    Save(Why.OPPONENT, (taken_over,)),
    Save(Why.PRACTICE, (practice,)),
]

MERGED = replace(ROSTER, mergers=(Merger(old=2, into=1),))
paper = replace(whole, number=9, played=(Played(),) * 13, player_ids=BySeat(2, 3))
against_easy = replace(named, number=10, solo=Solo(Seat.FAR, Level.EASY), player_ids=BySeat(1, 0))
rebid = against_easy.undone().after(*whole.game.bids[-1], whole.played[-1])
changing_ends = replace(rebid.followed_by(DEAL, Dealt.FAIR), solo=None, player_ids=BySeat(1, 3))
changing_ends = changing_ends.played_by(BySeat(0, 1))

STORE_ID = "0b0105c0ffee0003"
STORE_V3 = [
    *STORE_V2,
    Save(Why.PLAYERS, (MERGED,)),
    Save(Why.REQUEST, (Receipts(("00112233aabbccdd",)),)),
    Save(Why.FILED, (Filed(paper.marked(Mark.PAPER), last_paper=9),)),
    Save(Why.FILED, (Filed(whole.marked(Mark.VOID), last_paper=9),)),
    Save(Why.FILED, (Filed(replace(named, player_ids=BySeat(3, 1)).marked(Mark.REASSIGNED), 9),)),
    Save(Why.EVENING, (Evening(4), Seating())),
    Save(Why.ROUND, (replace(rebid, evening=4), Evening(4, 1_799_000_000, has_results=True))),
    Save(Why.DRAFT, (Draft(Setup.ROW_AGAIN, cards=DEAL.cards[:2]),)),
    Save(Why.CORRECTION, (replace(changing_ends, to_turn=(2, 14)), Draft())),
    Save(Why.SEATING, (Seating(BySeat(0, 1)), changing_ends)),
]

if __name__ == "__main__":
    (folder := Path(sys.argv[1])).mkdir()  # never over a frozen one
    entry.new_store_id = lambda: STORE_ID
    keep(folder, STORE_V3)
    (folder / BACKUP).write_bytes(take(folder).file)
    for lock in folder.glob("lock*"):
        lock.unlink()
