"""Facts as JSON. They are written in the newest format, and read in any.

Every stored word is spelled out here, so that renaming a field or an enum's member elsewhere
cannot change the format. Stores in the field hold these words for good.

- A new field: a line in `encode`, one in `_fact`, and its value for older entries in `_ADDED`.
- A new kind of fact: its word in `FACTS`, a case in `encode`, and one in `_fact`.
- A new member of an enum: its word.

Once a format has been released, any of these needs a higher `VERSION`.
"""

from __future__ import annotations

from collections.abc import Callable
from typing import Any, Generic, TypeVar, cast

from obolos.model.facts import Draft, Fact, GivenAway, Reading, Settings, Setup, Why
from obolos.model.players import Player, Roster
from obolos.model.seats import Seat
from obolos.model.sitting import BySeat, Dealt, Level, Played, Sitting, Solo
from obolos.model.tags import Enrolment, Kind, Tag
from obolos.rules import Card, Colour, Deal, Game

T = TypeVar("T")

VERSION = 2

# For each format and kind of fact: the keys that it added, and what to take them for before that.
_ADDED: dict[int, dict[str, dict[str, Any]]] = {
    2: {
        "game": {
            "earlier_opponents": [],
            "previous": None,
            "real_cards": False,
            "tutored": False,
            "players": [0, 0],
            "evening": 0,
            "date": None,
        },
        "settings": {"tutor": False, "scoreboard": False, "reading": [[None, False]] * 2},
    },
}


class Words(Generic[T]):
    """The stored word for each member of an enum, both ways."""

    def __init__(self, **members: T) -> None:
        self.member = members
        self.word = {member: word for word, member in members.items()}


FACTS = {"enrolment", "settings", "draft", "game", "practice", "roster", "grade"}
FACINGS = Words(G=Colour.GOLD, S=Colour.SILVER)
SEATS = Words(near=Seat.NEAR, far=Seat.FAR)
KINDS = Words(gold=Kind.GOLD, silver=Kind.SILVER, card=Kind.CARD)
LEVELS = Words(
    easy=Level.EASY,
    simple=Level.SIMPLE,
    medium=Level.MEDIUM,
    hard=Level.HARD,
    perfect=Level.PERFECT,
)
DEALT = Words(
    shuffled=Dealt.SHUFFLED,
    fair=Dealt.FAIR,
    tagged=Dealt.TAGGED,
    entered=Dealt.ENTERED,
    mirrored=Dealt.MIRRORED,
)
SETUPS = Words(
    none=Setup.NONE,
    wiring=Setup.WIRING,
    coins=Setup.COINS,
    cards=Setup.CARDS,
    tagged_deal=Setup.TAGGED_DEAL,
    plain_deal=Setup.PLAIN_DEAL,
)
WHYS = Words(
    deal=Why.DEAL,
    round=Why.ROUND,
    undo=Why.UNDO,
    correction=Why.CORRECTION,
    colours=Why.COLOURS,
    abandon=Why.ABANDON,
    opponent=Why.OPPONENT,
    back=Why.BACK,
    practice=Why.PRACTICE,
    tutor=Why.TUTOR,
    grade=Why.GIVEN_AWAY,
    players=Why.PLAYERS,
    seating=Why.SEATING,
    enrol=Why.ENROL,
    replace=Why.REPLACE,
    settings=Why.SETTINGS,
    draft=Why.DRAFT,
    **{"import": Why.IMPORT},
)


def encode(fact: Fact) -> dict[str, Any]:
    match fact:
        case Enrolment():
            tags = [[tag.uid, KINDS.word[tag.kind], tag.value] for tag in fact.tags]
            return {"is": "enrolment", "tags": tags}
        case Settings():
            return {
                "is": "settings",
                "sound": fact.sound,
                "lids": fact.lids,
                "fair_deals": fact.fair_deals,
                "stock_place": fact.stock_place,
                "tutor": fact.tutor,
                "scoreboard": fact.scoreboard,
                "reading": [[each.language, each.large_print] for each in (fact.near, fact.far)],
            }
        case Draft():
            return {
                "is": "draft",
                "chore": SETUPS.word[fact.setup],
                "checks": fact.checks,
                "uids": fact.uids,
                "cards": _write_cards(fact.cards),
            }
        case Sitting():
            practice = {"is": "practice", "from": fact.practice_from}
            return (practice if fact.practice else {"is": "game"}) | {
                "number": fact.number,
                "deal": _write_cards(fact.game.deal.cards),
                "bids": fact.game.bids,
                "played": [[each.gold, each.silver, each.exact] for each in fact.played],
                "dealt": DEALT.word[fact.dealt],
                "dealer": SEATS.word[fact.dealer],
                "gold_seat": SEATS.word[fact.gold_seat],
                "solo": _write_solo(fact.solo),
                "wins_before": [fact.wins_before.near, fact.wins_before.far],
                "first_leg": fact.first_leg and [fact.first_leg.near, fact.first_leg.far],
                "abandoned": fact.abandoned,
                "earlier_opponents": [_write_solo(each) for each in fact.earlier_opponents],
                "previous": fact.previous and encode(fact.previous),
                "real_cards": fact.real_cards,
                "tutored": fact.tutored,
                "players": [fact.player_ids.near, fact.player_ids.far],
                "evening": fact.evening,
                "date": fact.date,
            }
        case Roster():
            players = [[p.id, p.name, p.token, p.language, p.large_print] for p in fact.players]
            return {"is": "roster", "players": players, "last_id": fact.last_id}
        case GivenAway():
            return {
                "is": "grade",
                "deal": _write_cards(fact.game.deal.cards),
                "bids": fact.game.bids,
                "points": [fact.gold, fact.silver],
            }


def decode(stored: dict[str, Any], version: int) -> Fact:
    """Raises on anything that this format does not have."""
    unread = dict(stored)
    for later in range(version + 1, VERSION + 1):
        unread |= _ADDED[later].get(stored["is"], {})
    fact = _fact(unread.pop, version)
    if unread:  # the next save would drop it
        raise ValueError(f"unknown key {min(unread)!r}")
    return fact


def _fact(take: Callable[[str], Any], version: int) -> Fact:
    match kind := take("is"):
        case "enrolment":
            tags = (Tag(uid, KINDS.member[word], value) for uid, word, value in take("tags"))
            return Enrolment(tuple(tags))
        case "settings":
            near, far = (Reading(language, large) for language, large in take("reading"))
            return Settings(
                sound=take("sound"),
                lids=take("lids"),
                fair_deals=take("fair_deals"),
                stock_place=take("stock_place"),
                tutor=take("tutor"),
                scoreboard=take("scoreboard"),
                near=near,
                far=far,
            )
        case "draft":
            return Draft(
                setup=SETUPS.member[take("chore")],
                checks=take("checks"),
                uids=tuple(take("uids")),
                cards=_read_cards(take("cards")),
            )
        case "game" | "practice":
            return Sitting(
                number=take("number"),
                game=Game(Deal(_read_cards(take("deal"))), take("bids")),
                played=tuple(Played(gold=g, silver=s, exact=e) for g, s, e in take("played")),
                dealt=DEALT.member[take("dealt")],
                dealer=SEATS.member[take("dealer")],
                gold_seat=SEATS.member[take("gold_seat")],
                solo=_read_solo(take("solo")),
                wins_before=_read_by_seat(take("wins_before")),
                first_leg=(leg := take("first_leg")) and _read_by_seat(leg),
                abandoned=take("abandoned"),
                earlier_opponents=tuple(map(_read_solo, take("earlier_opponents"))),
                previous=(game := take("previous")) and cast(Sitting, decode(game, version)),
                real_cards=take("real_cards"),
                tutored=take("tutored"),
                practice_from=take("from") if kind == "practice" else None,
                player_ids=_read_by_seat(take("players")),
                evening=take("evening"),
                date=take("date"),
            )
        case "roster":
            players = (
                Player(id=number, name=name, token=token, language=language, large_print=large)
                for number, name, token, language, large in take("players")
            )
            return Roster(tuple(players), take("last_id"))
        case "grade":
            gold, silver = take("points")
            return GivenAway(Game(Deal(_read_cards(take("deal"))), take("bids")), gold, silver)
    raise ValueError(f"unknown fact {kind!r}")


def _write_cards(cards: tuple[Card, ...]) -> str:
    return " ".join(f"{card.value}{FACINGS.word[card.faces]}" for card in cards)


def _read_cards(row: str) -> tuple[Card, ...]:
    return tuple(Card(int(word[:-1]), FACINGS.member[word[-1]]) for word in row.split())


def _write_solo(solo: Solo | None) -> list[str] | None:
    return [SEATS.word[solo.seat], LEVELS.word[solo.level]] if solo else None


def _read_solo(pair: list[str] | None) -> Solo | None:
    return Solo(seat=SEATS.member[pair[0]], level=LEVELS.member[pair[1]]) if pair else None


def _read_by_seat(pair: list[int]) -> BySeat:
    return BySeat(near=pair[0], far=pair[1])
