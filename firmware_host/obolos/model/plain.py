"""The model's values as plain JSON values, and back, going by their type annotations.

A dataclass is an object with a key for each field, and an enum's member is its value. So the store
and the requests spell a field nowhere but in its class. A missing key takes the field's default.
What `json` can write as it is, such as a tuple of numbers or a `StrEnum`, is left as it is.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache, lru_cache, partial
from operator import attrgetter, call
from types import NoneType, UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

from obolos.model.players import Player
from obolos.model.seats import BySeat
from obolos.model.settings import Reading
from obolos.model.sitting import Played, Solo
from obolos.model.tags import Tag
from obolos.rules import CARDS, Card, Colour, Deal, Game

T = TypeVar("T")
Convert = Callable[[Any], Any]

# These come by the dozen, so each is a list of its fields, in order.
_LISTED = (BySeat, Played, Player, Reading, Solo, Tag)
_CARDS = {str(card := Card(value, faces)): card for value in CARDS for faces in Colour}
_WORDS = {(card.value, card.faces): word for word, card in _CARDS.items()}


def to_plain(value: Any) -> Any:
    return _writer(value.__class__)(value)


def from_plain(kind: type[T], plain: object) -> T:
    """Raises `TypeError`, `ValueError` or the class's own error for what is not of this kind."""
    return cast(T, _reader(cast(Any, kind))(plain))


@cache
def _writer(kind: Any) -> Convert:
    """Each kind is looked into once, since a reveal waits for its game to be written."""
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:
        (write,) = (_writer(part) for part in parts if part is not NoneType)
        return _as_it_is if write is _as_it_is else lambda it: None if it is None else write(it)
    if origin in (tuple, frozenset):  # every item is of one kind
        item = _writer(parts[0])
        gather: Convert = list if origin is tuple else sorted
        as_it_is = origin is tuple and item is _as_it_is
        return _as_it_is if as_it_is else lambda value: gather(map(item, value))
    if kind is Card:
        return str
    if kind is Deal:
        return lambda deal: " ".join([_WORDS[card.value, card.faces] for card in deal.cards])
    if kind in _LISTED:  # their fields are all plain already
        return attrgetter(*_fields(kind, _writer))
    if is_dataclass(kind):
        return _as_object
    return _as_it_is if issubclass(kind, str | int | float) else attrgetter("value")


@cache
def _reader(kind: Any) -> Convert:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:
        (read,) = (_reader(part) for part in parts if part is not NoneType)
        return lambda plain: None if plain is None else read(plain)
    if origin in (tuple, frozenset):
        item = _reader(parts[0])
        return lambda plain: origin(map(item, _items(plain)))
    if kind is Card:
        return _card
    if kind is Deal:
        return _deal
    if kind is Game:  # it checks its own bids, which are most of a long history
        return lambda plain: Game(**plain | {"deal": _deal(plain["deal"])})
    if kind in _LISTED:
        build = partial(_listed, kind)
        if kind is Played:  # A table's coins pair up in 169 ways, again and again.
            build = cast(Any, lru_cache(256, typed=True)(build))
        return lambda plain: build(*_items(plain))
    if is_dataclass(kind):
        return lambda plain: _dataclass(kind, plain)
    if issubclass(kind, Enum):
        return cast(Convert, lru_cache(kind))
    return lambda plain: plain if type(plain) is kind else _exactly(kind, plain)


@cache
def _fields(kind: Any, converter: Callable[[Any], Convert]) -> dict[str, Convert]:
    hints = get_type_hints(kind)
    return {field.name: converter(hints[field.name]) for field in fields(kind)}


def _as_object(value: Any) -> dict[str, Any]:
    plain = {}
    for name, write in _fields(value.__class__, _writer).items():
        part = getattr(value, name)
        plain[name] = part if write is _as_it_is or part is None else write(part)
    return plain


def _dataclass(kind: Any, plain: Any) -> Any:
    readers = _fields(kind, _reader)
    if unknown := _exactly(dict, plain).keys() - readers:  # writing it again would drop them
        raise ValueError(f"unknown key {min(unknown)!r}")
    return kind(**{name: readers[name](part) for name, part in plain.items()})


def _listed(kind: Any, *parts: Any) -> Any:
    if len(parts) > len(readers := _fields(kind, _reader)):
        raise ValueError(f"too many parts in {list(parts)!r}")
    return kind(*map(call, readers.values(), parts))


@lru_cache(4)  # Each round of a game has its deal again.
def _deal(plain: object) -> Deal:
    return Deal(tuple(map(_card, _exactly(str, plain).split())))


def _card(word: str) -> Card:
    if word not in _CARDS:
        raise ValueError(f"{word!r:.40} is not a card")
    return _CARDS[word]


def _as_it_is(value: Any) -> Any:
    return value


def _items(plain: Any) -> Any:
    return plain if type(plain) in (list, tuple) else _exactly(list, plain)


def _exactly(kind: type[T], plain: object) -> T:
    """To `isinstance`, true is a number too."""
    if type(plain) is not kind and (kind, type(plain)) != (float, int):
        raise TypeError(f"{plain!r:.40} is not of the type {kind.__name__}")
    return cast(T, plain)
