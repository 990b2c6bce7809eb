"""Each notice: a headline in capitals, advice, and perhaps hints on the buttons.

A line has room for 25 letters, or 20 beside a large number. Advice may run to a second line only
in a notice that has no row, bar or hint.
"""

from obolos.model.messages import Say
from obolos.model.sitting import Level
from obolos.model.tags import Kind
from obolos.words.language import translatable
from obolos.words.lines import ByBlank, Line, Plural, by_colour, by_destination

_NOT_SEALED = translatable("NOT SEALED")
# Translators: the two scores as they would be
_LEAVES = translatable("Leaves you {you}, them {them}")
_CHECK = translatable("WIRING CHECK {step} OF {steps}")
_SKIP = translatable("Hold: skip")
# Translators: touch the next card to a pocket. This tap is not of the button
_TAP_NEXT = translatable("Tap the next card")
_NEXT_CARD = _TAP_NEXT, translatable("Button: back"), translatable("Hold: stop")
# Translators: the player whom the figure on this card faces holds their button
_FACES_YOU = translatable("Faces you? Hold")
_NO_OR_YES = translatable("Tap: no  Hold: yes")
_NEXT_COIN = by_colour(translatable("NOW THIS GOLD COIN"), translatable("NOW THIS SILVER COIN"))
_BACK_OR_STOP = translatable("Tap: back Hold: stop")
_DONE = translatable("Tap: done")
_CABLE = translatable("Check its cable")
_DAMAGED = translatable("STORAGE WAS DAMAGED")

NOTICES: dict[Say, tuple[Line, ...]] = {
    Say.STRANGER: (translatable("NOT A GAME COIN"), translatable("Take it away")),
    Say.CARD: (translatable("THAT IS A CARD"), translatable("Bid a coin")),
    Say.FOREIGN: (
        translatable("NOT YOUR COLOUR"),
        by_colour(translatable("Bid a gold coin"), translatable("Bid a silver coin")),
    ),
    Say.TOKEN: (translatable("THAT IS A TOKEN"), translatable("Bid a coin")),
    Say.SPENT: (translatable("COIN ALREADY SPENT"), translatable("Bid another one")),
    Say.CROWDED: (translatable("TWO COINS"), translatable("Leave only one")),
    Say.SPENT_BESIDE: (
        translatable("A SPENT COIN IS TOO NEAR"),
        translatable("Move it. Leave only one"),
    ),
    Say.LEFT_INSIDE: (translatable("LAST COIN STILL INSIDE"), translatable("Take it out")),
    Say.NOTHING_READ: (translatable("NO COIN READ"), translatable("Lay it flat in the pocket")),
    Say.LID_NOT_OPENED: (_NOT_SEALED, translatable("Open your lid, shut it")),
    Say.LID_REOPENED: (_NOT_SEALED, translatable("Shut your lid to bid")),
    Say.NOT_TAPPED: (_NOT_SEALED, translatable("Tap your button to seal")),
    Say.CROSS_TALK: (
        translatable("BOTH READERS SEE ONE TAG"),
        translatable("Centre it in its pocket"),
    ),
    Say.READERS_CROSSED: (
        translatable("READERS SWAPPED?"),
        translatable("Swap their two plugs"),
        translatable("or bid your own colours"),
    ),
    Say.LOCKED: (translatable("THE BIDS ARE LOCKED"), translatable("Saving the round")),
    Say.NOW_PLAYING: (
        by_colour(translatable("YOU NOW PLAY GOLD"), translatable("YOU NOW PLAY SILVER")),
        translatable("The seats swapped colours"),
    ),
    Say.RESUMED: (
        translatable("GAME GOES ON: ROUND {round}"),
        translatable("New game? Hold for menu"),
    ),
    Say.CLEAR_POCKETS: (translatable("CLEAR BOTH POCKETS"), translatable("Then tap again")),
    Say.HAND_BACK: (
        translatable("TAKE BACK THIS COIN"),
        translatable("Card {card} goes back"),
        translatable("Clear both pockets"),
    ),
    Say.CHARON_SITS: (
        translatable("CHARON SITS HERE"),
        ByBlank(
            "level",
            {
                Level.EASY: translatable("Level: easy"),
                # Translators: a level that plays by one plain rule. It must differ from "easy"
                Level.SIMPLE: translatable("Level: simple"),
                Level.MEDIUM: translatable("Level: medium"),
                Level.HARD: translatable("Level: hard"),
                Level.PERFECT: translatable("Level: perfect"),
            },
        ),
    ),
    Say.ENTER_BID: (
        translatable("YOUR OPEN BID"),
        translatable("Show them your coin"),
        translatable("Tap: next"),
        translatable("Hold: bid it"),
    ),
    Say.BID_ENTERED: (
        translatable("BID ENTERED"),
        translatable("Waiting for theirs"),
        translatable("Tap: change it"),
    ),
    Say.STOP_BIDS: (
        translatable("BACK TO THE POCKETS?"),
        translatable("Nothing will be bid"),
        translatable("Tap: next"),
        translatable("Hold: yes"),
    ),
    Say.UNDO: (translatable("UNDO ROUND {round}?"), _LEAVES),
    # Translators: to turn a card is to make it face the other player
    Say.TURN: (translatable("TURN THE {card} AROUND?"), _LEAVES),
    Say.SWAP: (translatable("SWAP CARDS {card} AND {other}?"), _LEAVES),
    Say.ABANDON: (translatable("ABANDON THIS GAME?"), translatable("It stays in the history")),
    Say.LAST_GAME: (translatable("BACK TO THE LAST GAME?"), translatable("This row is put away")),
    Say.ENROL_ANEW: (
        translatable("ENROL THE COINS ANEW?"),
        translatable("Clear both pockets first"),
    ),
    Say.TAP_CARD: (
        translatable("DEALING: {place} OF 13"),
        # Translators: touch the card to the pocket of the player whom it faces
        translatable("Tap it where it faces"),
    ),
    Say.CARD_REPEATED: (translatable("CARD {card} IS IN THE ROW"), *_NEXT_CARD),
    Say.NOT_A_CARD: (translatable("NOT A GAME CARD"), *_NEXT_CARD),
    Say.PICK_HIGHER: (translatable("TAP: A HIGHER CARD"), _FACES_YOU),
    Say.PICK_LOWER: (translatable("TAP: A LOWER CARD"), _FACES_YOU),
    Say.PICK_BACK: (translatable("TAKE THE LAST CARD OFF?"), _NO_OR_YES),
    Say.PICK_STOP: (translatable("STOP ENTERING CARDS?"), _NO_OR_YES),
    Say.CHECK_BUTTON: (_CHECK, translatable("Tap your button"), _SKIP),
    Say.CHECK_LED: (_CHECK, translatable("Tap by the blinking LED"), _SKIP),
    Say.CHECK_LID: (
        _CHECK,
        translatable("Open your lid, shut it"),
        translatable("Hold: play without lids"),
    ),
    Say.CHECK_READER: (_CHECK, translatable("Lay a tag in your pocket"), _SKIP),
    Say.CHECK_WAIT: (_CHECK, translatable("The other side's turn")),
    Say.SWAPPED: (
        ByBlank(
            "part",
            {
                "buttons": translatable("BUTTONS ARE SWAPPED"),
                "leds": translatable("LEDS ARE SWAPPED"),
                "lids": translatable("LIDS ARE SWAPPED"),
                "readers": translatable("READERS ARE SWAPPED"),
            },
        ),
        translatable("Swap their wires"),
        translatable("or their config lines"),
    ),
    Say.FIRST_COIN: (
        # Translators: to enrol a piece is to show it to the table once, so that it is known
        by_colour(translatable("ENROL GOLD COIN"), translatable("ENROL SILVER COIN")),
        translatable("Lay it in a pocket"),
    ),
    Say.NEXT_COIN: (_NEXT_COIN, translatable("Button: step back")),
    Say.COIN_AGAIN: (_NEXT_COIN, _BACK_OR_STOP),
    Say.NEXT_CARD: (translatable("NOW THIS CARD"), _BACK_OR_STOP),
    Say.OFFER_CARDS: (
        translatable("CARDS TAGGED TOO?"),
        translatable("Lay card 2 on pocket"),
        translatable("Tap: no, let's play"),
    ),
    Say.TAG_REPEATED: (
        translatable("ALREADY ENROLLED"),
        ByBlank(
            "kind",
            {
                Kind.GOLD: translatable("That is gold {value}"),
                Kind.SILVER: translatable("That is silver {value}"),
                Kind.CARD: translatable("That is card {value}"),
            },
        ),
    ),
    Say.COIN_NOT_CARD: (translatable("THAT IS A COIN"), translatable("Lay down a card")),
    Say.TAG_UNFIT: (translatable("NOT A GAME TAG"), translatable("Use an NTAG sticker")),
    Say.TAGS_CROWDED: (translatable("TWO TAGS AT ONCE"), translatable("Lay down one only")),
    Say.LEFT_LYING: (translatable("A TAG WAS LEFT HERE"), translatable("Lift it off to go on")),
    Say.THEIR_COIN: (
        translatable("ONE OF THEIR COINS"),
        translatable("Ask from their side"),
        _DONE,
    ),
    Say.OPEN_LIDS: (
        translatable("THAT MAY BE A BID"),
        translatable("Open and clear both pockets, then try again"),
    ),
    Say.SHOW_TENS: (
        translatable("SHOW YOUR OTHER TENS"),
        Plural("{count} to go, in your pocket", "{count} to go, in your pocket"),
        translatable("Tap: stop"),
        translatable("Hold: no more"),
    ),
    Say.NOT_A_TEN: (
        translatable("NOT ANOTHER OF YOUR TENS"),
        translatable("The spare comes last"),
        translatable("Hold if no more are left"),
    ),
    Say.SHOW_SPARE: (
        by_colour(translatable("REPLACE GOLD COIN"), translatable("REPLACE SILVER COIN")),
        translatable("Spare in your pocket"),
        translatable("Tap: stop"),
    ),
    Say.NOT_A_SPARE: (translatable("THAT TAG IS IN USE"), translatable("Show a blank one")),
    Say.REPLACED: (translatable("COIN REPLACED"), translatable("Take out the spare")),
    Say.IDENTIFY: (translatable("IDENTIFY A TAG"), translatable("Lay it in your pocket"), _DONE),
    Say.IS_PIECE: (
        ByBlank(
            "kind",
            {
                Kind.GOLD: translatable("THAT IS GOLD"),
                Kind.SILVER: translatable("THAT IS SILVER"),
                Kind.CARD: translatable("THAT IS A CARD"),
            },
        ),
        translatable("Show another"),
        _DONE,
    ),
    Say.IS_UNKNOWN: (translatable("NOT ENROLLED"), translatable("It can serve as a spare"), _DONE),
    Say.PLEASE_WAIT: (translatable("ONE MOMENT"), translatable("They are using the table")),
    Say.YOUR_READER: (translatable("YOUR READER IS OFFLINE"), _CABLE),
    Say.THEIR_READER: (translatable("THEIR READER IS OFFLINE"), _CABLE),
    Say.PINS: (
        translatable("LIDS AND BUTTONS OFFLINE"),
        translatable("Pull the plug, check their wires, and plug it in again"),
    ),
    Say.RESTORED: (
        _DAMAGED,
        translatable("Last good copy restored"),
        translatable("Check the score"),
    ),
    Say.NOT_RESTORED: (
        _DAMAGED,
        translatable("No good copy was left"),
        translatable("Gold: tap to set up anew"),
    ),
    Say.WENT_BACK: (
        translatable("THE UPDATE FAILED"),
        translatable("The old version is back"),
        translatable("The SD card has a report"),
    ),
    Say.INSTALLING: (translatable("INSTALLING"), translatable("Keep the power on")),
    Say.UPDATING: (translatable("UPDATING"), translatable("Keep the power on")),
    Say.RESTARTING: (
        translatable("ALMOST READY"),
        translatable("The screen goes dark for up to two minutes"),
    ),
    Say.INSTALL_FAILED: (
        translatable("INSTALLING FAILED"),
        translatable("Put the SD card in a laptop and run sd-card again"),
    ),
    Say.BAD_CONFIG: (
        translatable("THE CONFIG IS WRONG"),
        translatable("Put the SD card in a laptop: it has a report"),
    ),
    Say.LOPSIDED: (
        ByBlank(
            "yours",
            {
                True: translatable("THE ROW FAVOURS YOU"),
                False: translatable("THE ROW FAVOURS THEM"),
            },
        ),
        # Translators: {cards} is up to three values, such as "3, 12"
        translatable("To even it, turn {cards}"),
        translatable("Hold: menu"),
        translatable("Or bid on"),
    ),
    Say.EVEN: (translatable("EVEN THE ROW?"), translatable("Turn {cards} around")),
    Say.PRACTISING: (
        translatable("PRACTICE: ROUND {round}"),
        by_colour(translatable("You are Gold"), translatable("You are Silver")),
        translatable("Tap: your coins"),
    ),
    Say.TUTOR_THINKS: (
        translatable("THE TUTOR IS THINKING"),
        translatable("You can bid meanwhile"),
    ),
    Say.WELCOME: (
        # Translators: {name} is a player's, of up to 14 letters
        translatable("Hello, {name}"),
        by_colour(translatable("You play Gold"), translatable("You play Silver")),
    ),
    Say.SITS_OPPOSITE: (translatable("ACROSS THE TABLE"), translatable("{name} sits down")),
    # Translators: a token is a spare NFC sticker that stands for a player
    Say.SHOW_TOKEN: (
        translatable("A NEW TOKEN"),
        translatable("Lay down a spare tag"),
        translatable("Tap: stop"),
    ),
    Say.READING_TOKEN: (translatable("A NEW TOKEN"), translatable("Leave it there a moment")),
    Say.OFFER_NAME: (
        translatable("YOUR NAME"),
        translatable("{name}?"),
        translatable("Tap: another"),
        translatable("Hold: yes"),
    ),
    Say.NO_NAME: (
        translatable("CANCEL THE NEW PLAYER?"),
        translatable("The tag stays a spare"),
        _NO_OR_YES,
    ),
    Say.IS_TOKEN: (translatable("THAT IS A TOKEN"), translatable("It seats {name}"), _DONE),
    Say.REMOVE_PLAYER: (translatable("Remove {name}?"), translatable("Their games stay, unnamed")),
    Say.SWITCH_OFF: (
        translatable("SWITCH OFF?"),
        ByBlank(
            "saving",
            {
                True: translatable("The game is kept"),
                False: translatable("Unsaved rounds are lost"),
            },
        ),
    ),
    Say.LOOKING: (translatable("ONE MOMENT"), translatable("Looking it up")),
    Say.CHECKING: (translatable("CHECKING THE TABLE"), translatable("This takes a few seconds")),
    Say.BACKING_UP: (translatable("BACKING UP"), translatable("Keep the power on")),
    Say.BACKED_UP: (
        by_destination(
            translatable("BACKED UP"), translatable("BACKED UP"), translatable("NO BACKUP WAS MADE")
        ),
        by_destination(
            translatable("It is on the SD card"),
            translatable("It is in the data folder"),
            translatable("Menu: Check the table"),
        ),
        _DONE,
    ),
    Say.SWITCHING_OFF: (
        by_destination(
            translatable("BACKED UP. GOODBYE"),
            translatable("BACKED UP. GOODBYE"),
            translatable("NO BACKUP. GOODBYE"),
        ),
        ByBlank(
            "computer",
            {
                True: translatable("Pull the plug 15 seconds after the screen goes dark"),
                False: translatable("Only the table stops. The computer stays on"),
            },
        ),
    ),
    Say.NO_SCOREBOARD: (
        ByBlank(
            "online",
            {True: translatable("STARTING THE SCOREBOARD"), False: translatable("NO NETWORK")},
        ),
        ByBlank(
            "online",
            {
                True: translatable("Its address comes next"),
                False: translatable("Plug in a network cable"),
            },
        ),
        _DONE,
    ),
}
