"""The game told aloud: enough to play it by ear."""

from __future__ import annotations

from collections.abc import Iterator

from obolos.club.brief import rivals
from obolos.model.players import NOBODY
from obolos.model.sitting import Bidding, Practice, Sitting
from obolos.rules import Colour
from obolos.scoreboard.records import Club, Snapshot
from obolos.words.language import Language
from obolos.words.results import pair_totals
from obolos.words.scoreboard import GameWords, ScoreboardWords


def game_words(
    language: Language, club: Club, bidding: Bidding, *, brief: bool = False
) -> GameWords:
    names = ScoreboardWords(language).names(rivals(bidding), club.roster)
    return GameWords(language, names, brief=brief)


def which_game(bidding: Bidding) -> tuple[int, int | None]:
    return bidding.number, bidding.from_round if isinstance(bidding, Practice) else None


def rating_changes(club: Club, bidding: Bidding) -> dict[Colour, int]:
    counts = isinstance(bidding, Sitting) and bidding.counts
    return (
        club.changes if counts and club.on_table and club.on_table.number == bidding.number else {}
    )


class Commentary:
    """Each method gives sentences, in the order in which to say them."""

    def __init__(self, language: Language, now: Snapshot) -> None:
        self._language, self._now, self._words = language, now, ScoreboardWords(language)

    def summary(self) -> Iterator[str]:
        """Where things stand, for somebody who has just come, or has missed something."""
        yield from self.troubles()
        if not (bidding := self._now.in_play):
            yield self._words.no_game()
            return
        words = self._of(bidding)
        if not bidding.begun:
            yield words.sides()
        yield from self._rounds(bidding, since=len(bidding.played) - 1)
        yield from self._next(bidding)

    def what_is_left(self) -> Iterator[str]:
        """What a sighted player sees on the table: the cards to come, and the unspent coins."""
        if not (bidding := self._now.in_play) or bidding.over:
            yield from self.summary()
            return
        words = self._of(bidding)
        yield from self._row(bidding)
        yield from (words.coins_left(colour, bidding.hands[colour]) for colour in Colour)

    def ahead(self) -> Iterator[str]:
        """Who takes which tie, to say again once somebody else has sat down."""
        if (bidding := self._now.in_play) and not bidding.over:
            yield from self._of(bidding).facings(bidding.game.deal.cards[len(bidding.played) :])
            yield from self._next(bidding)

    def troubles(self) -> Iterator[str]:
        """Why the scoreboard may not show what is on the table."""
        if not self._now.readable:
            yield self._words.unreadable()
        if self._now.unsaved:
            yield self._words.behind()

    def news(self, before: Snapshot | None) -> Iterator[str]:
        """What has happened since. Nothing, if the game is as it was."""
        old, new = before and before.in_play, self._now.in_play
        if before:
            known = set(Commentary(self._language, before).troubles())
            yield from (trouble for trouble in self.troubles() if trouble not in known)
        if before and new and new == old and not rating_changes(before.club, new):
            yield from self._ratings(new)  # the standings have followed the game's end
        if not new or new == old:
            return
        words = self._of(new)
        if not old or which_game(old) != which_game(new):
            if isinstance(old, Sitting) and not old.over:
                yield from self._missed_ending(
                    old, new.previous if isinstance(new, Sitting) else None
                )
            yield from self._opening(new)
            return
        was, now = old.game.bids, new.game.bids
        if rivals(old) != rivals(new) or old.gold_seat is not new.gold_seat:
            yield from self._seating(old, new)
        if old.game.deal != new.game.deal:
            yield self._words.row_changed()
            yield from self._row(new)
        elif old.game == new.game and old.abandoned == new.abandoned:
            return
        pairs = enumerate(zip(was, now, strict=False))
        kept = next((turn for turn, (a, b) in pairs if a != b), min(len(was), len(now)))
        if kept < len(was):
            yield self._words.undone(kept + 1)
        if kept < len(now):
            yield from self._rounds(new, since=kept)
        elif new.begun and not new.over:
            yield words.scores(new.game)
        yield from self._next(new)

    def _of(self, bidding: Bidding) -> GameWords:
        return game_words(self._language, self._now.club, bidding)

    def _seating(self, old: Bidding, new: Bidding) -> Iterator[str]:
        """Only who has sat down, since the player opposite may be about to leave."""
        words, changes = self._of(new), zip(Colour, rivals(old), rivals(new), strict=True)
        newcomers = [colour for colour, was, now in changes if now not in (was, NOBODY)]
        yield words.plays(newcomers[0]) if len(newcomers) == 1 else words.sides()

    def _missed_ending(self, old: Bidding, finished: Sitting | None) -> Iterator[str]:
        """A game's end and the next deal may be stored too close together to be seen apart."""
        if finished and finished.number == old.number:
            yield from self._rounds(finished, since=len(old.played))
            yield from self._next(finished)
        elif (
            (past := self._now.club.past.get(old.number))
            and past.rounds
            and past.over
            and not past.result
        ):
            yield self._words.abandoned()

    def _opening(self, bidding: Bidding) -> Iterator[str]:
        yield self._words.title(bidding)
        yield self._of(bidding).sides()
        if bidding.begun:
            yield from self._rounds(bidding, since=len(bidding.played) - 1)
        else:
            yield from self._row(bidding)
        yield from self._next(bidding)

    def _row(self, bidding: Bidding) -> Iterator[str]:
        if to_come := bidding.game.deal.cards[len(bidding.played) :]:
            yield self._words.to_come(to_come)
            yield from self._of(bidding).facings(to_come)

    def _rounds(self, bidding: Bidding, since: int) -> Iterator[str]:
        words = self._of(bidding)
        for played in bidding.game.rounds[max(0, since) :]:
            yield words.bids(played)
            yield words.takes(played)
        if bidding.begun and not bidding.game.finished:
            yield words.scores(bidding.game)

    def _next(self, bidding: Bidding) -> Iterator[str]:
        words = self._of(bidding)
        if bidding.abandoned:
            yield self._words.abandoned()
        elif card := bidding.game.card:
            yield words.next_card(card)
        else:
            yield words.outcome(bidding.game.result)
            yield words.final_scores(bidding.game)
            if totals := pair_totals(bidding):
                yield words.pair(totals)
            yield from self._ratings(bidding)

    def _ratings(self, bidding: Bidding) -> Iterator[str]:
        players, club = dict(zip(Colour, rivals(bidding), strict=True)), self._now.club
        for colour in rating_changes(club, bidding):
            if (rating := club.rating(players[colour])) is not None:
                yield self._of(bidding).rated(colour, rating)
