"""Menus, hints on the buttons, the mark between the halves, and pages such as the rule book's.

A title has room for 20 letters, an item for 23 and a mark for 13. A page is its
title and paragraphs, which are wrapped to five lines of 25 at most.
"""

from obolos.model.events import Unsaved
from obolos.model.messages import Say
from obolos.model.sitting import Level
from obolos.words.language import translatable
from obolos.words.lines import ByBlank, Line, Plural, by_colour, by_destination


def _switch(on: str, off: str) -> ByBlank:
    return ByBlank("on", {True: on, False: off})


LABELS: dict[Say, Line] = {
    Say.NOT_SAVING: translatable("not saving"),
    Say.WHY_NOT_SAVING: ByBlank(
        "cause",
        {
            Unsaved.FULL.name: translatable("disk is full"),
            Unsaved.READ_ONLY.name: translatable("disk read-only"),
            Unsaved.FAILING.name: translatable("disk failing"),
        },
    ),
    Say.KEEP_POWER_ON: translatable("keep power on"),
    # Translators: short for "choose Check the table in the menu"
    Say.GO_AND_CHECK: translatable("menu: check"),
    Say.MENU: translatable("MENU"),
    Say.MATCH_MENU: translatable("NEW MATCH"),
    Say.SETTINGS_MENU: translatable("SETTINGS"),
    Say.TAGS_MENU: translatable("TAGS AND WIRING"),
    Say.CORRECT_MENU: translatable("CORRECT THE DEAL"),
    Say.TURN_MENU: translatable("TURN WHICH CARD?"),
    Say.SWAP_MENU: translatable("SWAP WHICH CARD?"),
    # Translators: a list of the other cards follows
    Say.SWAP_WITH_MENU: translatable("SWAP {card} WITH"),
    Say.REPLACE_MENU: translatable("REPLACE WHICH COIN?"),
    # Translators: the same row again, with every card facing the other player
    Say.TO_MIRROR: translatable("Mirror rematch"),
    Say.TO_UNDO: translatable("Undo last round"),
    Say.TO_DEAL: translatable("Deal again"),
    Say.TO_LAST_GAME: translatable("Back to the last game"),
    # Translators: cards with no NFC tag
    Say.TO_PLAIN_CARDS: translatable("Enter plain cards"),
    # Translators: a match is a series of games between the same two; solo is against Charon
    Say.TO_MATCH: translatable("New match or solo"),
    # Translators: a round is the bidding for one card
    Say.TO_ROUNDS: translatable("See the rounds"),
    Say.TO_CORRECT: translatable("Correct the deal"),
    Say.TO_OPEN_BIDS: translatable("Enter bids openly"),
    Say.TO_REPLACE: translatable("Replace a coin"),
    Say.TO_ABANDON: translatable("Abandon and start anew"),
    Say.TO_RULES: translatable("Rules"),
    Say.TO_SETTINGS: translatable("Settings"),
    # Translators: a tag is the NFC sticker in a coin or a card
    Say.TO_TAGS: translatable("Tags and wiring"),
    Say.TO_TWO_PLAYERS: translatable("Two players"),
    Say.TO_CHARON: ByBlank(
        "level",
        {
            Level.EASY: translatable("Charon: easy"),
            # Translators: a level that plays by one plain rule. It must differ from "easy"
            Level.SIMPLE: translatable("Charon: simple"),
            Level.MEDIUM: translatable("Charon: medium"),
            Level.HARD: translatable("Charon: hard"),
            Level.PERFECT: translatable("Charon: perfect"),
        },
    ),
    # Translators: {globe} is a picture by which anybody can find this item. Keep it first
    Say.TO_LANGUAGES: translatable("{globe} Language"),
    Say.TO_LANGUAGE: "{name}",
    Say.TO_LARGE_PRINT: _switch(translatable("Large print: on"), translatable("Large print: off")),
    Say.TO_SOUND: _switch(translatable("Sound: on"), translatable("Sound: off")),
    Say.TO_FAIR_DEALS: _switch(translatable("Fair deals: on"), translatable("Fair deals: off")),
    Say.TO_LIDS: _switch(translatable("Lid switches: on"), translatable("Lid switches: off")),
    Say.TO_IDENTIFY: translatable("Identify a tag"),
    Say.TO_ENROL_COINS: translatable("Enrol the coins"),
    Say.TO_ENROL_CARDS: translatable("Enrol the cards"),
    Say.TO_WIRING: translatable("Check the wiring"),
    Say.TO_TURN: translatable("Turn a card"),
    Say.TO_SWAP: translatable("Swap two cards"),
    Say.TO_CARD: ByBlank(
        "faces_you",
        {
            True: translatable("Card {card}, facing you"),
            False: translatable("Card {card}, facing them"),
        },
    ),
    Say.TO_COIN: by_colour(translatable("Gold {value}"), translatable("Silver {value}")),
    Say.PRACTICE: translatable("practice"),
    Say.TUTORED: translatable("with tutor"),
    Say.PRACTISE_MENU: translatable("FROM WHICH ROUND?"),
    Say.PLAYERS_MENU: translatable("PLAYERS"),
    Say.WHO_MENU: translatable("WHO?"),
    Say.UPKEEP_MENU: translatable("THE TABLE"),
    # Translators: a verb: to make the row of cards fair
    Say.TO_EVEN: translatable("Even the row"),
    # Translators: to replay a position of the finished game against Charon, as practice
    Say.TO_PRACTISE: translatable("Try again from a round"),
    # Translators: the round's number, the coin that the player bid, and the card that it was for
    Say.TO_ROUND: translatable("{round}: your {coin} for the {card}"),
    Say.TO_END_PRACTICE: translatable("End the practice"),
    Say.TO_TUTOR: _switch(translatable("Tutor: on"), translatable("Tutor: off")),
    Say.TO_PLAYERS: translatable("Players"),
    Say.TO_NEW_PLAYER: translatable("New player"),
    Say.TO_UNSEAT: translatable("Play unnamed"),
    Say.TO_SEAT: translatable("Sit down with no token"),
    Say.TO_NEW_TOKEN: translatable("Replace a token"),
    Say.TO_REMOVE_PLAYER: translatable("Remove a player"),
    Say.TO_PLAYER: "{name}",
    # Translators: the device itself; a submenu for its backups, checks and scoreboard
    Say.TO_UPKEEP: translatable("The table"),
    Say.TO_CHECK: translatable("Check the table"),
    Say.TO_ABOUT: translatable("About"),
    Say.TO_BACK_UP: translatable("Back up"),
    Say.TO_ADDRESS: translatable("Scoreboard's address"),
    Say.TO_SCOREBOARD: _switch(translatable("Scoreboard: on"), translatable("Scoreboard: off")),
    Say.TO_SWITCH_OFF: translatable("Switch off"),
    Say.TO_CLOSE: translatable("Close"),
}

HINTS: dict[Say, tuple[Line, ...]] = {
    # Translators: a tap is a short press of the player's button, and a hold is a long one
    Say.YOU_AGREE: (translatable("Tap: agree"), translatable("Hold: refuse")),
    Say.THEY_AGREE: (translatable("They must tap to agree"),),
    Say.MENU_HINT: (translatable("Tap: next"), translatable("Hold: select")),
    Say.BOOK_HINT: (translatable("Tap: next"), translatable("Hold: close")),
    Say.TABLE_WAITS: (translatable("The table waits for it"),),
    Say.USE_OPEN_BIDS: (translatable("Or hold: enter bids openly"),),
    Say.SKIP_CHECK: (translatable("Hold: skip"),),
}

_REPORT = by_destination(
    translatable("A report is on the SD card, in the folder obolos."),
    translatable("A report is in the data folder."),
    translatable("No report could be written."),
)

PAGES: dict[Say, tuple[Line, ...]] = {
    Say.ABOUT: (
        translatable("ABOUT"),
        translatable("Version {version}"),
        "{model}",
        Plural("{count} game stored", "{count} games stored"),
        translatable("{free} MB free"),
        ByBlank("online", {True: "{address}", False: translatable("No network")}),
    ),
    Say.ALL_WELL: (
        translatable("ALL IS WELL"),
        translatable("The check found nothing wrong."),
        _REPORT,
    ),
    Say.CHECKED: (
        translatable("CHECK DONE"),
        Plural("{count} thing to mend follows.", "{count} things to mend follow."),
        _REPORT,
    ),
    # Translators: the text below these titles stays in English
    Say.AILMENT: (translatable("FAULT {place}"), "{text}"),
    Say.REMEDY: (translatable("REMEDY {place}"), "{text}"),
    Say.RULES_AIM: (
        translatable("THE AIM"),
        translatable("The LOWEST score wins."),
        translatable("Cards that you take add to your score. Coins that you capture come off it."),
    ),
    Say.RULES_BID: (
        translatable("A BID"),
        translatable("Bid on the 13 cards in turn. Drop a coin in your pocket and shut the lid."),
        translatable("Each coin is bid once: 2 to 9, and five 10s."),
    ),
    Say.RULES_TAKER: (
        translatable("WHO TAKES THE CARD"),
        translatable(
            "The higher coin takes the card, and captures the other coin. "
            "Take the 13 and capture a 4, and you score 13−4 = +9."
        ),
    ),
    Say.RULES_TIE: (
        translatable("A TIE"),
        translatable(
            "On equal coins the card goes to the player whom it faces. "
            "In the row, the lit cards face you."
        ),
    ),
    Say.RULES_BUTTON: (
        translatable("YOUR BUTTON"),
        translatable("A game needs no press."),
        translatable("Tap to see the unspent coins, then the rounds."),
        translatable("Hold for the menu. After a game, tap to rematch."),
    ),
}
