"""A fact of format 1 or 2, respelled as format 3 has it. Format 1 only lacks some keys."""

from __future__ import annotations

from typing import Any

Json = dict[str, Any]

_IN_PRACTICE = ("is", "number", "game", "played", "dealer", "gold_seat", "solo")


def as_format_3(stored: Json) -> Json:
    fact = dict(stored)
    if "deal" in fact:
        fact["game"] = {"deal": fact.pop("deal"), "bids": fact.pop("bids")}
    match fact["is"]:
        case "game":
            _respell_game(fact)
        case "practice":  # it had all the keys of a game, and used few
            return {key: fact[key] for key in _IN_PRACTICE} | {"from_round": fact["from"]}
        case "settings":
            fact["next_fair_deal"] = fact.pop("stock_place")
            if "reading" in fact:
                fact["near"], fact["far"] = fact.pop("reading")
        case "draft":
            fact["setup"], fact["cards"] = fact.pop("chore"), fact["cards"].split()
        case "grade":
            fact["gold"], fact["silver"] = fact.pop("points")
    return fact


def _respell_game(fact: Json) -> None:
    fact["match"] = {"wins": fact.pop("wins_before"), "first_leg": fact.pop("first_leg")}
    fact["marks"] = [mark for mark in ("abandoned", "tutored") if fact.pop(mark, False)]
    fact["player_ids"] = fact.pop("players", [0, 0])
    if fact.get("previous"):
        fact["previous"] = as_format_3(fact["previous"])
        del fact["previous"]["is"]
