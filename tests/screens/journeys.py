"""Evenings at the real table that between them bring up every screen.

A journey yields a `Shot` wherever the gallery should have a picture. Its name and docstring head
its part of docs/screens.md. Whatever is worth reading happens to Gold, whose half is upright.
"""

from dataclasses import replace
from typing import NamedTuple

from obolos.model import events
from obolos.model.players import MYTHS
from obolos.model.requests import Who
from obolos.model.seats import Seat
from obolos.model.tags import Enrolment
from obolos.model.upkeep import (
    Ailment,
    BackedUp,
    Checked,
    PowerDipped,
    RestoreFailed,
    SwitchingOff,
    WentBack,
    Written,
)
from obolos.model.views import Notice, Page, TwoWay, View
from obolos.table.actions.players import RemovePlayer, SeatPlayer
from obolos.table.modes.plain_deal import VALUE_MS
from obolos.words.language import ENGLISH
from obolos.words.messages import installing
from obolos.words.messages.rule_book import RULES
from obolos.words.wording import sentences
from tests.support.evening import (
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
    Evening,
    uid,
)

CONFIG_ERROR = "gold.lid: there is no\nGPIO 99"
GLANCE = 3000  # until a passing message has gone
SILVER_BIDS_TO_DRAW = (10, 7, 10, 10, 10, 10, 4, 6, 2, 8, 3, 9, 5)


class Shot(NamedTuple):
    name: str
    caption: str
    view: View
    turn: int = 0  # which part is shown, of a screen whose parts take turns


def sit_down(**how):
    evening = Evening(**how)

    def shot(name, caption, turn=0):
        return Shot(name, caption, evening.view, turn)

    return evening, evening.gold, evening.silver, shot


def a_game():
    """From the deal to the final score, with no button pressed."""
    evening, gold, silver, shot = sit_down()
    yield shot("deal", "The deal. The row starts at the underlined card")
    yield shot("tip-match", "Until the first bid, four tips take turns with it", 1)
    yield shot("tip-own", "With plain cards, this one points to the menu", 2)
    yield shot("tip-bid", "How to bid", 3)
    yield shot("tip-aim", "The aim, and the menu", 4)
    evening.play(3)
    gold.bids(6)
    yield shot("sealed", "Round 4: Gold has sealed a bid")
    silver.bids(10)
    evening.wait(500)
    yield shot("result", "The result. Your coin is on the left, and the taker's is lit")
    evening.clear_up()
    evening.bid(10, 10)
    yield shot("tie", "A tie: the card faces Gold, so Gold takes the 7")
    gold.empties()
    yield shot("next-bid", "Each half moves on when its own pocket is cleared")
    evening.play()
    yield shot("end", "The end: cards − coins, and the games won in this match")


def pages():
    """A tap turns your own half. The review comes by itself, in turn with the final score."""
    evening, gold, _, shot = sit_down()
    evening.play(7)
    gold.taps()
    yield shot("coins-left", "Both players' unspent coins")
    gold.taps()
    yield shot("rounds", "The rounds so far, the taker's coin underlined")
    evening.play()
    evening.send(events.Reviewed(evening.game, VERDICT))
    evening.wait(12_000)
    yield shot("review", "The review, with example figures")
    evening.wait(6000)
    yield shot("lesson", "Then up to three lessons: the better coin, and what yours cost")


def learning():
    """Practice from any round of a finished game, and a tutor for games against Charon."""
    evening, gold, _, shot = sit_down()
    evening.start_from(13)
    gold.chooses("Try again")
    yield shot("menu-practise", "Menu → Try again from a round")
    gold.chooses("12")
    yield shot("practice", "Charon takes the other side")
    gold.holds()
    yield shot("menu-in-practice", "The menu during practice")
    gold.chooses("Close")
    for his, mine in (8, 8), (10, 10):
        evening.charon_bids(his)
        gold.bids(mine)
        evening.wait(450)
    gold.empties()
    yield shot("practice-end", "It changes no game and no tally")

    evening, gold, _, shot = sit_down()
    gold.chooses("New match", "Charon: hard")
    gold.chooses("Settings", "Tutor")
    yield shot("menu-tutor", "Against Charon, the settings have a tutor")
    gold.chooses("Close")
    gold.taps()
    yield shot("tutor-thinks", "A tap asks for a hint")
    evening.tutor_answers(((2, 0.12), (4, 0.55), (10, 0.33)))
    yield shot("hint", "Perfect play's odds")
    evening.charon_bids(7)
    gold.bids(4)
    evening.wait(450)
    gold.empties()
    yield shot("judged", "A word after each result")


def against_charon():
    """Somebody who plays alone has the whole panel."""
    evening, gold, _, shot = sit_down()
    gold.chooses("New match", "Charon: medium")
    evening.charon_bids(SILVER_BIDS[0])
    yield shot("solo", "Charon has bid already")
    for played, (mine, his) in enumerate(zip(GOLD_BIDS, SILVER_BIDS, strict=True), 1):
        evening.charon_bids(his)
        gold.bids(mine)
        evening.wait(450)
        if played == 4:
            yield shot("solo-result", "A result")
        gold.empties()
        if played == 7:
            gold.taps()
            yield shot("solo-coins", "Unspent coins, his above yours")
            gold.taps(2)
            gold.puts_in(uid("gold", 4))
            yield shot("solo-spent", "A mistake")
            gold.empties()
    yield shot("solo-end", "The end")


def large_print_and_languages():
    """Each seat has its own. Here Gold has large print, and Silver does not."""
    evening, gold, silver, shot = sit_down()
    gold.chooses("Settings", "Large print")
    gold.chooses("Settings")
    yield shot("large-menu", "Menu → Settings → Large print")
    gold.chooses("Close")
    evening.play(3)
    gold.bids(6)
    yield shot("large-bid", "A bid")
    gold.taps()
    yield shot("large-row", "The row is a tap away")
    gold.taps()
    yield shot("large-coins", "Then the unspent coins")
    silver.bids(10)
    evening.wait(500)
    yield shot("large-result", "A result")
    evening.clear_up()
    gold.puts_in(uid("gold", 4))
    yield shot("large-spent", "A mistake. Longer texts take turns, two lines at a time")
    gold.empties()
    silver.chooses("Undo")
    yield shot("large-question", "A question")
    gold.holds()
    gold.reader_works = False
    evening.wait(1000)
    yield shot("large-fault", "A fault, over the card and the scores")
    gold.reader_works = True
    evening.wait(500)
    evening.play()
    yield shot("large-end", "The end")

    evening, gold, _, shot = sit_down()
    gold.chooses("Language")
    yield shot("menu-languages", "The globe leads to the languages")


def players():
    """Any spare tag can be a player's token. Nobody has to be named."""
    evening, gold, silver, shot = sit_down()
    gold.chooses("Players", "New player")
    yield shot("show-token", "Menu → Players → New player")
    gold.shows(ARIADNE.token)
    yield shot("reading-token", "A phone may have written a name on it")
    evening.send(events.NameRead(ARIADNE.token, None))
    yield shot("offer-name", "If not, the table offers one from the myths")
    gold.taps(len(MYTHS))
    yield shot("no-name", "After the last name: the way out")
    gold.taps()
    gold.holds()
    yield shot("welcome", "From now on, her token seats her at a touch")
    evening.wait(GLANCE)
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
    evening.send(events.NameRead(ORPHEUS.token, "Ariadne"))
    yield shot("name-in-use", "A second Ariadne is asked for another name")
    silver.taps(2)
    silver.holds()
    silver.chooses("Players", "Replace a token", "Orpheus")
    silver.shows(SPARE)
    yield shot("token-replaced", "A lost token has been replaced")
    silver.chooses("Players", "Play unnamed")
    silver.chooses("Players", "Sit down")
    evening.ask(RemovePlayer("Orpheus"))
    silver.chooses("Orpheus")
    yield shot("overtaken", "A page or a command came between")
    evening.enrols(ORPHEUS)
    evening.play(1)
    silver.shows(ORPHEUS.token)
    yield shot("take-seat", "A token in mid-game needs the other player's agreement")
    gold.agrees()
    evening.ask(SeatPlayer(), silver.seat, Who.GUEST)
    yield shot("unseat", "So does leaving the seat")
    gold.holds()
    gold.puts_in(ARIADNE.token)
    yield shot("token-as-bid", "A token in place of a coin")
    evening.play()
    evening.send(events.Rated(evening.sitting, ((gold.seat, 1500, 1516),)))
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
    evening, gold, _, shot = sit_down()
    gold.chooses("The table", "About")
    yield shot("looking", "Each item takes a moment")
    evening.send(ABOUT)
    yield shot("about", "About")
    gold.taps()
    gold.chooses("The table", "Check")
    yield shot("checking", "Check the table")
    evening.send(Checked((), Written.CARD))
    yield shot("all-well", "What was tried")
    gold.taps()
    yield shot("not-tried", "And what was not")
    gold.taps()
    gold.chooses("The table", "Check")
    evening.send(Checked((Ailment.NEAR_READER,), Written.CARD))
    for name, caption in (
        ("checked", "Something is wrong"),
        ("ailment", "Each fault, and its remedy"),
    ):
        yield shot(name, caption)
        gold.taps()
    gold.taps()
    gold.chooses("The table", "Back up")
    yield shot("backing-up", "Back up")
    evening.send(BackedUp(Written.CARD))
    yield shot("backed-up", "Any computer can copy it from the card")
    gold.taps()
    gold.chooses("The table", "Scoreboard", "Scoreboard: off")
    evening.send(replace(ABOUT, address=None, scoreboard=None))
    yield shot("no-network", "The scoreboard needs a network")
    evening.send(ABOUT)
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
    evening.send(SwitchingOff(Written.CARD, computer=True))
    yield shot("switching-off", "When the plug may be pulled")
    evening.power_up()
    evening.send(WentBack())
    yield shot("went-back", "An update did not come up")
    evening.power_up()
    evening.send(RestoreFailed())
    yield shot("restore-failed", "A backup on the card was not restored")
    evening.power_up()
    evening.send(PowerDipped())
    yield shot("weak-power", "The Pi has reported under-voltage")


def after_a_game():
    """A tap starts a rematch; the menu has the other ways to go on."""
    evening, gold, _, shot = sit_down()
    evening.play()
    gold.drops(uid("gold", 10))
    gold.taps()
    yield shot("clear-pockets", "A rematch waits for empty pockets")
    gold.empties()
    gold.reader_works = False
    evening.wait(1000)
    gold.taps()
    yield shot("rematch-offline", "And for readers that can tell")
    gold.reader_works = True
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
    evening.play()
    yield shot("both-games", "The end of a mirror rematch adds up the two games")

    evening, _, _, shot = sit_down()
    for bids in zip(GOLD_BIDS, SILVER_BIDS_TO_DRAW, strict=True):
        evening.bid(*bids)
        evening.clear_up()
    yield shot("draw", "Equal scores are a draw")


def real_cards():
    """Tagged cards are touched to the pockets; plain ones are entered with the buttons."""
    evening, gold, silver, shot = sit_down()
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
    evening.send(events.Button(gold.seat, True))
    evening.wait(1100 + 9 * VALUE_MS)
    yield shot("plain-running", "The unused values run, and letting go enters one")
    evening.wait(VALUE_MS)
    yield shot("plain-stop", "After the highest: the way out")
    evening.wait(10 * VALUE_MS)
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
    evening.play(4)
    yield shot("real-cards", "From the first result on, the screen leaves the row to the cards")


def mistakes():
    """Each names the problem and the remedy, spends no coin, and goes once it is put right."""
    evening, gold, silver, shot = sit_down()
    gold.drops(uid("silver", 4))
    yield shot("wrong-colour", "The other player's coin; its value is not shown")
    silver.drops(uid("gold", 4))
    yield shot("colours-swapped", "Both did so before the first result")

    evening, gold, silver, shot = sit_down()
    evening.play(3)
    evening.bid(GOLD_BIDS[3], SILVER_BIDS[3])
    silver.empties()
    gold.opens()
    gold.shuts()
    yield shot("left-inside", "The lid shut on the last round's coin")
    gold.empties()
    for name, caption, tags in (
        ("spent", "A coin that has been bid before", [uid("gold", 4)]),
        ("two-coins", "Two unspent coins", [uid("gold", 7), uid("gold", 8)]),
        ("spent-beside", "A spent coin lies near the bid", [uid("gold", 7), uid("gold", 4)]),
        ("stranger", "A phone, a bank card or an unknown tag", [PHONE]),
        ("card-as-bid", "A card in place of a coin", [uid("card", 9)]),
    ):
        gold.puts_in(*tags)
        yield shot(name, caption)
        gold.empties()
    gold.bids(7)
    gold.opens()
    yield shot("reopened", "The lid has been opened on a sealed coin")
    gold.empties()
    gold.shuts(2100)
    yield shot("nothing-read", "The lid has been shut for 2 s on nothing")
    gold.opens()
    gold.shuts(2100)
    yield shot("never-read", "The second time, the table points to the ways round it")
    gold.opens()
    for player in evening.players:
        player.drops(uid("gold", 7))
    yield shot("cross-talk", "One tag is read in both pockets")

    evening, gold, _, shot = sit_down(lids=())
    gold.drops(gold.coin(7))
    evening.wait(2100)
    yield shot("not-tapped", "With no lid switch, the button seals")


def menus():
    """A hold opens the menu, which faces the player who opened it."""
    evening, gold, silver, shot = sit_down()
    gold.holds()
    yield shot("menu-before", "Before the first result")
    gold.chooses("Cards, games")
    yield shot("menu-games", "Its first item")
    gold.chooses("New match")
    yield shot("menu-match", "A new match, with two players or alone")
    gold.chooses("Two players")
    gold.chooses("Settings")
    yield shot("menu-settings", "Settings")

    evening, gold, silver, shot = sit_down()
    evening.play(5)
    gold.holds()
    yield shot("menu-during", "During a game")
    gold.chooses("Close")
    silver.holds()
    silver.taps(4)
    yield shot("menu-far", "The same menu, opened by Silver and scrolled")


def the_rules():
    """Menu → Rules."""
    _, gold, _, shot = sit_down()
    gold.chooses("Rules")
    for page, say in enumerate(RULES, 1):
        yield shot(f"rules-{page}", sentences(ENGLISH, say())[0].capitalize())
        gold.taps()


def putting_things_right():
    """Whatever changes the score shows the new one first, and needs the other player's yes."""
    evening, gold, silver, shot = sit_down()
    evening.play(5)
    evening.bid(GOLD_BIDS[5], SILVER_BIDS[5])
    silver.chooses("Undo last round")
    yield shot("undo", "Silver asks to undo a round. A question opens on No")
    gold.taps()
    yield shot("undo-yes", "A tap moves to Yes, and a hold chooses it")
    gold.holds()
    yield shot("hand-back", "Each player is told which coin returns")
    evening.clear_up()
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
    evening, gold, silver, shot = sit_down()
    evening.play(5)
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
    evening, gold, silver, shot = sit_down(enrolment=Enrolment(), language=None)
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
    for player in evening.players:
        player.shuts()
        player.opens()
    yield shot("check-reader", "Each reader")
    gold.reader_works = False
    evening.wait(1000)
    yield shot("check-offline", "A reader that does not answer can be skipped")
    gold.reader_works = True
    evening.wait(500)
    gold.drops(SPARE)
    silver.shows(PHONE)
    evening.wait(2000)
    yield shot("left-lying", "A tag that was left from the check is not enrolled")
    gold.empties()
    yield shot("enrol-first", "The first of 26 coins")
    tags = [tag.uid for tag in TAGS]
    for tag in tags[:17]:
        gold.shows(tag)
    yield shot("enrol-coin", "Gold's are done, and four of Silver's")
    gold.shows(tags[5])
    yield shot("enrol-repeat", "A tag shown twice")
    gold.shows(PHONE)
    yield shot("enrol-unfit", "A phone, whose UID changes each time")
    gold.drops(*tags[17:19])
    yield shot("enrol-crowded", "Two tags together")
    gold.empties()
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
    _, gold, silver, shot = sit_down()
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
    evening, gold, _, shot = sit_down()
    gold.bids(4)
    evening.power_up()
    yield shot("not-opened", "A coin sealed before a power cut is not a bid yet")
    evening.play(5)
    evening.power_up()
    evening.wait(GLANCE)
    yield shot("resumed", "After a power cut: the last result, then this")
    evening.wait(GLANCE)
    gold.reader_works = False
    evening.wait(1000)
    yield shot("reader", "Gold's reader does not answer. The card and the scores stay")
    yield shot("reader-remedy", "The line above them takes turns", 1)
    gold.holds()
    yield shot("menu-dead-reader", "Open bids move up in the menu")
    gold.chooses("Close")
    gold.reader_works = True
    evening.wait(1000)
    for player in evening.players:
        evening.send(events.ReaderFault(player.seat))
        player.drops(player.other.coin(8))
    yield shot("readers-crossed", "Two USB readers came back under each other's names")
    evening.clear_up()
    evening.send(events.PinsHealth(False))
    yield shot("pins", "The GPIO pins cannot be opened")
    evening.send(events.PinsHealth(True))
    evening.send(events.Restored())
    yield shot("restored", "Damaged storage was set aside")
    evening.send(events.HistoriesMet())
    yield shot("two-sets", "Another table's files were copied into the data folder")
    evening.play(1)
    yield Shot("locked", "A slow card is storing the round", evening.meanwhile)
    evening.send(events.StoreHealth(events.Unsaved.FULL))
    yield shot("not-saving", "The disk is full or read-only; play goes on")
    evening.wait(2000)
    yield shot("not-saving-why", "The mark takes turns with its cause")
    evening.wait(1000)
    gold.holds()
    yield shot("not-saving-menu", "With what to do meanwhile, here on a menu")
    evening.wait(2000)
    yield shot("not-saving-check", "And with the way to a remedy")
    evening, _, _, shot = sit_down(enrolment=Enrolment())
    evening.send(events.Restored())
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
