"""A message in words."""

from __future__ import annotations

from dataclasses import asdict
from typing import NamedTuple, cast

from obolos.model.lessons import Lesson
from obolos.model.messages import Message, Plural, Role
from obolos.model.views import Notice
from obolos.words import play
from obolos.words.language import Language, number
from obolos.words.lessons import why
from obolos.words.names import shortened

GLOBE = "🌐"  # marks the way to the languages, for somebody who cannot read this one


class NoticeWords(NamedTuple):
    headline: str
    advice: str
    hints: tuple[str, ...]


def sentences(language: Language, message: Message) -> tuple[str, ...]:
    blanks = {"globe": GLOBE, **{name: _shown(name, value) for name, value in message.blanks}}
    if message.say.role is Role.REFUSAL:  # it has room for a whole name
        blanks = dict(message.blanks)
    return tuple(
        language.ngettext(*line, cast(int, dict(message.blanks)["count"]), **blanks)
        if isinstance(line, Plural)
        else language.gettext(line, **blanks)
        for line in message.lines()
    )


def _shown(name: str, value: object) -> object:
    if isinstance(value, int):
        return number(value)
    return shortened(str(value)) if name.endswith("name") else value


def label(language: Language, message: Message) -> str:
    (line,) = sentences(language, message)
    return line


def lesson_words(language: Language, lesson: Lesson) -> tuple[str, str]:
    """What was bid and what it cost, and why."""
    line = play.LESSON_IN_POINTS if lesson.by_points else play.LESSON_IN_CHANCE
    reason = why(language, lesson) or language.gettext(play.NO_REASON, better=lesson.better)
    return language.gettext(line, **asdict(lesson)), reason


def notice_words(language: Language, notice: Notice) -> NoticeWords:
    headline, advice, *hints = sentences(language, notice.message)
    if notice.hint:
        hints += sentences(language, notice.hint)
    return NoticeWords(headline, advice, tuple(hints))
