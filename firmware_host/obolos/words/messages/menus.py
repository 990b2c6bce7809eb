"""The menus' titles and items."""

from obolos.model.settings import SWITCHES
from obolos.model.sitting import Level
from obolos.rules import Colour
from obolos.words.declaring import item, title, translatable

menu = title.fixed(translatable("MENU"))
match_menu = title.fixed(translatable("NEW MATCH"))
games_menu = title.fixed(translatable("CARDS AND PLAYERS"))
scoreboard_menu = title.fixed(translatable("SCOREBOARD"))
settings_menu = title.fixed(translatable("SETTINGS"))
tags_menu = title.fixed(translatable("TAGS AND WIRING"))
correct_menu = title.fixed(translatable("PUT RIGHT"))
turn_menu = title.fixed(translatable("TURN WHICH CARD?"))
swap_menu = title.fixed(translatable("SWAP WHICH CARD?"))


@title
def swap_with_menu(*, card: int) -> str:
    # Translators: a list of the other cards follows
    return translatable("SWAP {card} WITH")


replace_menu = title.fixed(translatable("REPLACE WHICH COIN?"))
practise_menu = title.fixed(translatable("FROM WHICH ROUND?"))
players_menu = title.fixed(translatable("PLAYERS"))
who_menu = title.fixed(translatable("WHO?"))
upkeep_menu = title.fixed(translatable("THE TABLE"))
# Translators: the same row again, with every card facing the other player
to_mirror = item.fixed(translatable("Mirror rematch"))
to_undo = item.fixed(translatable("Undo last round"))
to_deal = item.fixed(translatable("Deal again"))
to_last_game = item.fixed(translatable("Back to the last game"))
# Translators: cards with no NFC tag
to_plain_cards = item.fixed(translatable("Enter plain cards"))
# Translators: a match is a series of games between the same two; solo is against Charon
to_match = item.fixed(translatable("New match or solo"))
# Translators: a round is the bidding for one card
to_rounds = item.fixed(translatable("See the rounds"))
to_games = item.fixed(translatable("Cards, games, players"))
# Translators: to correct a mistake: a submenu for a wrong row, a lost coin and open bids
to_correct = item.fixed(translatable("Put right"))
# Translators: the same submenu in mid-game, where it can also abandon the game
to_correct_or_abandon = item.fixed(translatable("Put right or abandon"))
to_correct_row = item.fixed(translatable("Give the whole row again"))
to_open_bids = item.fixed(translatable("Enter bids openly"))
to_replace = item.fixed(translatable("Replace a coin"))
to_abandon = item.fixed(translatable("Abandon and start anew"))
to_rules = item.fixed(translatable("Rules"))
# Translators: {globe} is a picture by which anybody can find the languages. Keep it first
to_settings = item.fixed(translatable("{globe} Settings"))
# Translators: a tag is the NFC sticker in a coin or a card
to_tags = item.fixed(translatable("Tags and wiring"))
to_two_players = item.fixed(translatable("Two players"))


@item
def to_charon(*, level: Level) -> str:
    return {
        Level.EASY: translatable("Charon: easy"),
        # Translators: a level that plays by one plain rule. It must differ from "easy"
        Level.SIMPLE: translatable("Charon: simple"),
        Level.MEDIUM: translatable("Charon: medium"),
        Level.HARD: translatable("Charon: hard"),
        Level.PERFECT: translatable("Charon: perfect"),
    }[level]


# Translators: {globe} is a picture by which anybody can find this item. Keep it first
to_languages = item.fixed(translatable("{globe} Language"))


@item
def to_language(*, name: str) -> str:
    return "{name}"


@item
def to_large_print(*, on: bool) -> str:
    return translatable("Large print: on") if on else translatable("Large print: off")


@item
def to_switch(*, switch: str, on: bool) -> str:
    return SWITCHES[switch].on if on else SWITCHES[switch].off


to_identify = item.fixed(translatable("Identify a tag"))
to_enrol_coins = item.fixed(translatable("Enrol the coins"))
to_enrol_cards = item.fixed(translatable("Enrol the cards"))
to_wiring = item.fixed(translatable("Check the wiring"))
to_turn = item.fixed(translatable("Turn a card"))
to_swap = item.fixed(translatable("Swap two cards"))


@item
def to_card(*, card: int, faces_you: bool) -> str:
    return (
        translatable("Card {card}, facing you")
        if faces_you
        else translatable("Card {card}, facing them")
    )


@item
def to_coin(*, value: int, colour: Colour) -> str:
    return translatable("Gold {value}") if colour is Colour.GOLD else translatable("Silver {value}")


# Translators: a verb: to make the row of cards fair
to_even = item.fixed(translatable("Even the row"))
# Translators: to replay a position of the finished game against Charon, as practice
to_practise = item.fixed(translatable("Try again from a round"))


@item
def to_round(*, round: int, coin: int, card: int) -> str:
    # Translators: the round's number, the coin that the player bid, and the card that it was for
    return translatable("{round}: your {coin} for the {card}")


to_end_practice = item.fixed(translatable("End the practice"))


# Translators: a button: get the first hint of this game, after which it is not rated
to_hear_the_tutor = item.fixed(translatable("Ask the tutor"))
to_players = item.fixed(translatable("Players"))
to_new_player = item.fixed(translatable("New player"))
to_unseat = item.fixed(translatable("Play unnamed"))
to_seat = item.fixed(translatable("Sit down with no token"))
to_new_token = item.fixed(translatable("Replace a token"))
to_remove_player = item.fixed(translatable("Remove a player"))


@item
def to_player(*, name: str) -> str:
    return "{name}"


# Translators: the device itself; a submenu for its backups, checks and scoreboard
to_upkeep = item.fixed(translatable("The table"))
to_check = item.fixed(translatable("Check the table"))
to_about = item.fixed(translatable("About"))
to_back_up = item.fixed(translatable("Back up"))
to_scoreboard = item.fixed(translatable("Scoreboard"))
to_address = item.fixed(translatable("Scoreboard's address"))


to_switch_off = item.fixed(translatable("Switch off"))
to_close = item.fixed(translatable("Close"))
