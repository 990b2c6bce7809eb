"""What must agree with the model after every step: the screen, the history and the standings."""

import json
from datetime import datetime

from obolos.model.views import End, Outcome
from obolos.store.history import stored_history
from tests.support.stored import in_the_journal
from tests.walk.model import SEATS, Card
from tests.walk.standings import CHARON, OUTCOMES, standings

MARKS = ("abandoned", "tutored", "undone", "void")


def same(what, table, model):
    if table != model:
        raise AssertionError(f"{what}\n  the table: {table}\n  the model: {model}")


def yours_first(pair, seat):
    return pair and (pair[seat], pair[1 - seat])


def row_on(half, seat):
    return [Card(slot.value, seat if slot.faces_you else 1 - seat) for slot in half.row.slots]


def check_screen(table, model):
    game, solo = model.in_play, table.stage.view.picture.solo
    charon = solo and (int(solo.seat is table.silver.seat), solo.level)
    same("Charon's seat and level", charon, game.charon)
    for seat in game.people:
        player = table.players[seat]
        half = player.sees
        same(f"{player}'s colour", player.colour, game.colour(seat))
        same(f"whether {player} sees the end", isinstance(half, End), game.finished)
        if game.finished:
            _check_end(half, model, seat, f"{player}'s", table.stage.view.saving)
        else:
            same(f"{player}'s row", row_on(half, seat), game.row)
        if game.under_way:
            same(f"{player}'s round", half.row.current, len(game.rounds))
            same(f"{player}'s score", half.score, yours_first(game.scores, seat))
    seated = [table.stage.memory.seated(player.seat) for player in table.players]
    same("the seating", *([it and it.name for it in pair] for pair in (seated, model.seating)))


def _check_end(end, model, seat, whose, saving):
    game = model.in_play
    outcome = {seat: Outcome.WON, 1 - seat: Outcome.LOST, None: Outcome.DRAWN}[game.winner]
    same(f"{whose} end", (end.outcome, end.score), (outcome, yours_first(game.scores, seat)))
    same("whether it was practice", end.practice, game is model.practice)
    if game is model.practice:
        return
    same(f"{whose} tally", end.wins, yours_first(game.tally, seat))
    first_leg = game.match.first_leg
    both_legs = first_leg and [first_leg[each] + game.scores[each] for each in SEATS]
    same(f"{whose} two legs", end.both_legs, yours_first(both_legs, seat))
    rating = None
    opposed = game.charon or game.players[1 - seat]
    if game.counts and opposed and (person := game.players[seat]):
        earlier = [each for each in model.book if each.number < game.number]
        before, after = (round(standings(it)[person].rating) for it in (earlier, [*earlier, game]))
        rating = after, after - before
    if end.rating or (saving and game.players[seat] in model.roster):
        same(f"{whose} rating", end.rating, rating)


def check_history(printed, model):
    games = json.loads(printed)
    same("the games' numbers", [it["number"] for it in games], [it.number for it in model.book])
    for told, game in zip(games, model.book, strict=True):
        for key, (table, expected) in _facts(told, game, model).items():
            same(f"{key}, in game {told['number']} of the history", table, expected)
    begun = [pair for pair in zip(games, model.book, strict=True) if pair[1].rounds]
    evenings = [told.get("evening") for told, _ in begun], [game.evening for _, game in begun]
    same("the first game of each game's evening", *([*map(it.index, it)] for it in evenings))
    for told, game in begun:
        date = told.get("date") and datetime.fromisoformat(told["date"]).timestamp()
        if not (date and game.date and abs(date - game.date) < 120):
            same(f"the date of game {told['number']}", date, game.date)


def _facts(told, game, model):
    """Each as the history tells it, and as the model has it."""
    colour, charon = game.colour, game.charon

    def by_colour(pair):
        return {colour(seat): pair[seat] for seat in SEATS}

    names = [each.name if each in model.roster else None for each in game.players]
    result = "draw" if game.winner is None else colour(game.winner)
    return {
        "the row": (told["deal"], " ".join(f"{v}{colour(s)[0].upper()}" for v, s in game.row)),
        "the bids": (
            [{key: each[key] for key in ("gold", "silver")} for each in told["rounds"]],
            [by_colour(each.bids) for each in game.rounds],
        ),
        "the score": (told["score"], by_colour(game.scores)),
        "the result": (told["result"], result if game.finished else None),
        "the players": (told.get("players"), by_colour(names) if any(names) else None),
        "Charon": (
            told.get("charon"),
            charon and {"colour": colour(charon.seat), "level": charon.level},
        ),
        "a change of opponent": (told.get("opponent_changed", False), game.opponent_changed),
        "the marks": ({mark for mark in MARKS if told.get(mark)}, game.marks),
    }


def check_index(data):
    """What starts from the index of games is what the journal alone gives."""
    same("the games in brief", list(stored_history(data).games), in_the_journal(data))


def check_standings(printed, model, *, evening):
    ranks = json.loads(printed)
    of = standings(model.book, lambda game: not evening or game.evening == model.latest_evening)
    listed = [each for each in model.roster if not evening or of[each].outcomes]
    whose = "the evening's" if evening else "all time's"
    same(f"{whose} names", sorted(it["name"] for it in ranks), sorted(it.name for it in listed))
    order = []
    for rank in ranks:
        own = of[model.named(rank["name"])]
        told = rank["rating"], rank["change"], rank["games"], _outcomes(rank)
        expected = round(own.rating), round(own.change), own.outcomes.total(), dict(own.outcomes)
        same(f"{whose} rating, change and games of {rank['name']}", told, expected)
        told = {it.get("name") or it["charon"]: _outcomes(it) for it in rank["against"]}
        rivals = (it for it in own.against if it in CHARON or it in model.roster)
        expected = {str(it): dict(own.against[it]) for it in rivals}
        same(f"{whose} head to head of {rank['name']}", told, expected)
        wins = rank["wins"] + rank["draws"] / 2
        order.append((wins if evening else bool(rank["games"]), rank["rating"]))
    same(f"{whose} order", order, sorted(order, reverse=True))


def _outcomes(told):
    return {key: told[key] for key in OUTCOMES.values() if told[key]}
