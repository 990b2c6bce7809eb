"""What is wrong in a pocket, and what to do about it."""

from obolos.model.messages import Lines
from obolos.rules import Colour
from obolos.words.declaring import notice, translatable

_NOT_SEALED = translatable("NOT SEALED")

stranger = notice.fixed(translatable("NOT A GAME COIN"), translatable("Take it away"))
card = notice.fixed(translatable("THAT IS A CARD"), translatable("Bid a coin"))
token = notice.fixed(translatable("THAT IS A TOKEN"), translatable("Bid a coin"))


@notice
def foreign(*, colour: Colour) -> Lines:
    return (
        translatable("NOT YOUR COLOUR"),
        translatable("Bid a gold coin")
        if colour is Colour.GOLD
        else translatable("Bid a silver coin"),
    )


spent = notice.fixed(translatable("COIN ALREADY SPENT"), translatable("Bid another one"))
crowded = notice.fixed(translatable("TWO COINS"), translatable("Leave only one"))
spent_beside = notice.fixed(
    translatable("A SPENT COIN IS TOO NEAR"), translatable("Move it. Leave only one")
)
left_inside = notice.fixed(translatable("LAST COIN STILL INSIDE"), translatable("Take it out"))
nothing_read = notice.fixed(translatable("NO COIN READ"), translatable("Lay it flat in the pocket"))
never_read = notice.fixed(
    translatable("STILL NO COIN READ"),
    # Translators: the menu can enter the bids openly, or replace the coin
    translatable("Bid openly, or replace it"),
    # Translators: "Put right" is the menu's item
    translatable("Hold for menu: Put right"),
)
lid_not_opened = notice.fixed(_NOT_SEALED, translatable("Open your lid, shut it"))
lid_reopened = notice.fixed(_NOT_SEALED, translatable("Shut your lid to bid"))
not_tapped = notice.fixed(_NOT_SEALED, translatable("Tap your button to seal"))
not_lifted = notice.fixed(_NOT_SEALED, translatable("Lift it, lay it again"))


@notice
def counting(*, count: int) -> Lines:
    # Translators: {count} is 3, 2 and then 1, after which both coins are shown
    return translatable("REVEALING IN {count}"), translatable("Lift your coin to stop")


cross_talk = notice.fixed(
    translatable("BOTH READERS SEE ONE TAG"), translatable("Centre it in its pocket")
)
readers_crossed = notice.fixed(
    translatable("READERS SWAPPED?"),
    translatable("Swap their two plugs"),
    translatable("or bid your own colours"),
)
clear_pockets = notice.fixed(translatable("CLEAR BOTH POCKETS"), translatable("Then tap again"))
