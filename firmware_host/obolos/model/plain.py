"""The model's values as plain JSON values, and back, going by their type annotations.

A dataclass is an object with a key for each field, and an enum's member is its value. So the store
and the requests spell a field nowhere but in its class. A missing key takes the field's default.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import fields, is_dataclass
from enum import Enum
from functools import cache
from types import NoneType, UnionType
from typing import Any, TypeVar, cast, get_args, get_origin, get_type_hints

from obolos.model.players import Player
from obolos.model.seats import BySeat
from obolos.model.settings import Reading
from obolos.model.sitting import Played, Solo
from obolos.model.tags import Tag
from obolos.rules import Card, Colour, Deal, Game

T = TypeVar("T")

# These come by the dozen, so each is a list of its fields, in order.
_LISTED = (BySeat, Played, Player, Reading, Solo, Tag)
_FACINGS = {"G": Colour.GOLD, "S": Colour.SILVER}


def to_plain(value: Any) -> Any:
    match value:
        case Enum():
            return value.value
        case None | str() | int() | float():
            return value
        case Card() | Deal():
            return str(value)
        case tuple():
            return [to_plain(each) for each in value]
        case frozenset():
            return sorted(to_plain(each) for each in value)
    parts = {field.name: to_plain(getattr(value, field.name)) for field in fields(value)}
    return list(parts.values()) if isinstance(value, _LISTED) else parts


def from_plain(kind: type[T], plain: object) -> T:
    """Raises `TypeError`, `ValueError` or the class's own error for what is not of this kind."""
    return cast(T, _reader(cast(Any, kind))(plain))


@cache
def _reader(kind: Any) -> Callable[[Any], Any]:
    origin, parts = get_origin(kind), get_args(kind)
    if origin is UnionType:
        (read,) = (_reader(part) for part in parts if part is not NoneType)
        return lambda plain: None if plain is None else read(plain)
    if origin in (tuple, frozenset):  # every item is of one kind
        item = _reader(parts[0])
        return lambda plain: origin(map(item, _exactly(list, plain)))
    if kind is Card:
        return _card
    if kind is Deal:
        return lambda plain: Deal(tuple(map(_card, _exactly(str, plain).split())))
    if kind is Game:  # it checks its own bids, which are most of a long history
        return lambda plain: Game(**plain | {"deal": _reader(Deal)(plain["deal"])})
    if is_dataclass(kind):
        return lambda plain: _dataclass(kind, plain)
    if issubclass(kind, Enum):
        return cast(Callable[[Any], Any], kind)
    return lambda plain: _exactly(kind, plain)


def _dataclass(kind: Any, plain: Any) -> Any:
    readers = _field_readers(kind)
    if kind in _LISTED:
        if len(_exactly(list, plain)) > len(readers):
            raise ValueError(f"too many parts in {plain!r}")
        return kind(*[read(part) for read, part in zip(readers.values(), plain, strict=False)])
    if unknown := _exactly(dict, plain).keys() - readers:  # writing it again would drop them
        raise ValueError(f"unknown key {min(unknown)!r}")
    return kind(**{name: readers[name](part) for name, part in plain.items()})


@cache
def _field_readers(kind: Any) -> dict[str, Callable[[Any], Any]]:
    hints = get_type_hints(kind)
    return {field.name: _reader(hints[field.name]) for field in fields(kind)}


@cache
def _card(word: str) -> Card:
    return Card(int(word[:-1]), _FACINGS[word[-1]])


def _exactly(kind: type[T], plain: object) -> T:
    """To `isinstance`, true is a number too."""
    if type(plain) is not kind and (kind, type(plain)) != (float, int):
        raise TypeError(f"{plain!r:.40} is not of the type {kind.__name__}")
    return cast(T, plain)
