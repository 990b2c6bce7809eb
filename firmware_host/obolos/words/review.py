"""Every sentence of a review, as text or as a page.

A colour is never a blank: its name would have to bend with the sentence in most languages.
Chances come in tenths of a percent. "You" is the reader, where a review has a side.
"""

from __future__ import annotations

from collections.abc import Sequence
from functools import reduce

from obolos.model.lessons import Lesson
from obolos.rules import Colour, Deal
from obolos.words.language import Language, number


class ReviewWords:
    def __init__(self, language: Language, side: Colour | None = None) -> None:
        self._language, self._side = language, side

        # Translators: above the review's headline. OBOLOS is the game's name.
        self.brand = language.gettext("OBOLOS · REVIEW")
        # Translators: the rule, under the headline: the game goes to whoever has fewer points.
        self.lower_score_wins = language.gettext("The lower score wins.")
        # Translators: the deal is the row of cards before the first bid. It favours neither.
        self.even_deal = language.gettext("The deal is even.")
        # Translators: the name of the computer opponent, the ferryman of the myths.
        self.charon = language.gettext("Charon")

        # Translators: beside a finished game that counts for the standings.
        self.counts = language.pgettext("game", "counts")

        # Translators: the heading of up to three bids that could have been better.
        self.lessons_heading = language.gettext("Lessons")
        # Translators: in place of a player's lessons.
        self.no_lessons = language.gettext("No mistake worth a lesson.")
        # Translators: after the lessons. "Decided": perfect play can no longer change who wins.
        self.by_points_note = language.gettext(
            "Where the result was hardly at stake, as in a decided game, lessons go by points."
        )
        # Translators: a button that replays a round's position against the computer.
        self.try_again = language.gettext("Try again from here")
        # Translators: the heading of a small chart with a bar for each of the reader's games.
        # Points are "given away" by mistakes: they are lost, and no gift.
        self.progress_heading = language.gettext("Points given away, game by game")
        # Translators: under the chart of points given away, which has a bar for each game.
        self.progress_caption = language.gettext("Fewer is better. The last bar is this game.")

        # Translators: a footnote. Use the words of the headings for chance, mistake and luck.
        self.explanation = language.gettext(
            "A chance is how often a player would win from there if both played perfectly; a "
            "draw counts as half. A mistake is judged against a perfect opponent, whichever coin "
            "it met. Luck is the rest: how the two coins happened to meet."
        )
        # Translators: under the chart, which has a dot for each round.
        self.chart_caption = language.gettext("After each round. A ring marks a lesson.")
        # Translators: where the chart's axis starts, before round 1. About 8 letters fit.
        self.axis_start = language.pgettext("chart axis", "Deal")

        # Translators: the heading of the parts that add up to the game's outcome.
        self.parts_heading = language.gettext("What decided it")
        # Translators: a part of the outcome: what the row of cards was worth.
        self.the_deal = language.gettext("The deal")
        # Translators: a part of the outcome, and a narrow column: how the coins happened to meet.
        self.luck = language.gettext("Luck")
        # Translators: a part of the outcome, in place of three: each player's mistakes, and luck.
        self.the_play = language.gettext("Mistakes and luck")
        # Translators: says why "Mistakes and luck" is one figure.
        self.swings_note = language.gettext(
            "The chance swung to and fro so much that mistakes and luck are shown together."
        )
        # Translators: the sum of the parts: 100% for a win, 0% for a loss.
        self.the_outcome = language.gettext("The outcome")

        # Translators: the heading of a table with a row for each round.
        self.rounds_heading = language.gettext("Round by round")
        # Translators: how to read the table of rounds. The other coin is drawn as an outline.
        self.rounds_note = language.gettext(
            "The filled coin took the card. Under a mistake are the better coin and the cost."
        )
        # Translators: a rule. A tie is of equal coins. Leave Charon out: he is also the opponent.
        self.ties_note = language.gettext("On a tie, the card goes to the player it faces.")
        # Translators: a card is written 7G or 12S in every language, so keep the G and the S.
        self.cards_note = language.gettext(
            "A card marked G faces Gold, and one marked S faces Silver."
        )
        # Translators: under the table of rounds, where a figure may be 3.5 or (3.5).
        self.points_note = language.gettext(
            "Points are what a bid cost, on average, in the final scores. Those in brackets were "
            "spent on playing for the win, and are no mistake."
        )
        # Translators: a narrow column of the rounds' numbers.
        self.round = language.pgettext("review column", "Round")
        # Translators: a column 6 letters wide: the card that was bid for.
        self.card = language.pgettext("review column", "Card")
        # Translators: over two columns, of the coins that the players bid.
        self.bids = language.pgettext("review column", "Bids")
        # Translators: a column of who took the card. Names under it do not bend: "Taker" will do.
        self.taken_by = language.pgettext("review column", "Taken by")
        # Translators: over two columns, of the coins that the players should have bid.
        self.better = language.pgettext("review column", "Better")
        # Translators: over two columns, of the points that the players' bids gave away.
        self.points = language.pgettext("review column", "Points")
        # Translators: over two columns, of the chance that the players' bids gave away.
        self.mistakes = language.pgettext("review column", "Mistakes")
        self.player = {
            # Translators: the player with the gold coins, alone in a table's cell.
            Colour.GOLD: language.pgettext("review column", "Gold"),
            # Translators: the player with the silver coins, alone in a table's cell.
            Colour.SILVER: language.pgettext("review column", "Silver"),
        }
        self.faces = {
            # Translators: a card's tooltip.
            Colour.GOLD: language.gettext("The card faces Gold"),
            # Translators: a card's tooltip.
            Colour.SILVER: language.gettext("The card faces Silver"),
        }

        if side:
            # Translators: the reader, as a subject: alone in a table's cell, and as {name} in
            # "{name} (Gold)". The reader's gender is never known.
            self.you = language.pgettext("review column", "You")
            # Translators: the heading of the review's chart.
            self.chart_heading = language.gettext("Your chance of winning")
            # Translators: a narrow column: two lines at most, each of about 9 letters.
            self.chance = language.pgettext("review column", "Your\nchance")
            self.mistakes_of = {
                # Translators: a part of the outcome.
                side: language.gettext("Your mistakes"),
                # Translators: a part of the outcome: the mistakes of the one other player.
                side.other: language.gettext("Their mistakes"),
            }
        else:
            # Translators: the heading of the review's chart.
            self.chart_heading = language.gettext("Gold’s chance of winning")
            # Translators: a narrow column: two lines at most, each of about 9 letters.
            self.chance = language.pgettext("review column", "Gold’s\nchance")
            self.mistakes_of = {
                # Translators: a part of the outcome.
                Colour.GOLD: language.gettext("Gold’s mistakes"),
                # Translators: a part of the outcome.
                Colour.SILVER: language.gettext("Silver’s mistakes"),
            }

    def title(self, headline: str) -> str:
        # Translators: the browser's title. {headline} is such as "Gold wins, 6 to 23".
        return self._language.gettext("OBOLOS review: {headline}", headline=headline)

    def opening(self, headline: str) -> str:
        # Translators: gives a headline, such as "Gold wins, 6 to 23", its full stop.
        return self._language.gettext(
            "{headline}.",
            headline=headline,
        )

    def playing(self, name: str, colour: Colour) -> str:
        if colour is Colour.GOLD:
            # Translators: a label for whoever had the gold coins: a name, or "You".
            return self._language.gettext("{name} (Gold)", name=name)
        # Translators: a label for whoever had the silver coins: a name, or "You".
        return self._language.gettext("{name} (Silver)", name=name)

    def against(self, first: str, second: str) -> str:
        # Translators: two labels, such as "You (Gold)" and "Charon (Silver)". They cannot bend, so
        # write a dash if "against" would need a case.
        return self._language.gettext("{first} against {second}", first=first, second=second)

    def wins(self, winner: Colour, name: str | None, winners_score: int, losers_score: int) -> str:
        scores = {"low": number(winners_score), "high": number(losers_score)}
        if winner is self._side:
            # Translators: a headline, with no full stop. The winner has the lower score.
            return self._language.gettext("You win, {low} to {high}", **scores)
        if self._side:
            # Translators: a headline, with no full stop. The loser has the higher score.
            return self._language.gettext("You lose, {high} to {low}", **scores)
        if name:
            # Translators: a headline, with no full stop. The winner has the lower score.
            # {name} is a person of any gender, and cannot bend.
            return self._language.gettext("{name} wins, {low} to {high}", name=name, **scores)
        if winner is Colour.GOLD:
            # Translators: a headline, with no full stop. The winner has the lower score.
            return self._language.gettext("Gold wins, {low} to {high}", **scores)
        # Translators: a headline, with no full stop. The winner has the lower score.
        return self._language.gettext("Silver wins, {low} to {high}", **scores)

    def draw(self, score: int) -> str:
        # Translators: a headline, with no full stop. {score} is in points, may be below
        # zero, and chooses the plural form, should you need the noun.
        return self._language.ngettext(
            "A draw, at {score} each",
            "A draw, at {score} each",
            abs(score),
            score=number(score),
        )

    def forced_win(self, colour: Colour) -> str:
        if colour is self._side:
            # Translators: with perfect play the reader wins, whatever the other player bids.
            return self._language.gettext("The deal is a forced win for you.")
        if self._side:
            # Translators: with perfect play the other player wins, whatever the reader bids.
            return self._language.gettext("On this deal you could not have beaten perfect play.")
        if colour is Colour.GOLD:
            # Translators: with perfect play Gold wins, whatever Silver bids.
            return self._language.gettext("The deal is a forced win for Gold.")
        # Translators: with perfect play Silver wins, whatever Gold bids.
        return self._language.gettext("The deal is a forced win for Silver.")

    def favours(self, colour: Colour, chance: int, others_chance: int) -> str:
        if self._side:
            yours = self.percent(chance if colour is self._side else others_chance)
            # Translators: {chance} is of winning, such as 47.5%.
            return self._language.gettext("The deal gave you a chance of {chance}.", chance=yours)
        chances = {"more": self.percent(chance), "less": self.percent(others_chance)}
        if colour is Colour.GOLD:
            # Translators: the blanks are the two chances of winning, such as 75.0% and 25.0%.
            return self._language.gettext("The deal favours Gold, {more} to {less}.", **chances)
        # Translators: the blanks are the two chances of winning, such as 75.0% and 25.0%.
        return self._language.gettext("The deal favours Silver, {more} to {less}.", **chances)

    def lesson(self, colour: Colour, lesson: Lesson) -> str:
        blanks = {name: getattr(lesson, name) for name in ("round", "card", "coin", "better")}
        if colour is self._side:
            # Translators: opens a lesson. {card} is a card's value, from 2 to 14. {coin} and
            # {better} are coins' values, from 2 to 10: add "coin" if an article would depend
            # on the number. The reader's gender is not known.
            return self._language.gettext(
                "Round {round}, card {card}: you bid the {coin}, but the {better} was better.",
                **blanks,
            )
        # Translators: opens a lesson, under a player's name. {coin} is the value of the coin
        # that was bid, and {better} of another: add "coin" if an article would depend on it.
        return self._language.gettext(
            "Round {round}, card {card}: the {better} was better than the {coin}.",
            **blanks,
        )

    def cost_in_chance(self, tenths: int) -> str:
        # Translators: "that" is a bid. {cost} is such as 22.5%, for a fall from 50% to 27.5%:
        # percentage points, but keep the word "points" for the score.
        return self._language.gettext(
            "Against perfect play, that costs {cost} in winning chances.",
            cost=self.percent(tenths),
        )

    def cost_in_points(self, points: float) -> str:
        # Translators: "that" is a bid. {points} always has one decimal, such as 1.5 or 7.0,
        # and its whole part chooses the form. If decimals take one form, give it to all.
        return self._language.ngettext(
            "That cost {points} points.",
            "That cost {points} points.",
            int(round(points, 1)),
            points=self.decimal(points),
        )

    def perfect_play(self, coins: str) -> str:
        # Translators: ends a lesson. {coins} is such as "3 (60%) or 9 (40%)": a perfect player
        # draws lots between these coins, with these odds.
        return self._language.gettext("Perfect play bids {coins}.", coins=coins)

    def points_in_all(self, points: float) -> str:
        # Translators: after a player's lessons: what all their mistakes cost, such as 12.5.
        return self._language.gettext(
            "Points given away in all: {points}",
            points=self.decimal(points),
        )

    def try_again_from(self, round_: int, player: str) -> str:
        # Translators: names a small button. {player} is a label such as "You (Gold)", which
        # cannot bend: the side to play.
        return self._language.gettext(
            "Try again from round {round}: {player}",
            round=round_,
            player=player,
        )

    def better_coin(self, coin: int) -> str:
        # Translators: under a coin, in about 10 letters: the coin to have bid.
        return self._language.gettext("better: {coin}", coin=coin)

    def short_points(self, points: float) -> str:
        # Translators: under a coin in a narrow column: "3.5 points", shortened to fit any number.
        return self._language.gettext("{points} pts", points=self.decimal(points))

    def short_luck(self, tenths: int) -> str:
        # Translators: in a narrow column. {change} is such as +22.5%.
        return self._language.gettext("luck {change}", change=self.percent(tenths, signed=True))

    def progress(self, points: Sequence[float]) -> str:
        # Translators: the progress chart in words. {points} is "12.5, 8.0, 3.1".
        return self._language.gettext(
            "Points given away, game by game, ending with this one: {points}",
            points=self._list([self.decimal(each) for each in points]),
        )

    def unreviewed(self, games: int) -> str:
        if not games:
            return ""
        # Translators: under the points given away in each game. {games} is how many.
        return self._language.gettext(
            "Earlier games that are not yet reviewed, and so are left out: {games}.",
            games=games,
        )

    def coins(self, shares: Sequence[tuple[int, str]]) -> str:
        """`3 (60%), 9 (30%) or 5 (10%)`, from two or more coins and their whole percents."""
        *most, last = (
            # Translators: a coin's value, and how often to bid it: "3 (60%)".
            self._language.gettext(
                "{coin} ({share})", coin=coin, share=self.whole_percent(share)
            ).replace(" ", "\xa0")
            for coin, share in shares
        )
        # Translators: ends a list of coins to choose from: "3 (60%), 9 (30%) or 5 (10%)".
        return self._language.gettext("{others} or {last}", others=self._list(most), last=last)

    def chart_description(self, percents: Sequence[int]) -> str:
        # Translators: read out in place of the chart. {chances} is "50%, 62%, 48%, …".
        return self._language.gettext(
            "The chance, round by round: {chances}",
            chances=self._list([self.whole_percent(each) for each in percents]),
        )

    def chart_point(self, rounds_played: int, chance: int) -> str:
        if not rounds_played:
            # Translators: the tooltip of the chart's first dot. {chance} is such as 50.3%.
            return self._language.gettext("The deal: {chance}", chance=self.percent(chance))
        # Translators: the tooltip of a dot in the chart. {chance} is such as 50.3%.
        return self._language.gettext(
            "After round {round}: {chance}",
            round=rounds_played,
            chance=self.percent(chance),
        )

    def deal_key(self, deal: Deal) -> str:
        # Translators: the page's last line. {deal} is the row of cards, such as "10S 14G 2G …".
        return self._language.gettext("The deal: {deal}", deal=deal)

    def percent(self, tenths: int, *, signed: bool = False) -> str:
        return self._language.fraction(tenths / 1000, "+.1%" if signed and tenths else ".1%")

    def decimal(self, value: float) -> str:
        return self._language.fraction(value, ".1f")

    def whole_percent(self, whole: int | str) -> str:
        """`whole` may be a bound, such as "<1"."""
        digits = str(whole).lstrip("<>")
        return str(whole).removesuffix(digits) + self._language.fraction(int(digits) / 100, ".0%")

    def _list(self, items: Sequence[str]) -> str:
        def joined(others: str, item: str) -> str:
            # Translators: adds an item to a list of figures. If your decimal mark is a comma,
            # write a semicolon.
            return self._language.gettext("{others}, {item}", others=others, item=item)

        return reduce(joined, items)


def table_stopped(language: Language) -> str:
    # Translators: in place of a review, when the emulated table is not running.
    return language.gettext("The table has stopped, so there is no review.")


def review_failed(language: Language) -> str:
    # Translators: in place of a review, when the program that makes it keeps failing.
    return language.gettext("The solver could not make the review. Reload the page to try again.")
