"""The screen in words: for the line under the row, and for screen readers."""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, assert_never

from obolos.model.events import Unsaved
from obolos.model.languages import LANGUAGES
from obolos.model.lessons import Lesson
from obolos.model.seats import Seat
from obolos.model.views import (
    Bid,
    Cards,
    End,
    Half,
    Hint,
    Judged,
    LanguageOffer,
    Link,
    Menu,
    Notice,
    Outcome,
    Page,
    Reveal,
    ReviewSummary,
    Rounds,
    TwoWay,
    UnspentCoins,
    View,
)
from obolos.words import play
from obolos.words.declaring import translatable
from obolos.words.language import Language, default_language, language_of, number
from obolos.words.lessons import why
from obolos.words.messages import buttons
from obolos.words.results import your_pair
from obolos.words.review import ReviewWords
from obolos.words.wording import GLOBE, label, notice_words, sentences

_UNSAVED = {
    Unsaved.FULL: translatable("Not saving, as the disk is full: keep the power on."),
    Unsaved.READ_ONLY: translatable("Not saving, as the disk is read-only: keep the power on."),
    Unsaved.GONE: translatable("Not saving, as the data folder is gone: keep the power on."),
    Unsaved.FAILING: translatable("Not saving, as the disk is failing: keep the power on."),
}
_OUTCOMES = {
    Outcome.WON: translatable("You win!"),
    # Translators: "they", "them" and "their" always mean the one opponent, of any gender.
    Outcome.LOST: translatable("They win."),
    # Translators: the game ended with equal scores. A "tie" is equal coins in one round.
    Outcome.DRAWN: translatable("A draw."),
}
_APART = " · "


class Caption(NamedTuple):
    headline: str
    detail: str
    rest: str = ""  # for screen readers only, because the page shows it in other ways


def caption(
    view: View, seat: Seat, language: Language | None = None, *, charon: bool = False
) -> Caption:
    """With `charon`, the headlines name him."""
    language = language or default_language()
    picture = view.picture
    if not view.screen_works:
        words = Caption(
            # Translators: the table's own display does not respond.
            language.gettext("The screen is offline."),
            language.gettext("Check its cable. No bid is revealed until it is back."),
        )
    elif isinstance(picture, TwoWay):
        words = _half(language, picture[seat], charon)
    elif isinstance(picture, Link):
        # Translators: a web address follows.
        done = language.gettext(buttons.DONE)
        words = Caption(language.gettext("The scoreboard is at:"), picture.url, done)
    else:
        words = _one_way(language, picture, seat)
    if view.unsaved and view.mark:
        warning = language.gettext(_UNSAVED[view.unsaved])
        words = words._replace(detail=words.detail + _APART + warning)
    return words


def _half(language: Language, half: Half, charon: bool) -> Caption:
    match half:
        case Bid():
            return _bid(language, half, charon)
        case Reveal():
            return _reveal(language, half, charon)
        case End():
            return _end(language, half, charon)
        case Cards():
            values = _list(slot.value for slot in half.row.slots if slot.you_took is None)
            return Caption(language.gettext("The cards to come."), values)
        case LanguageOffer():
            hints = sentences(language_of(half.language), buttons.menu_hint())
            return Caption(f"{GLOBE} {LANGUAGES[half.language]}", _APART.join(hints))
        case UnspentCoins():
            return _hands(language, half)
        case Rounds():
            return _rounds(language, half)
        case ReviewSummary():
            return _review(language, half)
        case Lesson():
            return _lesson(language, half)
        case Hint() | Judged():
            return tutor_caption(language, half)
        case Notice():
            return _notice(language, half)
        case _:
            assert_never(half)


def _bid(language: Language, bid: Bid, charon: bool) -> Caption:
    _ = language.gettext
    card = bid.row.slots[bid.row.current or 0]
    # Translators: who takes this card if both bid the same. "Them" is the one opponent.
    tie = _("A tie goes to you.") if card.faces_you else _("A tie goes to them.")
    you, them = map(number, bid.score)
    rest = " ".join((tie, _("Your score is {you}, theirs {them}.", you=you, them=them)))
    in_turn = (" ".join(sentences(language, each)) for each in (bid.names, *bid.tips) if each)
    rest = _APART.join((rest, *in_turn))
    if bid.you_sealed:
        # Translators: both coins are about to be shown. "Them" is the one opponent.
        detail = _("Revealing…") if bid.them_sealed else _("Waiting for them.")
        # Translators: your coin lies in your pocket with the lid shut: your bid is made.
        return Caption(_("Sealed."), detail, rest)
    advice = _("Pick a coin: the higher takes the card, and the lowest score wins.")
    if bid.them_sealed:  # Charon seals at once, so the first round keeps the advice too
        sealed = _("Charon has sealed his bid.") if charon else _("They have sealed their bid.")
        advice = sealed if bid.row.current else f"{sealed} {advice}"
    # Translators: a command. {card} is the card's value: "Bid for the 10."
    headline = _("Bid for the {card}.", card=card.value)
    if bid.news:
        news, remedy = sentences(language, bid.news)
        return Caption(news, remedy, f"{headline} {rest}")
    return Caption(headline, advice, rest)


def _reveal(language: Language, reveal: Reveal, charon: bool) -> Caption:
    _ = language.gettext
    blanks = {
        "card": reveal.card,
        "you": reveal.coins.you,
        "them": reveal.coins.them,
        "sum": f"{reveal.card} − {reveal.captured} = {number(reveal.points, plus=True)}",
    }
    details = {
        # Translators: {you} is the coin that both bid. {sum} is a sum such as "10 − 4 = +6".
        (True, True): translatable("Both bid {you} and the card faces you, so {sum} for you."),
        # Translators: as above. "Them" is the one opponent, whose score {sum} is added to.
        (True, False): translatable("Both bid {you} and the card faces them, so {sum} for them."),
        # Translators: {you} and {them} are the two coins. {sum} is such as "10 − 4 = +6".
        (False, True): translatable("Your {you} met their {them}, so {sum} for you."),
        # Translators: as above. "Them" is the one opponent, whose score {sum} is added to.
        (False, False): translatable("Your {you} met their {them}, so {sum} for them."),
    }
    # Translators: {card} is the card's value. Taking a card is not winning.
    headline = translatable("You take the {card}.")
    if not reveal.you_take:
        # Translators: {card} is the card's value. "They" is the one opponent.
        headline = (
            translatable("Charon takes the {card}.")
            if charon
            else translatable("They take the {card}.")
        )
    return Caption(_(headline, **blanks), _(details[reveal.tie, reveal.you_take], **blanks))


def _end(language: Language, end: End, charon: bool) -> Caption:
    _ = language.gettext
    you, them = map(number, end.score)
    details = [_("Your score is {you}, theirs {them}.", you=you, them=them)]
    if end.both_legs:
        # Translators: the scores of a mirror rematch's second game alone. Yours is first.
        details = [_("In this game, {you} to {them}.", you=you, them=them)]
    if end.rating:
        rating, change = end.rating[0], number(end.rating[1], plus=True)
        # Translators: an Elo rating, and how the game has changed it, such as +16.
        details.append(_("Your rating is {rating} ({change}).", rating=rating, change=change))
    lost_to_him = charon and end.outcome is Outcome.LOST
    headline = _("Charon wins.") if lost_to_him else _(_OUTCOMES[end.outcome])
    if end.both_legs:
        headline = your_pair(language, *end.both_legs)
    if end.practice:
        return Caption(headline, " ".join((*details, _("This was practice."))))
    # Translators: {you} and {them} are numbers of games.
    rest = _("Games won: you {you}, they {them}.", you=end.wins.you, them=end.wins.them)
    return Caption(headline, " ".join(details), rest)


def _hands(language: Language, hands: UnspentCoins) -> Caption:
    _ = language.gettext
    yours, theirs = _list(hands.yours), _list(hands.theirs)
    return Caption(
        # Translators: {yours} and {theirs} are lists of coins, such as "2 5 10 10".
        _("Unspent coins."),
        _("Yours: {yours}. Theirs: {theirs}.", yours=yours, theirs=theirs),
    )


def _rounds(language: Language, rounds: Rounds) -> Caption:
    _ = language.gettext
    bids = ", ".join(f"{you}:{them}" for you, them in rounds.coins)
    # Translators: {bids} lists the rounds, such as "4:7, 2:3", with your coin first in each.
    detail = _("Yours first: {bids}.", bids=bids) if bids else _("None yet.")
    return Caption(_("The rounds so far."), detail)


def _review(language: Language, review: ReviewSummary) -> Caption:
    _ = language.gettext
    blanks = {"you": review.your_points, "them": review.their_points}
    # Translators: points lost by imperfect bids. Keep each blank just as it is.
    given_away = _("You gave away {you:.1f} points, and they {them:.1f}.", **blanks)
    return Caption(_(play.DEAL_GAVE[review.colour], chance=review.your_chance), given_away)


def _lesson(language: Language, lesson: Lesson) -> Caption:
    """In the review's words, since the page has more room than the screen."""
    words = ReviewWords(language)
    if lesson.by_points:
        cost = words.cost_in_points(lesson.points)
    else:
        cost = words.cost_in_chance(round(lesson.chance * 1000))
    blanks = {"round": lesson.round, "better": lesson.better}
    # Translators: a headline of about 30 letters. {better} is the value of the coin to have bid.
    headline = language.gettext("Round {round}: the {better} was better.", **blanks)
    return Caption(headline, f"{why(language, lesson)} {cost}".strip())


def tutor_caption(language: Language, word: Hint | Judged) -> Caption:
    _ = language.gettext
    if isinstance(word, Hint):
        odds = _APART.join(
            f"{coin} ({language.fraction(often, '.0%')})" for coin, often in word.odds
        )
        # Translators: a list of coins follows, with how often a perfect player bids each.
        return Caption(_("For the {card}, perfect play bids:", card=word.card), odds)
    if word.lesson:
        return _lesson(language, word.lesson)
    return Caption(_(play.GOOD_BID, coin=word.coin), _(play.GAVE_NOTHING))


def _notice(language: Language, notice: Notice) -> Caption:
    _ = language.gettext
    headline, advice, hints = notice_words(language, notice)
    details = [advice]
    if notice.progress:
        # Translators: a count, such as "3 of 13".
        details.append(_("{place} of {total}", place=notice.progress[0], total=notice.progress[1]))
    if notice.row and notice.hint and notice.row.current is None:  # a question about the row
        cards = _list(slot.value for slot in notice.row.slots if slot.faces_you)
        # Translators: "these" are cards, and {cards} their values.
        details.append(_("These would face you: {cards}", cards=cards))
    title = headline if notice.big is None else f"{headline} ({notice.big})"
    if notice.yes is not None:
        answers = ((_(word), yes is notice.yes) for yes, word in play.ANSWERS.items())
        details.append(" ".join(f"[{word}]" if chosen else word for word, chosen in answers))
    game = _bid(language, notice.bid, charon=False) if notice.bid else None
    rest = f"{game.headline} {game.rest}" if game else ""
    return Caption(title, _APART.join((*details, *hints)), rest)


def _one_way(language: Language, picture: Menu | Page, seat: Seat) -> Caption:
    _ = language.gettext
    details = list(sentences(language, picture.hint) if picture.hint else ())
    if isinstance(picture, Menu):
        title = f"{label(language, picture.title)}: {label(language, picture.chosen)}"
    else:
        title, *paragraphs = sentences(language, picture.text)
        details.insert(0, " ".join(" ".join(paragraphs).split()))
    if picture.facing is not seat:
        # Translators: {title} is a menu's. The screen is turned towards the opponent.
        title = _("{title} (facing them)", title=title)
    place, total = picture.position
    return Caption(title, _APART.join(details), _("{place} of {total}", place=place, total=total))


def _list(values: Iterable[int]) -> str:
    return " ".join(map(str, values)) or "–"
