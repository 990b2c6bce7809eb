"""What the table can say, by name. The sentences themselves are in `words/`."""

from __future__ import annotations

from dataclasses import dataclass
from enum import Enum, auto

Blank = int | str


class Say(Enum):
    """Call one with its blanks to make a message: `Say.UNDO(round=3, you=4, them=9)`."""

    # A pocket
    STRANGER = auto()
    CARD = auto()
    TOKEN = auto()
    FOREIGN = auto()
    SPENT = auto()
    CROWDED = auto()
    SPENT_BESIDE = auto()
    LEFT_INSIDE = auto()
    NOTHING_READ = auto()
    LID_NOT_OPENED = auto()
    LID_REOPENED = auto()
    NOT_TAPPED = auto()
    CROSS_TALK = auto()
    READERS_CROSSED = auto()

    # The game
    LOCKED = auto()
    NOW_PLAYING = auto()
    RESUMED = auto()
    CLEAR_POCKETS = auto()
    HAND_BACK = auto()
    CHARON_SITS = auto()
    ENTER_BID = auto()
    BID_ENTERED = auto()
    STOP_BIDS = auto()
    LOPSIDED = auto()
    PRACTISING = auto()
    TUTOR_THINKS = auto()

    # Questions
    UNDO = auto()
    TURN = auto()
    SWAP = auto()
    ABANDON = auto()
    LAST_GAME = auto()
    ENROL_ANEW = auto()
    EVEN = auto()
    REMOVE_PLAYER = auto()
    SWITCH_OFF = auto()

    # Dealing
    TAP_CARD = auto()
    CARD_REPEATED = auto()
    NOT_A_CARD = auto()
    PICK_HIGHER = auto()
    PICK_LOWER = auto()
    PICK_BACK = auto()
    PICK_STOP = auto()

    # The wiring check
    CHECK_BUTTON = auto()
    CHECK_LED = auto()
    CHECK_LID = auto()
    CHECK_READER = auto()
    CHECK_WAIT = auto()
    SWAPPED = auto()

    # Tags
    FIRST_COIN = auto()
    NEXT_COIN = auto()
    COIN_AGAIN = auto()
    NEXT_CARD = auto()
    OFFER_CARDS = auto()
    TAG_REPEATED = auto()
    COIN_NOT_CARD = auto()
    TAG_UNFIT = auto()
    TAGS_CROWDED = auto()
    LEFT_LYING = auto()
    THEIR_COIN = auto()
    OPEN_LIDS = auto()
    SHOW_TENS = auto()
    NOT_A_TEN = auto()
    SHOW_SPARE = auto()
    NOT_A_SPARE = auto()
    REPLACED = auto()
    IDENTIFY = auto()
    IS_PIECE = auto()
    IS_UNKNOWN = auto()
    PLEASE_WAIT = auto()

    # Players
    WELCOME = auto()
    SITS_OPPOSITE = auto()
    SHOW_TOKEN = auto()
    READING_TOKEN = auto()
    OFFER_NAME = auto()
    NO_NAME = auto()
    IS_TOKEN = auto()

    # The machine
    YOUR_READER = auto()
    THEIR_READER = auto()
    PINS = auto()
    RESTORED = auto()
    NOT_RESTORED = auto()
    WENT_BACK = auto()
    LOOKING = auto()
    CHECKING = auto()
    BACKING_UP = auto()
    BACKED_UP = auto()
    SWITCHING_OFF = auto()
    NO_SCOREBOARD = auto()

    # The installer, which draws on the panel itself
    INSTALLING = auto()
    UPDATING = auto()
    RESTARTING = auto()
    INSTALL_FAILED = auto()
    BAD_CONFIG = auto()

    # The mark between the halves
    NOT_SAVING = auto()
    WHY_NOT_SAVING = auto()
    KEEP_POWER_ON = auto()
    GO_AND_CHECK = auto()
    PRACTICE = auto()
    TUTORED = auto()

    # Hints on the buttons
    YOU_AGREE = auto()
    THEY_AGREE = auto()
    MENU_HINT = auto()
    BOOK_HINT = auto()
    TABLE_WAITS = auto()
    USE_OPEN_BIDS = auto()
    SKIP_CHECK = auto()

    # Menus' titles
    MENU = auto()
    MATCH_MENU = auto()
    SETTINGS_MENU = auto()
    TAGS_MENU = auto()
    CORRECT_MENU = auto()
    TURN_MENU = auto()
    SWAP_MENU = auto()
    SWAP_WITH_MENU = auto()
    REPLACE_MENU = auto()
    PRACTISE_MENU = auto()
    PLAYERS_MENU = auto()
    WHO_MENU = auto()
    UPKEEP_MENU = auto()

    # Menus' items
    TO_MIRROR = auto()
    TO_UNDO = auto()
    TO_DEAL = auto()
    TO_LAST_GAME = auto()
    TO_PLAIN_CARDS = auto()
    TO_MATCH = auto()
    TO_ROUNDS = auto()
    TO_CORRECT = auto()
    TO_OPEN_BIDS = auto()
    TO_REPLACE = auto()
    TO_ABANDON = auto()
    TO_RULES = auto()
    TO_SETTINGS = auto()
    TO_TAGS = auto()
    TO_TWO_PLAYERS = auto()
    TO_CHARON = auto()
    TO_LANGUAGES = auto()
    TO_LANGUAGE = auto()
    TO_LARGE_PRINT = auto()
    TO_SOUND = auto()
    TO_FAIR_DEALS = auto()
    TO_LIDS = auto()
    TO_IDENTIFY = auto()
    TO_ENROL_COINS = auto()
    TO_ENROL_CARDS = auto()
    TO_WIRING = auto()
    TO_TURN = auto()
    TO_SWAP = auto()
    TO_CARD = auto()
    TO_COIN = auto()
    TO_EVEN = auto()
    TO_PRACTISE = auto()
    TO_ROUND = auto()
    TO_END_PRACTICE = auto()
    TO_TUTOR = auto()
    TO_PLAYERS = auto()
    TO_NEW_PLAYER = auto()
    TO_UNSEAT = auto()
    TO_SEAT = auto()
    TO_NEW_TOKEN = auto()
    TO_REMOVE_PLAYER = auto()
    TO_PLAYER = auto()
    TO_UPKEEP = auto()
    TO_CHECK = auto()
    TO_ABOUT = auto()
    TO_BACK_UP = auto()
    TO_ADDRESS = auto()
    TO_SCOREBOARD = auto()
    TO_SWITCH_OFF = auto()
    TO_CLOSE = auto()

    # Pages
    ABOUT = auto()
    ALL_WELL = auto()
    CHECKED = auto()
    AILMENT = auto()
    REMEDY = auto()
    RULES_AIM = auto()
    RULES_BID = auto()
    RULES_TAKER = auto()
    RULES_TIE = auto()
    RULES_BUTTON = auto()

    def __call__(self, **blanks: Blank) -> Message:
        return Message(self, tuple(sorted(blanks.items())))


@dataclass(frozen=True, slots=True)
class Message:
    say: Say
    blanks: tuple[tuple[str, Blank], ...] = ()
