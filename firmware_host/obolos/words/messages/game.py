"""News of the game in hand."""

from obolos.model.messages import Lines
from obolos.model.sitting import Level
from obolos.rules import Colour
from obolos.words.declaring import notice, translatable
from obolos.words.messages.buttons import NEXT, PAST_THE_END, YOUR_MENU

locked = notice.fixed(translatable("THE BIDS ARE LOCKED"), translatable("Saving the round"))


@notice
def now_playing(*, colour: Colour) -> Lines:
    return (
        translatable("YOU NOW PLAY GOLD")
        if colour is Colour.GOLD
        else translatable("YOU NOW PLAY SILVER"),
        translatable("The seats swapped colours"),
    )


@notice
def resumed(*, round: int) -> Lines:
    return translatable("GAME GOES ON: ROUND {round}"), translatable("New game? Hold for menu")


@notice
def hand_back(*, card: int) -> Lines:
    return (
        translatable("TAKE BACK THIS COIN"),
        translatable("Card {card} goes back"),
        translatable("Clear both pockets"),
    )


@notice
def charon_sits(*, level: Level) -> Lines:
    return (
        translatable("CHARON SITS HERE"),
        {
            Level.EASY: translatable("Level: easy"),
            # Translators: a level that plays by one plain rule. It must differ from "easy"
            Level.SIMPLE: translatable("Level: simple"),
            Level.MEDIUM: translatable("Level: medium"),
            Level.HARD: translatable("Level: hard"),
            Level.PERFECT: translatable("Level: perfect"),
        }[level],
    )


enter_bid = notice.fixed(
    translatable("YOUR OPEN BID"),
    translatable("Show them your coin"),
    NEXT,
    translatable("Hold: bid it"),
    PAST_THE_END,
)
bid_entered = notice.fixed(
    translatable("BID ENTERED"), translatable("Waiting for theirs"), translatable("Tap: change it")
)
stop_bids = notice.fixed(
    translatable("BACK TO THE POCKETS?"),
    translatable("Nothing will be bid"),
    NEXT,
    translatable("Hold: yes"),
)


@notice
def how_to_bid(*, lid: bool, timed: bool) -> Lines:
    if timed:
        return translatable("TO BID, LAY A COIN"), translatable("face down")
    return (
        translatable("TO BID, PUT A COIN IN"),
        translatable("and shut the lid") if lid else translatable("face down, and tap"),
    )


the_aim = notice.fixed(translatable("LOWEST SCORE WINS"), YOUR_MENU)


@notice
def practising(*, round: int, colour: Colour) -> Lines:
    return (
        translatable("PRACTICE: ROUND {round}"),
        translatable("You are Gold") if colour is Colour.GOLD else translatable("You are Silver"),
        translatable("Tap: your coins"),
    )


tutor_thinks = notice.fixed(
    translatable("THE TUTOR IS THINKING"), translatable("You can bid meanwhile")
)


# Translators: somebody changed the same thing on a page or with a command, a moment before
overtaken = notice.fixed(translatable("THAT WAS NOT DONE"), translatable("Somebody was quicker"))
