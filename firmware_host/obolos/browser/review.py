"""The review of a finished game, as a page. The table's own solver makes it."""

from __future__ import annotations

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from obolos.browser import past
from obolos.browser.hosted import HostedTable
from obolos.browser.windows import Window
from obolos.charon.findings import Review
from obolos.charon.process.client import Charon, CharonClosed, ReviewFailed
from obolos.club.game_list import GameList
from obolos.model.sitting import Sitting
from obolos.reports.audience import audience_of
from obolos.reports.review_html import Retry, as_article, as_html
from obolos.rules import Colour, Game, ObolosError
from obolos.store.errors import DamagedStore, StoreUnavailable
from obolos.store.history import stored_history
from obolos.web.frame import Anchor, frame
from obolos.web.templates import TEMPLATES
from obolos.words.language import Language, default_language
from obolos.words.page import PageWords
from obolos.words.review import review_failed, table_stopped

log = logging.getLogger(__name__)

_GLANCE = 0.05  # seconds between looks for the Charon of a table that is restarting


class NoReview(ObolosError):
    """There is no review to show."""


def way_back(window: Window) -> Anchor:
    return Anchor(PageWords(window.language).to_the_table(), window.page)


async def review_for(table: HostedTable, window: Window, game: Sitting) -> bytes:
    """Told to the window's player if the game was theirs, with a way to try each round again."""
    memory, plays = table.service.memory, window.has_hand
    if table.service.switched_off:
        raise NoReview(table_stopped(window.language))

    def retry(round_: int, colour: Colour) -> str:
        return f"{window.page}#game={game.number}&round={round_}&colour={colour}"

    def render(review: Review, language: Language) -> str:
        audience = audience_of(game, review, memory.roster, past.reader(game, table, window), games)
        article = as_article(review, language, Retry(retry) if plays else None, **audience)
        around = frame(language, [way_back(window)], window.access.root)
        return TEMPLATES.get_template("browser/web/review.html").render(around, article=article)

    games = await asyncio.to_thread(_games, table.service.data)
    return await review_page(
        lambda: table.service.charon, game.game, window.language, render=render
    )


def _games(data: Path) -> GameList:
    """For the progress chart, which a store that cannot be read only leaves out."""
    try:
        return stored_history(data).games
    except (DamagedStore, StoreUnavailable):
        return GameList()


async def review_page(
    charon: Callable[[], Charon],
    game: Game,
    language: Language | None = None,
    *,
    render: Callable[[Review, Language], str] = as_html,
    restart_within: float = 10.0,
) -> bytes:
    """`charon` gives the running service's: each restart makes a new one, who is asked afresh."""
    language = language or default_language()
    try:
        review = await _ask(charon, game, restart_within)
    except CharonClosed as error:
        raise NoReview(table_stopped(language)) from error
    except ReviewFailed as error:
        log.warning("There is no review: %s", error)
        raise NoReview(review_failed(language)) from error
    return render(review, language).encode()


async def _ask(charon: Callable[[], Charon], game: Game, restart_within: float) -> Review:
    for _ in range(round(restart_within / _GLANCE)):
        with suppress(CharonClosed):
            return await asyncio.wrap_future(charon().review(game))
        await asyncio.sleep(_GLANCE)
    return await asyncio.wrap_future(charon().review(game))
