"""Evenings at the real table that between them bring up every screen.

A journey yields a `Shot` wherever the gallery should have a picture. Its name and docstring head
its part of docs/screens.md. Whatever is worth reading happens to Gold, whose half is upright.
"""

from dataclasses import replace
from random import Random
from typing import NamedTuple
from unittest.mock import patch

from obolos.model import events
from obolos.model.effects import AskRatings, ReadName
from obolos.model.players import MYTHS
from obolos.model.requests import Who
from obolos.model.seats import Seat
from obolos.model.upkeep import (
    Ailment,
    BackedUp,
    Checked,
    PowerDipped,
    RestoreFailed,
    SwitchingOff,
    Upkeep,
    WentBack,
    Written,
)
from obolos.model.views import Notice, Page, TwoWay, View
from obolos.rules import Deal
from obolos.table.actions.players import RemovePlayer, SeatPlayer
from obolos.table.modes.plain_deal import VALUE_MS
from obolos.words.language import ENGLISH
from obolos.words.messages import installing
from obolos.words.messages.rule_book import RULES
from obolos.words.wording import sentences
from tests.support.usual import (
    ABOUT,
    ARIADNE,
    GOLD_BIDS,
    LOPSIDED,
    ORPHEUS,
    PHONE,
    SILVER_BIDS,
    SPARE,
    TAGS,
    VERDICT,
    opened,
    sit_down,
    uid,
)

CONFIG_ERROR = "gold.lid: there is no\nGPIO 99"
NEXT_ROW = Deal.shuffled(Random(3))  # whenever the table deals
GLANCE = 3  # seconds until a passing message has gone
SILVER_BIDS_TO_DRAW = (10, 7, 10, 10, 10, 10, 4, 6, 2, 8, 3, 9, 5)


class Shot(NamedTuple):
    name: str
    caption: str
    view: View
    turn: int = 0  # which part is shown, of a screen whose parts take turns


def begin(**how):
    """The journey gives each answer itself, so that the wait for it can be seen too."""
    opened.enter_context(patch("obolos.service.loop.fair_deals", lambda: [NEXT_ROW]))
    table = sit_down(withheld=(Upkeep, ReadName, AskRatings), **how)

    def shot(name, caption, turn=0):
        return Shot(name, caption, table.view, turn)

    return table, table.gold, table.silver, shot


def a_game():
    """From the deal to the final score, with no button pressed."""
    table, gold, silver, shot = begin()
    yield shot("deal", "The deal. The row starts at the underlined card")
    yield shot("tip-match", "Until the first bid, four tips take turns with it", 1)
    yield shot("tip-own", "With plain cards, this one points to the menu", 2)
    yield shot("tip-bid", "How to bid", 3)
    yield shot("tip-aim", "The aim, and the menu", 4)
    table.play(3)
    gold.bids(6)
    yield shot("sealed", "Round 4: Gold has sealed a bid")
    silver.bids(10)
    table.wait(0.5)
    yield shot("result", "The result. Your coin is on the left, and the taker's is lit")
    table.clear_up()
    table.bid(10, 10)
    yield shot("tie", "A tie: the card faces Gold, so Gold takes the 7")
    gold.clears()
    yield shot("next-bid", "Each half moves on when its own pocket is cleared")
    table.play()
    yield shot("end", "The end: cards − coins, and the games won in this match")


def pages():
    """A tap turns your own half. The review comes by itself, in turn with the final score."""
    table, gold, _, shot = begin()
    table.play(7)
    gold.taps()
    yield shot("coins-left", "Both players' unspent coins")
    gold.taps()
    yield shot("rounds", "The rounds so far, the taker's coin underlined")
    table.play()
    table.post(events.Reviewed(table.game, VERDICT))
    table.wait(12)
    yield shot("review", "The review, with example figures")
    table.wait(6)
    yield shot("lesson", "Then up to three lessons: the better coin, and what yours cost")


def learning():
    """Practice from any round of a finished game, and a tutor for games against Charon."""
    table, gold, _, shot = begin()
    table.start_from(13)
    gold.chooses("Try again")
    yield shot("menu-practise", "Menu → Try again from a round")
    gold.chooses("12")
    yield shot("practice", "Charon takes the other side")
    gold.holds()
    yield shot("menu-in-practice", "The menu during practice")
    gold.chooses("Close")
    for his, mine in (8, 8), (10, 10):
        table.charon_bids(his)
        gold.bids(mine)
        table.wait(0.45)
    gold.clears()
    yield shot("practice-end", "It changes no game and no tally")

    table, gold, _, shot = begin()
    gold.chooses("New match", "Charon: hard")
    gold.chooses("Settings", "Tutor")
    yield shot("menu-tutor", "Against Charon, the settings have a tutor")
    gold.chooses("Close")
    gold.taps()
    yield shot("tutor-thinks", "A tap asks for a hint")
    table.tutor_answers(((2, 0.12), (4, 0.55), (10, 0.33)))
    yield shot("hint", "Perfect play's odds")
    table.charon_bids(7)
    gold.bids(4)
    table.wait(0.45)
    gold.clears()
    yield shot("judged", "A word after each result")


def against_charon():
    """Somebody who plays alone has the whole panel."""
    table, gold, _, shot = begin()
    gold.chooses("New match", "Charon: medium")
    table.charon_bids(*SILVER_BIDS)
    yield shot("solo", "Charon has bid already")
    for played, mine in enumerate(GOLD_BIDS, 1):
        gold.bids(mine)
        table.wait(0.45)
        if played == 4:
            yield shot("solo-result", "A result")
        gold.clears()
        if played == 7:
            gold.taps()
            yield shot("solo-coins", "Unspent coins, his above yours")
            gold.taps(2)
            gold.puts_in(uid("gold", 4))
            yield shot("solo-spent", "A mistake")
            gold.clears()
    yield shot("solo-end", "The end")


def large_print_and_languages():
    """Each seat has its own. Here Gold has large print, and Silver does not."""
    table, gold, silver, shot = begin()
    gold.chooses("Settings", "Large print")
    gold.chooses("Settings")
    yield shot("large-menu", "Menu → Settings → Large print")
    gold.chooses("Close")
    table.play(3)
    gold.bids(6)
    yield shot("large-bid", "A bid")
    gold.taps()
    yield shot("large-row", "The row is a tap away")
    gold.taps()
    yield shot("large-coins", "Then the unspent coins")
    silver.bids(10)
    table.wait(0.5)
    yield shot("large-result", "A result")
    table.clear_up()
    gold.puts_in(uid("gold", 4))
    yield shot("large-spent", "A mistake. Longer texts take turns, two lines at a time")
    gold.clears()
    silver.chooses("Undo")
    yield shot("large-question", "A question")
    gold.holds()
    table.faults.set("unplugged", True, gold.seat)
    table.wait(1)
    yield shot("large-fault", "A fault, over the card and the scores")
    table.faults.set("unplugged", False, gold.seat)
    table.wait(0.5)
    table.play()
    yield shot("large-end", "The end")

    table, gold, _, shot = begin()
    gold.chooses("Language")
    yield shot("menu-languages", "The globe leads to the languages")


def players():
    """Any spare tag can be a player's token. Nobody has to be named."""
    table, gold, silver, shot = begin()
    gold.chooses("Players", "New player")
    yield shot("show-token", "Menu → Players → New player")
    gold.shows(ARIADNE.token)
    yield shot("reading-token", "A phone may have written a name on it")
    table.post(events.NameRead(ARIADNE.token, None))
    yield shot("offer-name", "If not, the table offers one from the myths")
    gold.taps(len(MYTHS))
    yield shot("no-name", "After the last name: the way out")
    gold.taps()
    gold.holds()
    yield shot("welcome", "From now on, her token seats her at a touch")
    table.wait(GLANCE)
    yield shot("names", "Who sits where, until each game's first result")
    gold.chooses("Players")
    yield shot("menu-players", "Menu → Players")
    gold.chooses("Remove")
    yield shot("menu-who", "Choosing a player")
    gold.chooses("Ariadne")
    yield shot("remove-player", "Removing one")
    gold.holds()
    gold.chooses("Tags and wiring", "Identify")
    gold.shows(ARIADNE.token)
    yield shot("identify-token", "Identifying a token")
    gold.taps()
    silver.chooses("Players", "New player")
    silver.shows(ORPHEUS.token)
    table.post(events.NameRead(ORPHEUS.token, "Ariadne"))
    yield shot("name-in-use", "A second Ariadne is asked for another name")
    silver.taps(2)
    silver.holds()
    silver.chooses("Players", "Replace a token", "Orpheus")
    silver.shows(SPARE)
    yield shot("token-replaced", "A lost token has been replaced")
    silver.chooses("Players", "Play unnamed")
    silver.chooses("Players", "Sit down")
    table.ask(RemovePlayer("Orpheus"))
    silver.chooses("Orpheus")
    yield shot("overtaken", "A page or a command came between")
    table.enrols(ORPHEUS)
    table.play(1)
    silver.shows(ORPHEUS.token)
    yield shot("take-seat", "A token in mid-game needs the other player's agreement")
    gold.agrees()
    table.ask(SeatPlayer(), silver.seat, Who.GUEST)
    yield shot("unseat", "So does leaving the seat")
    gold.holds()
    gold.puts_in(ARIADNE.token)
    yield shot("token-as-bid", "A token in place of a coin")
    table.play()
    table.post(events.Rated(table.sitting, ((gold.seat, 1500, 1516),)))
    yield shot("rating", "The end shows her rating, and its change")
    gold.chooses("Put right")
    yield shot("menu-correct-after", "With named players, the last game can be put right too")
    gold.chooses("Change who played")
    yield shot("menu-assign", "A forgotten token is put right after the game")
    gold.chooses("Orpheus")
    yield shot("assign", "Naming the other's player exchanges the two")
    gold.holds()
    gold.chooses("Change who played", "Nobody")
    yield shot("assign-nobody", "A side can be left unnamed")
    gold.holds()
    gold.chooses("Void")
    yield shot("void", "Taking the game out of the standings")
    gold.holds()
    gold.chooses("New match", "Charon: easy")
    yield shot("name-alone", "Against Charon")


def looking_after_it():
    """Menu → The table, and Switch off. The figures are examples."""
    table, gold, _, shot = begin()
    gold.chooses("The table", "About")
    yield shot("looking", "Each item takes a moment")
    table.post(ABOUT)
    yield shot("about", "About")
    gold.taps()
    gold.chooses("The table", "Check")
    yield shot("checking", "Check the table")
    table.post(Checked((), Written.CARD))
    yield shot("all-well", "What was tried")
    gold.taps()
    yield shot("not-tried", "And what was not")
    gold.taps()
    gold.chooses("The table", "Check")
    table.post(Checked((Ailment.NEAR_READER,), Written.CARD))
    for name, caption in (
        ("checked", "Something is wrong"),
        ("ailment", "Each fault, and its remedy"),
    ):
        yield shot(name, caption)
        gold.taps()
    gold.taps()
    gold.chooses("The table", "Back up")
    yield shot("backing-up", "Back up")
    table.post(BackedUp(Written.CARD))
    yield shot("backed-up", "Any computer can copy it from the card")
    gold.taps()
    gold.chooses("The table", "Scoreboard", "Scoreboard: off")
    table.post(replace(ABOUT, address=None, scoreboard=None))
    yield shot("no-network", "The scoreboard needs a network")
    table.post(ABOUT)
    yield shot("scoreboard", "Its address")
    gold.taps()
    gold.chooses("The table")
    yield shot("menu-care", "Menu → The table")
    gold.chooses("Scoreboard")
    yield shot("menu-scoreboard", "The scoreboard, once it is on")
    gold.chooses("Close")
    gold.chooses("Switch off")
    yield shot("switch-off", "Switch off")
    gold.agrees()
    table.post(SwitchingOff(Written.CARD, computer=True))
    yield shot("switching-off", "When the plug may be pulled")
    table.restart()
    table.post(WentBack())
    yield shot("went-back", "An update did not come up")
    table.restart()
    table.post(RestoreFailed())
    yield shot("restore-failed", "A backup on the card was not restored")
    table.restart()
    table.post(PowerDipped())
    yield shot("weak-power", "The Pi has reported under-voltage")


def after_a_game():
    """A tap starts a rematch; the menu has the other ways to go on."""
    table, gold, _, shot = begin()
    table.play()
    gold.lays(uid("gold", 10))
    gold.taps()
    yield shot("clear-pockets", "A rematch waits for empty pockets")
    gold.clears()
    table.faults.set("unplugged", True, gold.seat)
    table.wait(1)
    gold.taps()
    yield shot("rematch-offline", "And for readers that can tell")
    table.faults.set("unplugged", False, gold.seat)
    gold.holds()
    yield shot("menu-after", "The menu after a game")
    gold.chooses("Cards, games")
    yield shot("menu-games-after", "The ways to go on")
    gold.chooses("See the rounds")
    yield shot("all-rounds", "All 13 rounds, their coins above yours")
    gold.chooses("Mirror rematch")
    yield shot("mirror", "The mirror: every facing turned, and Silver deals")
    gold.chooses("Cards, games")
    yield shot("menu-rematch", "Until the first result, there is a way back")
    gold.chooses("Back to the last game")
    yield shot("last-game", "It takes the other player's yes")
    gold.holds()
    table.play()
    yield shot("both-games", "The end of a mirror rematch: who won the pair")

    table, _, _, shot = begin()
    for bids in zip(GOLD_BIDS, SILVER_BIDS_TO_DRAW, strict=True):
        table.bid(*bids)
        table.clear_up()
    yield shot("draw", "Equal scores are a draw")


def real_cards():
    """Tagged cards are touched to the pockets; plain ones are entered with the buttons."""
    table, gold, silver, shot = begin()
    for player, card in (gold, 12), (silver, 5), (gold, 9), (gold, 3), (silver, 14):
        player.shows(uid("card", card))
    yield shot("tagged-deal", "Five tagged cards dealt")
    gold.shows(uid("card", 9))
    yield shot("card-repeated", "A card shown twice")
    gold.shows(uid("gold", 4))
    yield shot("not-a-card", "A coin among the cards")
    gold.holds()
    yield shot("stop-dealing", "A hold asks before it throws the cards away")
    gold.agrees()
    gold.chooses("Enter plain cards")
    yield shot("plain-first", "Plain cards. A rematch after them starts here")
    for card in LOPSIDED.cards[:3]:
        (gold if card.faces is gold.colour else silver).enters(card.value)
    yield shot("plain-deal", "The player whom the fourth card faces holds their button")
    table.post(events.Button(gold.seat, True))
    table.wait((1100 + 9 * VALUE_MS) / 1000)
    yield shot("plain-running", "The unused values run, and letting go enters one")
    table.wait(VALUE_MS / 1000)
    yield shot("plain-stop", "After the highest: the way out")
    table.wait((10 * VALUE_MS) / 1000)
    gold.presses(0)
    for card in LOPSIDED.cards[4:12]:
        (gold if card.faces is gold.colour else silver).enters(card.value)
    yield shot("plain-last", "The 13th value is filled in")
    silver.holds()
    yield shot("lopsided", "A row that favours one player")
    silver.holds()
    yield shot("menu-even", "The menu offers first to even it")
    silver.chooses("Deal again")
    yield shot("deal-again", "A row that took effort is not put away unasked")
    silver.holds()
    silver.chooses("Even the row")
    yield shot("even", "The other player must agree")
    gold.agrees()
    yield shot("turn-now", "The table has turned these in its row, and now names them")
    table.play(4)
    yield shot("real-cards", "From the first result on, the screen leaves the row to the cards")


def mistakes():
    """Each names the problem and the remedy, spends no coin, and goes once it is put right."""
    table, gold, silver, shot = begin()
    gold.lays(uid("silver", 4))
    yield shot("wrong-colour", "The other player's coin; its value is not shown")
    silver.lays(uid("gold", 4))
    yield shot("colours-swapped", "Both did so before the first result")

    table, gold, silver, shot = begin()
    table.play(3)
    table.bid(GOLD_BIDS[3], SILVER_BIDS[3])
    silver.clears()
    gold.opens()
    gold.shuts()
    yield shot("left-inside", "The lid shut on the last round's coin")
    gold.clears()
    for name, caption, tags in (
        ("spent", "A coin that has been bid before", [uid("gold", 4)]),
        ("two-coins", "Two unspent coins", [uid("gold", 7), uid("gold", 8)]),
        ("spent-beside", "A spent coin lies near the bid", [uid("gold", 7), uid("gold", 4)]),
        ("stranger", "A phone, a bank card or an unknown tag", [PHONE]),
        ("card-as-bid", "A card in place of a coin", [uid("card", 9)]),
    ):
        gold.puts_in(*tags)
        yield shot(name, caption)
        gold.clears()
    gold.bids(7)
    gold.opens()
    yield shot("reopened", "The lid has been opened on a sealed coin")
    gold.clears()
    gold.pocket.shut()
    table.wait(2.1)
    yield shot("nothing-read", "The lid has been shut for 2 s on nothing")
    gold.opens()
    gold.pocket.shut()
    table.wait(2.1)
    yield shot("never-read", "The second time, the table points to the ways round it")
    gold.opens()
    for player in table.players:
        player.lays(uid("gold", 7))
    yield shot("cross-talk", "One tag is read in both pockets")

    table, gold, _, shot = begin(lids=())
    gold.lays(gold.coin(7))
    table.wait(2.1)
    yield shot("not-tapped", "With no lid switch, the button seals")

    table, gold, silver, shot = begin(seal="time")
    gold.lays(gold.coin(7))
    silver.lays(silver.coin(4))
    table.wait(0.3)
    yield shot("countdown", "Where coins seal by lying there, a countdown follows the second")
    table.restart()
    yield shot("not-lifted", "A coin that lay there at a start is no bid")


def menus():
    """A hold opens the menu, which faces the player who opened it."""
    table, gold, silver, shot = begin()
    gold.holds()
    yield shot("menu-before", "Before the first result")
    gold.chooses("Cards, games")
    yield shot("menu-games", "Its first item")
    gold.chooses("New match")
    yield shot("menu-match", "A new match, with two players or alone")
    gold.chooses("Two players")
    gold.chooses("Settings")
    yield shot("menu-settings", "Settings")

    table, gold, silver, shot = begin()
    table.play(5)
    gold.holds()
    yield shot("menu-during", "During a game")
    gold.chooses("Close")
    silver.holds()
    silver.taps(4)
    yield shot("menu-far", "The same menu, opened by Silver and scrolled")


def the_rules():
    """Menu → Rules."""
    _, gold, _, shot = begin()
    gold.chooses("Rules")
    for page, say in enumerate(RULES, 1):
        yield shot(f"rules-{page}", sentences(ENGLISH, say())[0].capitalize())
        gold.taps()


def putting_things_right():
    """Whatever changes the score shows the new one first, and needs the other player's yes."""
    table, gold, silver, shot = begin()
    table.play(5)
    table.bid(GOLD_BIDS[5], SILVER_BIDS[5])
    silver.chooses("Undo last round")
    yield shot("undo", "Silver asks to undo a round. A question opens on No")
    gold.taps()
    yield shot("undo-yes", "A tap moves to Yes, and a hold chooses it")
    gold.holds()
    yield shot("hand-back", "Each player is told which coin returns")
    table.clear_up()
    silver.chooses("Abandon")
    yield shot("abandon", "Silver asks to abandon the game")
    gold.holds()
    gold.chooses("Put right")
    yield shot("menu-correct", "The screen's row is not the one on the table")
    gold.chooses("Turn a card")
    yield shot("menu-turn", "Choosing the card to turn")
    gold.chooses("Card 7")
    yield shot("turn", "The row and the scores as they would be")
    gold.holds()
    gold.chooses("Put right", "Swap two cards")
    yield shot("menu-swap", "Choosing two cards to swap: the first")
    gold.chooses("Card 14")
    yield shot("menu-swap-with", "The second")
    gold.chooses("Card 13")
    yield shot("swap", "The same bids, replayed on the corrected row")
    gold.holds()
    gold.chooses("Give the whole row")
    for card in LOPSIDED:
        (gold if card.faces is gold.colour else silver).enters(card.value)
    yield shot("row-again", "Or the whole row is given again, as in a deal")


def a_lost_coin():
    """A spare tag takes its place. With no spare, a round's bids are entered with the buttons."""
    table, gold, silver, shot = begin()
    table.play(5)
    gold.chooses("Replace a coin")
    yield shot("menu-replace", "Choosing the coin")
    gold.chooses("Gold 10")
    yield shot("show-tens", "The lost 10 is the one that you cannot show")
    gold.shows(SPARE)
    yield shot("not-a-ten", "The spare, too soon")
    gold.holds()
    yield shot("tens-lost", "The table never guesses which 10 is lost")
    gold.holds()
    for nth in range(4):
        gold.shows(uid("gold", 10, nth))
    yield shot("show-spare", "Then the spare")
    gold.shows(uid("gold", 9))
    yield shot("not-a-spare", "A tag that is already a piece")
    gold.shows(SPARE)
    yield shot("replaced", "The old tag is no longer a coin")
    gold.chooses("Enter bids openly")
    gold.taps(2)
    silver.holds()
    yield shot("open-bids", "Open bids: Silver's is in, and Gold is choosing")
    gold.taps(4)
    yield shot("open-bids-stop", "Above the highest coin: the way out")


def first_boot():
    """With no coins enrolled, the table checks its wiring and then learns the tags."""
    table, gold, silver, shot = begin(enrolled=False, language=None)
    yield shot("first-language", "The language: a tap goes on to the next, and a hold accepts it")
    gold.holds()
    yield shot("check-button", "Each button")
    silver.taps()
    yield shot("check-swapped", "The answer came from the other side")
    gold.taps()
    silver.taps()
    yield shot("check-led", "Each LED; the screen does not say which one blinks")
    gold.taps()
    silver.taps()
    yield shot("check-lid", "Each lid")
    for player in table.players:
        player.shuts()
        player.opens()
    yield shot("check-reader", "Each reader")
    table.faults.set("unplugged", True, gold.seat)
    table.wait(1)
    yield shot("check-offline", "A reader that does not answer can be skipped")
    table.faults.set("unplugged", False, gold.seat)
    table.wait(0.5)
    gold.lays(SPARE)
    silver.shows(PHONE)
    table.wait(2)
    yield shot("left-lying", "A tag that was left from the check is not enrolled")
    gold.clears()
    yield shot("enrol-first", "The first of 26 coins")
    tags = [tag.uid for tag in TAGS]
    for tag in tags[:17]:
        gold.shows(tag)
    yield shot("enrol-coin", "Gold's are done, and four of Silver's")
    gold.shows(tags[5])
    yield shot("enrol-repeat", "A tag shown twice")
    gold.shows(PHONE)
    yield shot("enrol-unfit", "A phone, whose UID changes each time")
    gold.lays(*tags[17:19])
    yield shot("enrol-crowded", "Two tags together")
    gold.clears()
    for tag in tags[17:26]:
        gold.shows(tag)
    yield shot("enrol-offer", "The cards are optional")
    gold.shows(tags[3])
    yield shot("enrol-not-a-card", "A coin among the cards")
    for tag in tags[26:35]:
        gold.shows(tag)
    yield shot("enrol-card", "Enrolling the cards")
    for tag in tags[35:]:
        gold.shows(tag)
    yield shot("enrol-done", "A tap still steps back from the last one")


def tags_and_wiring():
    """Between games, the menu repeats any part of the first boot."""
    _, gold, silver, shot = begin()
    gold.chooses("Tags and wiring")
    yield shot("menu-tags", "Menu → Tags and wiring")
    gold.chooses("Identify a tag")
    yield shot("identify", "Identify a tag")
    gold.shows(uid("gold", 9))
    yield shot("identify-coin", "A coin")
    gold.shows(uid("silver", 9))
    yield shot("identify-theirs", "A coin that the other player could be bidding is not named")
    silver.shuts()
    gold.shows(uid("gold", 9))
    yield shot("identify-lid", "Nor is any while a lid is shut")
    silver.opens()
    gold.shows(SPARE)
    yield shot("identify-unknown", "A blank tag")
    gold.taps()
    silver.chooses("Tags and wiring", "Enrol the coins")
    yield shot("enrol-anew", "Enrolling the coins anew takes both buttons")
    gold.agrees()
    yield shot("enrol-again-first", "A hold gives up")
    for tag in TAGS[:3]:
        gold.shows(tag.uid)
    yield shot("enrol-again", "Enrolling again; the old set stands until the new one is whole")
    gold.holds()
    yield shot("enrol-stop", "Stopping half-way")


def before_it_starts():
    """The installer's own screens, and a config that the table cannot use."""
    for name, caption, notice in (
        (
            "installing",
            "The first boot from a card",
            Notice(installing.installing(), progress=(3, 8)),
        ),
        ("updating", "An update", Notice(installing.updating(), progress=(3, 8))),
        ("restarting", "The Pi restarts by itself", Notice(installing.restarting())),
        ("install-failed", "A failure leaves a report", Notice(installing.install_failed())),
        ("bad-config", "So does a bad config", Notice(installing.bad_config())),
    ):
        yield Shot(name, caption, View(TwoWay(notice, notice)))
    error = installing.config_error(text=CONFIG_ERROR)
    yield Shot("config-error", "Its error follows", View(Page(Seat.NEAR, error, (1, 2), None)))


def faults():
    """The table names the part, and carries on when it is back."""
    table, gold, _, shot = begin()
    gold.bids(4)
    table.restart()
    yield shot("not-opened", "A coin sealed before a power cut is not a bid yet")
    table.play(5)
    table.restart()
    table.wait(GLANCE)
    yield shot("resumed", "After a power cut: the last result, then this")
    table.wait(GLANCE)
    table.faults.set("unplugged", True, gold.seat)
    table.wait(1)
    yield shot("reader", "Gold's reader does not answer. The card and the scores stay")
    yield shot("reader-remedy", "The line above them takes turns", 1)
    gold.holds()
    yield shot("menu-dead-reader", "Open bids move up in the menu")
    gold.chooses("Close")
    table.faults.set("unplugged", False, gold.seat)
    table.wait(1)
    for player in table.players:
        table.post(events.ReaderFault(player.seat))
        player.lays(player.other.coin(8))
    yield shot("readers-crossed", "Two USB readers came back under each other's names")
    table.clear_up()
    table.post(events.PinsHealth(False))
    yield shot("pins", "The GPIO pins cannot be opened")
    table.post(events.PinsHealth(True))
    table.post(events.Restored())
    yield shot("restored", "Damaged storage was set aside")
    table.post(events.HistoriesMet())
    yield shot("two-sets", "Another table's files were copied into the data folder")
    locked = []

    def look():
        table.stage.disk_full = True
        table.wait(0.15)
        locked.append(shot("locked", "A slow card is storing the round"))

    table.while_storing(look)
    table.play(1)
    yield from locked
    yield shot("not-saving", "The disk is full or read-only; play goes on")
    table.wait(2)
    yield shot("not-saving-why", "The mark takes turns with its cause")
    table.wait(1)
    gold.holds()
    yield shot("not-saving-menu", "With what to do meanwhile, here on a menu")
    table.wait(2)
    yield shot("not-saving-check", "And with the way to a remedy")
    table, _, _, shot = begin(enrolled=False)
    table.post(events.Restored())
    yield shot("not-restored", "Damage that left nothing to restore")


PLAY = (a_game, against_charon, large_print_and_languages)
JOURNEYS = (
    a_game,
    pages,
    against_charon,
    learning,
    large_print_and_languages,
    players,
    after_a_game,
    real_cards,
    mistakes,
    menus,
    the_rules,
    putting_things_right,
    a_lost_coin,
    first_boot,
    tags_and_wiring,
    looking_after_it,
    before_it_starts,
    faults,
)
