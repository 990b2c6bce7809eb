"""All that people can do. A step does it at the table, and then tells the model.

To add one, write a function under `@step`. Give it a weight, the actions of the one list that it
tries, and `when` the manual says that it can be done. `walk.asks` picks the menu or a page.
"""

from collections.abc import Callable
from datetime import UTC, datetime, timedelta
from typing import NamedTuple

from obolos.model.events import Tutored
from obolos.model.requests import Who
from obolos.model.settings import SWITCHES
from obolos.model.sitting import LADDER, Level
from obolos.model.views import Hint, Notice, Reveal
from obolos.rules import Colour
from obolos.table.actions import book, cards, games, players, repairs, settings, tags, upkeep
from obolos.words.language import ENGLISH
from obolos.words.messages import game as game_words
from obolos.words.messages import menus
from obolos.words.wording import label
from tests.walk.checks import same, yours_first
from tests.walk.model import COINS, SEATS, Card, Game, Person, Round
from tests.walk.walk import PAGES, is_lopsided

NAMES = ("Ariadne", "Orpheus", "Circe", "circe", "Daphne", "Ιώ", "Silver", "Charon (easy)")
WAITS = (timedelta(minutes=50), timedelta(hours=3), timedelta(hours=5), timedelta(days=7))
FIRST_DAY = datetime(2027, 3, 1, 19, 0, tzinfo=UTC)


class Step(NamedTuple):
    do: Callable
    weight: float
    actions: tuple
    when: tuple


STEPS = []


def step(weight, *actions, when=()):
    def listed(do):
        STEPS.append(Step(do, weight, actions, when))
        return do

    return listed


def next_step(walk):
    possible = [each for each in STEPS if all(holds(walk) for holds in each.when)]
    return walk.rng.choices(possible, [each.weight for each in possible])[0]


def real(walk):
    return not walk.model.practice


def finished(walk):
    return real(walk) and walk.model.game.finished


def unbegun(walk):
    return real(walk) and not walk.model.game.rounds


def between_games(walk):
    return finished(walk) or unbegun(walk)


def bidding(walk):
    return not walk.model.in_play.finished


def somebody(walk):
    return walk.model.roster


def a_past(walk):
    return any(game.finished for game in walk.model.book)


def a_finished_game(walk):
    return walk.rng.choice([game for game in walk.model.book if game.finished])


def saving(walk):
    return not walk.saved


def until(walk, condition, move):
    for _ in range(20):
        if condition():
            return
        move()
    raise walk.table.failure("the buttons do not lead there")


# Bids


@step(10, when=[bidding])
def play_a_round(walk):
    walk.tell("they play a round")
    bid(walk)
    walk.table.clear_up()


def bid(walk, openly=False):
    table, model, game = walk.table, walk.model, walk.model.in_play
    bids = [walk.rng.choice(game.hand(seat)) for seat in SEATS]
    judged = walk.tutor_is_quick and model.tutor_listens and len(game.rounds) < 12
    if judged:
        position, seat = table.stage.memory.in_play.game, game.people[0]
        table.stage.post(Tutored(position, Colour(game.colour(seat)), ((bids[seat], 1.0),), ()))
    for seat in walk.rng.sample(game.people, len(game.people)):
        player = table.players[seat]
        if openly:
            until(walk, lambda p=player, coin=bids[seat]: p.sees.big == coin, player.taps)
            player.holds()
        else:
            player.bids(bids[seat])
    table.until(lambda: isinstance(player.sees, Reveal))
    if game.charon:
        bids[1 - seat] = player.sees.coins.them
    walk.tell("{}:{}".format(*bids) + " (judged)" * judged)
    model.result(bids)
    game.marks |= {"tutored"} if judged else set()
    walk.finished_games += model.game.finished and not model.practice
    shown, expected = player.sees, (yours_first(bids, seat), yours_first(game.scores, seat))
    same("the result's coins and score", (shown.coins, shown.score), expected)


@step(14, when=[bidding])
def play_to_the_end(walk):
    walk.tell("they play to the end")
    while bidding(walk):
        bid(walk)
    walk.table.clear_up()


@step(1, games.EnterBids, when=[bidding])
def bid_openly(walk):
    walk.chooses(walk.a_players_seat(), games.EnterBids)
    bid(walk, openly=True)


@step(2, when=[unbegun])
def swap_colours(walk):
    walk.tell("each lays a coin of the other colour")
    for player, coin in [(each, each.other.coin(5)) for each in walk.table.players]:
        player.lays(coin)
    walk.table.wait(1)
    walk.table.clear_up()
    walk.model.swap_colours()


# Repairs


@step(5, repairs.Undo, when=[lambda w: len(w.model.in_play.rounds) > w.model.in_play.given_rounds])
def undo(walk):
    seat = walk.a_players_seat()
    if walk.asks(seat, repairs.Undo(), agreed_by=walk.opponent(seat)):
        walk.model.undo()


@step(1, repairs.TurnCard, when=[real])
def turn_a_card(walk):
    seat, row, place = walk.a_players_seat(), list(walk.model.game.row), walk.rng.randrange(13)
    card = f"Card {row[place].value}"
    if walk.asks(seat, repairs.TurnCard(place), card, agreed_by=walk.opponent(seat)):
        row[place] = Card(row[place].value, 1 - row[place].faces)
        walk.model.correct(row)


@step(1, repairs.SwapCards, when=[real])
def swap_two_cards(walk):
    seat, row = walk.a_players_seat(), list(walk.model.game.row)
    one, other = walk.rng.sample(range(13), 2)
    labels = f"Card {row[one].value}", f"Card {row[other].value}"
    if walk.asks(seat, repairs.SwapCards(one, other), *labels, agreed_by=walk.opponent(seat)):
        row[one], row[other] = row[other], row[one]
        walk.model.correct(row)


@step(6, repairs.Even, when=[lambda walk: any(is_lopsided(it.sees) for it in walk.table.players)])
def even_the_row(walk):
    seat = walk.a_players_seat()
    if walk.asks(seat, repairs.Even(), agreed_by=walk.opponent(seat)):
        walk.model.correct(None)


@step(2, repairs.Abandon, when=[real, lambda walk: walk.model.game.under_way])
def abandon(walk):
    seat = walk.a_players_seat()
    if walk.asks(seat, repairs.Abandon(), agreed_by=walk.opponent(seat)):
        walk.model.abandon()


@step(4, repairs.BackToLastGame, when=[real, lambda walk: walk.model.game.has_a_way_back])
def go_back(walk):
    seat = walk.a_players_seat()
    both_charons = walk.model.games[-2].charon and walk.model.game.charon
    if walk.asks(seat, repairs.BackToLastGame(), agreed_by=seat if both_charons else 1 - seat):
        walk.model.go_back()


# New games


@step(14, when=[finished])
def rematch(walk):
    player = walk.table.players[walk.a_players_seat()]
    walk.tell(f"{player} taps for a rematch")
    player.taps()
    plain = walk.model.game.own_cards and walk.model.game.dealt != "tagged"
    walk.model.deal()
    if plain and walk.chance(0.5):
        walk.tell("they take the table's row")
        player.taps()
    elif plain:
        walk.model.lay_out(enter_a_row(walk), "entered")


@step(12, games.Mirror, when=[finished])
def mirror(walk):
    walk.asks(walk.a_players_seat(), games.Mirror())
    walk.model.mirror()


@step(1, games.DealAgain, when=[unbegun])
def deal_again(walk):
    seat, game = walk.a_players_seat(), walk.model.game
    theirs = game.own_cards or game.dealt == "mirrored"
    if walk.asks(seat, games.DealAgain(), agreed_by=seat if theirs else None):
        walk.model.deal()


def shuffled(walk):
    return [Card(value, walk.any_seat()) for value in walk.rng.sample(range(2, 15), 13)]


@step(2, when=[between_games])
def deal_tagged_cards(walk):
    game = walk.model.game
    to_match = not game.rounds and walk.chance(0.5)
    row = game.row if to_match else shuffled(walk)
    only_turned = game.row[-1].value, *walk.table.stage.memory.sitting.to_turn
    while row[0].value in only_turned:
        row, to_match = shuffled(walk), False
    walk.tell("they deal the tagged cards" + " to match the screen" * to_match)
    for value, faces in row:
        walk.table.players[faces].shows(walk.table.card(value))
    walk.model.lay_out(row, "tagged")


@step(0.5, games.EnterPlainCards, when=[between_games])
def enter_plain_cards(walk):
    walk.chooses(walk.a_players_seat(), games.EnterPlainCards)
    walk.model.lay_out(enter_a_row(walk), "entered")


@step(0.5, cards.LayCard, cards.TakeCardBack, when=[between_games])
def click_plain_cards(walk):
    walk.requests(Who.OWNER, 0, games.EnterPlainCards())
    walk.requests(Who.OWNER, 1, cards.LayCard(7))
    walk.requests(Who.OWNER, 0, cards.LayCard(7), done=False)
    walk.requests(Who.OWNER, 0, cards.TakeCardBack())
    for value, faces in (row := shuffled(walk)):
        walk.requests(Who.OWNER, faces, cards.LayCard(value))
    walk.model.lay_out(row, "entered")


def enter_a_row(walk):
    walk.tell("they enter plain cards")
    for value, faces in (row := shuffled(walk)):
        walk.table.players[faces].enters(value)
    return row


@step(0.5, repairs.CorrectRow, when=[real, lambda walk: walk.model.game.rounds])
def give_the_whole_row_again(walk):
    walk.chooses(walk.a_players_seat(), repairs.CorrectRow)
    row, people = enter_a_row(walk), walk.model.game.people
    if walk.answers(walk.opponent(row[-1].faces if row[-1].faces in people else people[0])):
        walk.model.correct(row)
    else:
        walk.table.gold.taps(13)


@step(4, games.NewMatch)
def new_match(walk):
    seat, level = walk.any_seat(), walk.rng.choice([None] * 5 + [*Level])
    ways = [Who.OWNER] if level else [*PAGES]
    ways += [Who.BUTTONS] * 2 * (between_games(walk) and level in (None, *LADDER))
    opponent = menus.to_charon(level=level) if level else menus.to_two_players()
    walk.asks(seat, games.NewMatch(level), label(ENGLISH, opponent), ways=ways)
    walk.model.new_match(seat, level and level.value)


# Learning


@step(2, games.Practise, when=[finished])
def practise(walk):
    seat, first, game = walk.a_players_seat(), walk.rng.randint(8, 12), walk.model.game
    action = games.Practise(first, Colour(game.colour(seat)))
    walk.asks(seat, action, f"{first}:", ways=(Who.BUTTONS, Who.OWNER, Who.GUEST))
    walk.model.practise(game, first, seat, seat)


@step(1, when=[saving, a_past])
def practise_a_past_game(walk):
    past = a_finished_game(walk)
    seat, side, first = walk.any_seat(), walk.any_seat(), walk.rng.randint(8, 13)
    walk.requests(Who.OWNER, seat, games.Practise(first, Colour(past.colour(side)), past.number))
    walk.model.practise(past, first, seat, side)


@step(20, games.EndPractice, when=[lambda walk: walk.model.practice])
def end_practice(walk):
    walk.asks(walk.a_players_seat(), games.EndPractice())
    walk.model.practice = None


@step(4, games.HearTheTutor, when=[lambda walk: walk.model.tutor_listens])
def ask_for_a_hint(walk):
    seat, marks = walk.a_players_seat(), walk.model.game.marks
    player, thinking = walk.table.players[seat], Notice(game_words.tutor_thinks())
    if walk.model.game.rounds and "tutored" not in marks and walk.chance(0.5):
        walk.asks(seat, games.HearTheTutor())
    else:
        walk.tell(f"{player} turns to the hint")
        until(walk, lambda: isinstance(player.sees, Hint) or player.sees == thinking, player.taps)
        until(walk, lambda: walk.at_rest, player.taps)
    marks.add("tutored")


# People


@step(4, players.AddPlayer, when=[between_games, lambda walk: len(walk.model.roster) < 4])
def enrol_a_token(walk):
    """A name that is taken or reserved must not be offered, and any other will do instead."""
    seat, written, model = walk.any_seat(), walk.rng.choice(NAMES), walk.model
    player, token = walk.table.players[seat], walk.table.token(written)
    walk.chooses(seat, players.AddPlayer)
    player.shows(token)
    until(walk, lambda: "name" in dict(player.sees.message.blanks), lambda: walk.table.wait(1))
    name = dict(player.sees.message.blanks)["name"]
    walk.tell(f"a sticker says {written}, and the table offers {name}")
    same("whether that is the name offered", name == written, model.may_be_called(written))
    same("whether the name offered is free", model.may_be_called(name), True)
    player.holds()
    model.roster.append(person := Person(name, token))
    model.sit(seat, person)


@step(2, when=[lambda walk: len(walk.model.roster) < 4])
def add_a_player_on_a_page(walk):
    name, token = walk.rng.choice(NAMES), walk.table.token()
    free = walk.model.may_be_called(name)
    walk.requests(walk.rng.choice(PAGES), 0, players.AddPlayer(name, token), done=free)
    walk.model.roster += [Person(name, token)] * free


@step(1, players.RenamePlayer, when=[somebody])
def rename(walk):
    person, name = walk.rng.choice(walk.model.roster), walk.rng.choice(NAMES)
    free = walk.model.may_be_called(name) or walk.model.named(name) is person
    walk.requests(Who.HOST, 0, players.RenamePlayer(id_of(walk, person), name), done=free)
    person.name = name if free else person.name


@step(1.5, players.ImportPlayers)
def import_a_player(walk):
    """A row means the player with its token, else the one with its name, else somebody new."""
    model, name = walk.model, walk.rng.choice(NAMES[:3] + NAMES[4:])
    holder = walk.rng.choice([None, *model.roster])
    token, person = holder.token if holder else walk.table.token(), holder or model.named(name)
    allowed = model.may_be_called(name) or (person is not None and model.named(name) is person)
    if person and person.name != name and model.named(name) is person:
        name = person.name  # the manual does not say whose capitals win
    if walk.types("players", "import", "-", input=f"name,uid\n{name},{token}\n", done=allowed):
        if not person:
            model.roster.append(person := Person(name))
        person.name, person.token = name, token


@step(1.5, players.RemovePlayer, when=[somebody])
def remove_a_player(walk):
    seat, person = walk.any_seat(), walk.rng.choice(walk.model.roster)
    if walk.chance(0.3):
        done = walk.types("players", "remove", person.name)
    else:
        ways = [Who.OWNER, Who.HOST] + [Who.BUTTONS] * between_games(walk)
        action = players.RemovePlayer(person.name)
        done = walk.asks(seat, action, person.name, agreed_by=seat, ways=ways)
    if done:
        walk.model.remove(person)


@step(1, players.ReplaceToken, when=[between_games, somebody])
def replace_a_token(walk):
    seat, person = walk.any_seat(), walk.rng.choice(walk.model.roster)
    walk.chooses(seat, players.ReplaceToken, person.name)
    lost, person.token = person.token, walk.table.token()
    for token in person.token, lost:
        walk.table.players[seat].shows(token)


@step(12, when=[somebody])
def show_a_token(walk):
    """It seats nobody in a practice, or in mid-game if its player or Charon would have to move."""
    seat, person, game = walk.any_seat(), walk.rng.choice(walk.model.roster), walk.model.game
    walk.tell(f"{person}'s token is laid on {walk.table.players[seat]}'s pocket")
    walk.table.players[seat].shows(person.token)
    in_the_way = game.under_way and (person in game.players or seat not in game.people)
    judge = walk.opponent(seat) if game.under_way else None
    if real(walk) and not in_the_way and walk.answers(judge):
        walk.model.sit(seat, person)


@step(5, players.SeatPlayer, when=[real, somebody])
def sit_down(walk):
    person, under_way = walk.rng.choice(walk.model.roster), walk.model.game.under_way
    seat = walk.a_players_seat() if under_way else walk.any_seat()
    ways, judge = (PAGES, walk.opponent(seat)) if under_way else ((Who.BUTTONS, *PAGES), None)
    action = players.SeatPlayer(id_of(walk, person))
    if walk.asks(seat, action, person.name, agreed_by=judge, ways=ways):
        walk.model.sit(seat, person)


@step(1.5, players.PlayUnnamed, when=[real, lambda walk: any(walk.model.seating)])
def play_unnamed(walk):
    seat = walk.rng.choice([each for each in SEATS if walk.model.seating[each]])
    if between_games(walk):
        walk.chooses(seat, players.PlayUnnamed)
    elif not walk.asks(seat, players.SeatPlayer(), agreed_by=walk.opponent(seat), ways=PAGES):
        return
    walk.model.sit(seat, None)


def id_of(walk, person):
    """As a page has it."""
    return walk.table.stage.memory.roster.named(person.name).id


# The game book


@step(1.5, book.AddGame, when=[saving])
def add_a_paper_game(walk):
    hands = [walk.rng.sample(COINS, len(COINS)) for _ in SEATS]
    rounds = [Round(bids, None) for bids in zip(*hands, strict=True)]
    people = walk.rng.sample([None, None, *walk.model.roster], 2)
    game = Game(shuffled(walk), "entered", players=people, rounds=rounds)
    lines = (f"{v},{game.colour(s)},{g},{b}" for (v, s), g, b in zip(game.row, *hands, strict=True))
    record = "\n".join(("card,faces,gold,silver", *lines))
    walk.types("games", "add", "-", *sides(game, people), input=record)
    walk.model.add_paper_game(game)


def sides(game, people):
    return [f"--{game.colour(seat)}={people[seat] or ''}" for seat in game.people]


@step(1.5, book.AssignGame, when=[saving, a_past])
def assign_a_game(walk):
    game, people = a_finished_game(walk), walk.rng.sample([None, None, *walk.model.roster], 2)
    walk.types("games", "assign", str(game.number), *sides(game, people))
    game.players = [people[seat] if seat in game.people else None for seat in SEATS]
    game.match.sides = list(game.players)


@step(1.5, book.VoidGame, when=[saving, a_past])
def void_a_game(walk):
    game = a_finished_game(walk)
    undo = "void" in game.marks
    if walk.chance(0.5):
        walk.types("games", "void", str(game.number), *["--undo"] * undo)
    else:
        walk.requests(Who.HOST, 0, book.VoidGame(game.number, undo))
    game.marks ^= {"void"}


@step(0.7, players.MergePlayers, when=[saving, lambda walk: len(walk.model.roster) > 1])
def merge_two_players(walk):
    """Not two who are playing each other, for nobody would take them for one."""
    model = walk.model
    old, into = walk.rng.sample(model.roster, 2)
    lately = [*model.seating, *(it for g in model.games[-2:] for it in g.players + g.match.sides)]
    if old not in lately or into not in lately:
        walk.types("players", "merge", old.name, into.name)
        model.merge(old, into)


# Settings, and what changes nothing in the model


@step(4, settings.Setting)
def flip_a_switch(walk):
    model, name = walk.model, walk.rng.choice([*SWITCHES, "tutor", "tutor", "tutor"])
    switch, on = SWITCHES[name], not walk.table.stage.memory.settings.is_on(name)
    in_the_menu = switch.suits(
        solo=bool(model.in_play.charon), lids=bool(walk.table.stage.build.lids)
    )
    if in_the_menu and not (switch.on_page and walk.chance(0.5)):
        walk.chooses(walk.a_players_seat(), switch.off if on else switch.on)
    elif switch.on_page:
        walk.requests(walk.rng.choice(PAGES), walk.any_seat(), settings.Setting(name, on))
    else:
        return
    model.switches[name] = on
    if name == "fair_deals" and on and unbegun(walk) and model.game.dealt == "shuffled":
        model.deal()


@step(0.5, settings.LargePrint)
def change_the_print(walk):
    walk.chooses(walk.a_players_seat(), "Large print")


@step(0.5, settings.ChooseLanguage)
def change_the_language(walk):
    code, name = walk.rng.choice([("en", "English"), ("de", "Deutsch")])
    walk.asks(walk.a_players_seat(), settings.ChooseLanguage(code), name)


def only_looks(action, *when):
    @step(0.3, action, when=when)
    def look(walk):
        walk.chooses(walk.a_players_seat(), action)


only_looks(games.SeeRules)
only_looks(games.SeeRounds, finished)
only_looks(tags.IdentifyTag, between_games)
only_looks(upkeep.SeeAbout)
only_looks(upkeep.CheckTable)
only_looks(upkeep.SeeAddress, lambda walk: walk.model.switches.get("scoreboard"))


# Tags


@step(1, tags.ReplaceCoin, when=[real])
def replace_a_coin(walk):
    seat, value = walk.a_players_seat(), walk.rng.randint(2, 9)
    walk.chooses(seat, tags.ReplaceCoin, f"{walk.model.game.colour(seat).title()} {value}")
    walk.table.players[seat].shows(walk.table.token())


@step(0.3, tags.EnrolCoinsAnew, when=[between_games])
def enrol_the_coins_anew(walk):
    seat = walk.a_players_seat()
    if walk.asks(seat, tags.EnrolCoinsAnew(), agreed_by=1 - seat):
        for coin in walk.table.stage.memory.enrolment.coins:
            walk.table.players[seat].shows(coin.uid)
        walk.table.players[seat].holds()


@step(0.3, tags.EnrolCardsAnew, when=[between_games])
def enrol_the_cards_anew(walk):
    walk.chooses(seat := walk.a_players_seat(), tags.EnrolCardsAnew)
    for value in range(2, 15):
        walk.table.players[seat].shows(walk.table.card(value))
    walk.table.players[seat].holds()


@step(0.3, tags.CheckWiring, when=[between_games])
def skip_through_the_wiring_check(walk):
    walk.chooses(walk.a_players_seat(), tags.CheckWiring)
    until(walk, lambda: walk.at_rest, walk.table.gold.holds)


@step(1, tags.ImportTags)
def import_tags(walk):
    """Cards that the list leaves out are kept, and a token cannot be a card too."""
    whole = walk.run("tags", "export").stdout
    lines, person = whole.splitlines(), walk.rng.choice([None, None, *walk.model.roster])
    if person:
        lines[-1] = f"{person.token},card,14"
    elif walk.chance(0.5):
        lines = [line for line in lines if ",card," not in line]
    walk.types("tags", "import", "-", input="\n".join(lines), done=not person)
    same("the enrolment", walk.run("tags", "export").stdout, whole)


# Time, power and the disk


@step(3)
def leave_it_on(walk):
    walk.tell(f"{(wait := walk.rng.choice(WAITS))} passes")
    walk.table.wait(wait.total_seconds())


@step(2, when=[lambda walk: walk.table.date])
def sleep(walk):
    walk.tell(f"the laptop sleeps for {(wait := walk.rng.choice(WAITS))}")
    walk.table.date += wait
    walk.slept += wait.total_seconds()


@step(1.5)
def gain_or_lose_the_date(walk):
    table = walk.table
    walk.tell("the date is lost" if table.date else "the date becomes known")
    passed = timedelta(milliseconds=table.stage.clock.now(), seconds=walk.slept)
    table.date = None if table.date else FIRST_DAY + passed


@step(4)
def cut_the_power(walk):
    """The host may remove somebody meanwhile, and a Pi may learn the date only after its start."""
    table, wait = walk.table, walk.rng.choice([timedelta(minutes=1)] * 4 + [*WAITS])
    walk.tell(f"the power is cut for {wait}")
    table.cut_power()
    table.wait(wait.total_seconds())
    if saving(walk) and somebody(walk) and walk.chance(0.2):
        person = walk.rng.choice(walk.model.roster)
        walk.types("players", "remove", person.name)
        walk.model.remove(person)
    if late := table.date and walk.chance(0.3):
        walk.tell("the date comes 10 seconds after the start")
    walk.switch_on(date_comes_late=late)


@step(1.5, when=[saving])
def fill_the_disk(walk):
    walk.tell("the disk fills up")
    walk.saved, walk.table.disk_full = walk.model.copy(), True


@step(12, when=[lambda walk: walk.saved])
def make_room(walk):
    walk.tell("there is room on the disk again")
    walk.table.disk_full, walk.saved = False, None


@step(1)
def back_up_by_command(walk):
    file = walk.folder / f"{len(walk.story)}.gz"
    walk.tell("somebody types obolos backup")
    if walk.run("backup", str(file)).exit_code == 0:
        walk.backups.append((file.read_bytes(), walk.model.copy()))
    else:
        same("whether a backup may fail", True, not saving(walk))


@step(0.7, upkeep.BackUp, when=[lambda walk: not walk.model.in_play.under_way])
def back_up_by_menu(walk):
    walk.chooses(walk.a_players_seat(), upkeep.BackUp)
    keep_the_latest_backup(walk)


@step(1, upkeep.SwitchOff)
def switch_off(walk):
    seat = walk.a_players_seat()
    if walk.asks(seat, upkeep.SwitchOff(), agreed_by=seat):
        walk.table.wait(10)
        same("whether the table is on", walk.table.on, False)
        keep_the_latest_backup(walk)
        walk.switch_on()


def keep_the_latest_backup(walk):
    """It is taken out of the folder, so that the next is not mistaken for it."""
    (file,) = (walk.table.data / "backups").glob("*.gz")
    walk.backups.append((file.read_bytes(), walk.model.copy()))
    file.unlink()


@step(1, when=[lambda walk: walk.backups])
def restore(walk):
    place = walk.rng.randrange(len(walk.backups))
    walk.tell(f"the power is cut, and backup {place + 1} is restored")
    walk.table.cut_power()
    content, model = walk.backups[place]
    same("the restore's exit status", walk.run("restore", "-", input=content).exit_code, 0)
    walk.model, walk.saved = model.copy(), None
    walk.model.switches["scoreboard"] = False
    walk.switch_on()
