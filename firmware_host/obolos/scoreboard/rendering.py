"""The pages, and the parts of the live one, in a language. The browser only puts them in place."""

from __future__ import annotations

import zlib
from dataclasses import dataclass
from operator import add
from typing import Any, NamedTuple
from urllib.parse import urlencode

from obolos.club.brief import GameInBrief, rivals
from obolos.model.sitting import Bidding, Practice
from obolos.reports.review_html import Article
from obolos.rules import COINS, Colour, Result
from obolos.scoreboard.commentary import Commentary, game_words, rating_changes, which_game
from obolos.scoreboard.records import Club, Snapshot
from obolos.web.frame import Anchor, frame
from obolos.web.templates import TEMPLATES
from obolos.words.language import Language
from obolos.words.results import notes, pair_totals
from obolos.words.scoreboard import GameWords, ScoreboardWords
from obolos.words.width import width

GAMES_A_PAGE = 30
_AT_A_GLANCE = 6  # lines of the standings on the live page
_LATEST_GAMES = 4  # each takes a line and a half


class _Side(NamedTuple):
    colour: Colour
    rating: int | None
    change: int | None
    wins: int
    coins: list[tuple[int, bool]]  # each of the 13, and whether it is spent


@dataclass(frozen=True)
class Renderer:
    language: Language
    chosen: str | None  # by the switch, and so carried in each link

    @property
    def words(self) -> ScoreboardWords:
        return ScoreboardWords(self.language)

    def table(self, now: Snapshot) -> str:
        return self._render("table.html", now, **self._live(now))

    def live_message(self, before: Snapshot | None, now: Snapshot) -> dict[str, Any]:
        """What the live page is sent. It says `news` if it showed `since`, and else `summary`."""
        template = TEMPLATES.get_template("scoreboard/web/table.html")
        commentary = Commentary(self.language, now)
        context = template.new_context(self._common() | self._live(now))
        parts = {name: "".join(template.blocks[name](context)) for name in ("game", "club")}
        players = (now.club.roster.by_id.get(it) for it in _people(now))
        return {
            "parts": parts | {"trouble": self._render("trouble.html", now)},
            "version": _version(now),
            "since": before and _version(before),
            "game": now.in_play.number if now.in_play else 0,
            "rounds": len(now.in_play.played) if now.in_play else 0,
            "row": str(now.in_play.game.deal) if now.in_play else "",
            "names": [player.name for player in players if player],
            "news": list(commentary.news(before)),
            "summary": list(commentary.summary()),
            "ahead": list(commentary.ahead()),
            "left": list(commentary.what_is_left()),
        }

    def standings(self, now: Snapshot, player: str | None = None) -> str:
        """With a player's name, only their head to head."""
        asked = player and now.club.roster.named(player)
        return self._render("standings.html", now, club=now.club, asked=asked)

    def games(self, now: Snapshot, before: int | None) -> str:
        games, more = now.club.games_before(before, GAMES_A_PAGE)
        older = self.link("/games", before=games[0].number) if more else None
        return self._render("games.html", now, club=now.club, games=games, older=older)

    def notice(self, text: str) -> str:
        return self._render("notice.html", Snapshot(), text=text)

    def review(self, now: Snapshot, article: Article) -> str:
        return self._render("review.html", now, article=article)

    def anchors(self) -> list[Anchor]:
        label = self.words.labels()
        pages = {"live": "/", "standings": "/standings", "games": "/games"}
        return [Anchor(label[name], self.link(path)) for name, path in pages.items()]

    def link(self, path: str, **query: object) -> str:
        query |= {"language": self.chosen} if self.chosen else {}
        return f"{path}?{urlencode(query)}" if query else path

    def _live(self, now: Snapshot) -> dict[str, Any]:
        club, bidding = now.club, now.in_play
        return {
            "club": club,
            "bidding": bidding,
            "practice": isinstance(bidding, Practice),
            "told": bidding and game_words(self.language, club, bidding, brief=True),
            "totals": bidding and pair_totals(bidding),
            "sides": bidding and [_side(club, bidding, colour) for colour in Colour],
            "games": club.games_before(None, _LATEST_GAMES)[0],
            "glance": _AT_A_GLANCE,
        }

    def _common(self) -> dict[str, Any]:
        return frame(self.language, self.anchors()) | {
            "words": self.words,
            "label": self.words.labels(),
            "link": self.link,
            "width": width,
            "notes": self._notes,
        }

    def _notes(self, game: GameInBrief, names: dict[Colour, str]) -> list[str]:
        changed, drawn = game.opponent_changed, game.result is Result.DRAW
        said = notes(
            self.language, game.marks, opponent_changed=changed, counts=game.counts, drawn=drawn
        )
        if game.first_leg and game.result:
            totals = dict(zip(Colour, map(add, game.first_leg, game.scores), strict=True))
            said.append(GameWords(self.language, names, brief=True).pair(totals))
        return said

    def _render(self, template: str, now: Snapshot, **values: object) -> str:
        values["troubles"] = list(Commentary(self.language, now).troubles())
        return TEMPLATES.get_template(f"scoreboard/web/{template}").render(self._common() | values)


def _people(now: Snapshot) -> list[int]:
    return [it for it in rivals(now.in_play) if isinstance(it, int)] if now.in_play else []


def _side(club: Club, bidding: Bidding, colour: Colour) -> _Side:
    hand = bidding.hands[colour]
    return _Side(
        colour,
        rating=club.rating(rivals(bidding)[colour is Colour.SILVER]),
        change=rating_changes(club, bidding).get(colour),
        wins=bidding.wins[bidding.seat(colour)],
        coins=[(coin, COINS[:at].count(coin) >= hand.count(coin)) for at, coin in enumerate(COINS)],
    )


def _version(snapshot: Snapshot) -> int:
    """The same for the same game in the same state, from one run of the scoreboard to the next."""
    now = snapshot.in_play
    state = now and (which_game(now), now.game, now.abandoned, rivals(now))
    rated = now and rating_changes(snapshot.club, now)
    return zlib.crc32(repr((state, rated, snapshot.readable, snapshot.unsaved)).encode())
