"""Enrolling, replacing and identifying the coins and the cards."""

from obolos.model.messages import Lines, Plural
from obolos.model.tags import Kind
from obolos.rules import Colour
from obolos.words.declaring import notice, translatable
from obolos.words.messages.buttons import BACK, DONE

_LAY_IT = translatable("Lay it in a pocket")


@notice
def first_coin(*, colour: Colour) -> Lines:
    return (
        # Translators: to enrol a piece is to show it to the table once, so that it is known
        translatable("ENROL GOLD COIN")
        if colour is Colour.GOLD
        else translatable("ENROL SILVER COIN"),
        _LAY_IT,
    )


@notice
def next_coin(*, colour: Colour) -> Lines:
    return (
        translatable("NOW THIS GOLD COIN")
        if colour is Colour.GOLD
        else translatable("NOW THIS SILVER COIN"),
        _LAY_IT,
    )


next_card = notice.fixed(translatable("NOW THIS CARD"), _LAY_IT)
offer_cards = notice.fixed(
    translatable("CARDS TAGGED TOO?"),
    translatable("Lay card 2 on pocket"),
    translatable("Hold: no, let's play"),
    BACK,
)
all_enrolled = notice.fixed(
    translatable("ALL ARE ENROLLED"),
    translatable("Take the last one out"),
    BACK,
    translatable("Hold: play"),
)


@notice
def tag_repeated(*, value: int, kind: Kind) -> Lines:
    return (
        translatable("ALREADY ENROLLED"),
        {
            Kind.GOLD: translatable("That is gold {value}"),
            Kind.SILVER: translatable("That is silver {value}"),
            Kind.CARD: translatable("That is card {value}"),
        }[kind],
    )


coin_not_card = notice.fixed(translatable("THAT IS A COIN"), translatable("Lay down a card"))
tag_unfit = notice.fixed(translatable("NOT A GAME TAG"), translatable("Use an NTAG sticker"))
tags_crowded = notice.fixed(translatable("TWO TAGS AT ONCE"), translatable("Lay down one only"))
left_lying = notice.fixed(translatable("A TAG WAS LEFT HERE"), translatable("Lift it off to go on"))
their_coin = notice.fixed(
    translatable("ONE OF THEIR COINS"), translatable("Ask from their side"), DONE
)
open_lids = notice.fixed(
    translatable("THAT MAY BE A BID"), translatable("Open and clear both pockets, then try again")
)


@notice
def show_tens(*, count: int) -> Lines:
    return (
        translatable("SHOW YOUR OTHER TENS"),
        Plural("{count} to go, in your pocket", "{count} to go, in your pocket"),
        translatable("Tap: stop"),
        translatable("Hold: more are lost"),
    )


not_a_ten = notice.fixed(
    translatable("NOT ANOTHER OF YOUR TENS"),
    translatable("The spare comes last"),
)


@notice
def show_spare(*, colour: Colour) -> Lines:
    return (
        translatable("REPLACE GOLD COIN")
        if colour is Colour.GOLD
        else translatable("REPLACE SILVER COIN"),
        translatable("Spare in your pocket"),
        translatable("Tap: stop"),
    )


not_a_spare = notice.fixed(translatable("THAT TAG IS IN USE"), translatable("Show a blank one"))
replaced = notice.fixed(translatable("COIN REPLACED"), translatable("Take out the spare"))
identify = notice.fixed(translatable("IDENTIFY A TAG"), translatable("Lay it in your pocket"), DONE)


@notice
def is_piece(*, kind: Kind) -> Lines:
    return (
        {
            Kind.GOLD: translatable("THAT IS GOLD"),
            Kind.SILVER: translatable("THAT IS SILVER"),
            Kind.CARD: translatable("THAT IS A CARD"),
        }[kind],
        translatable("Show another"),
        DONE,
    )


is_unknown = notice.fixed(
    translatable("NOT ENROLLED"), translatable("It can serve as a spare"), DONE
)
please_wait = notice.fixed(translatable("ONE MOMENT"), translatable("They are using the table"))
