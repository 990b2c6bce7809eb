import logging
import os
import signal
import subprocess
import sys
import time
from collections import Counter
from contextlib import closing, suppress
from functools import partial
from itertools import pairwise
from pathlib import Path
from queue import Empty, Queue

import pytest

from obolos.charon import Review, UnfinishedGame, book, fair_deals, levels
from obolos.charon.findings import verdict
from obolos.charon.hindsight import review_with
from obolos.charon.mistakes import lessons_for_each_coin
from obolos.charon.process import keeper
from obolos.charon.process.client import Charon, CharonClosed, ReviewFailed
from obolos.model.effects import AskCharon, AskReview, AskTutor, HurryCharon, Ponder, Sound
from obolos.model.events import CharonBid, Reviewed, Tutored
from obolos.model.sitting import Level
from obolos.rules import Colour, Deal, Game
from obolos.system.background import start_in_background
from tests.support import waiting
from tests.support.positions import EVEN, endings, is_open, played, solved
from tests.support.slow_solver import PATIENCE, scripted, slowed

SILVER = Colour.SILVER
ASLEEP = [sys.executable, "-c", "import time; time.sleep(300)"]
on_linux = pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")


@pytest.fixture
def events():
    return Queue()


@pytest.fixture
def charon(events):
    with closing(Charon(events.put, seed=1)) as charon:
        yield charon


@pytest.fixture(scope="module")
def ending():
    return next(game for game in endings(6, is_open) if len(solved(EVEN).odds(SILVER, game)) > 2)


until = partial(waiting.until, within=PATIENCE)


def state(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0]
    except OSError:
        return "gone"


def test_perfect_play_samples_the_equilibrium_afresh_for_each_ticket(charon, events, ending):
    drawn = Counter()
    for ticket in range(300):
        charon.handle(AskCharon(ticket, ending, SILVER, Level.PERFECT))
        bid = events.get(timeout=PATIENCE)
        assert (bid.ticket, bid.exact) == (ticket, True)
        drawn[bid.coin] += 1 / 300
    assert drawn == pytest.approx(solved(EVEN).odds(SILVER, ending), abs=0.08)


@pytest.mark.parametrize("level", [Level.EASY, Level.SIMPLE])
def test_the_lower_levels_and_a_forced_bid_need_no_solver(charon, events, level):
    last = played(0, left=1)
    charon.handle(AskCharon(1, Game(EVEN), SILVER, level))
    assert events.get_nowait().exact
    charon.handle(AskCharon(2, last, SILVER, Level.PERFECT))
    bid = events.get_nowait()
    assert (bid.coin, bid.exact, charon.pid) == (*last.hand(SILVER), True, None)


@pytest.mark.parametrize("colour", Colour)
def test_the_simple_level_bids_as_the_released_simple_bidder_did(charon, events, colour):
    game = Game(EVEN)
    while not game.finished:
        charon.handle(AskCharon(len(game.bids), game, colour, Level.SIMPLE))
        coins = {colour: events.get_nowait().coin, colour.other: game.hand(colour.other)[0]}
        game = game.play(*map(coins.get, Colour))
    bids = [each.bid(colour) for each in game.rounds]
    assert bids == [5, 3, 10, 2, 9, 10, 8, 7, 4, 6, 10, 10, 10]


def test_only_a_seed_makes_his_bids_repeat():
    def bids(seed):
        posted = []
        with closing(Charon(posted.append, seed=seed)) as charon:
            for ticket in range(40):
                charon.handle(AskCharon(ticket, Game(EVEN), SILVER, Level.EASY))
        return [bid.coin for bid in posted]

    assert bids(7) == bids(7) != bids(8)
    assert bids(None) != bids(None)


def test_each_ticket_gets_one_answer_and_a_new_one_voids_the_old(charon, events, ending):
    charon.handle(AskCharon(1, Game(EVEN), SILVER, Level.PERFECT))
    charon.handle(AskCharon(2, ending, SILVER, Level.PERFECT))
    charon.handle(HurryCharon(1))
    charon.handle(HurryCharon(2))
    charon.handle(HurryCharon(2))
    hurried = events.get_nowait()
    assert (hurried.ticket, hurried.exact) == (2, False)
    charon.handle(AskCharon(3, ending, SILVER, Level.MEDIUM))
    exact = events.get(timeout=PATIENCE)
    assert (exact.ticket, exact.exact) == (3, True)
    charon.handle(HurryCharon(3))
    assert events.empty()


def test_in_a_hurry_he_plays_for_the_margin_if_he_has_got_that_far(events):
    low_card_first = Game(Deal.parse(" ".join(f"{value}G" for value in range(2, 15))))
    # Its review shows that its advice has been heard.
    halfway = scripted(
        "reviewed if globals().pop('advised', 0) or not game else (advised := "
        "Report(Advice(worklist.ask, 'margin', {2: 1.0})))"
    )
    with closing(Charon(events.put, seed=1, command=halfway)) as charon:
        charon.handle(AskCharon(1, low_card_first, SILVER, Level.PERFECT))
        charon.review(played(0)).result(PATIENCE)
        assert events.empty()
        charon.handle(HurryCharon(1))
    bid = events.get_nowait()
    assert (bid.coin, bid.exact) == (2, False)  # the rule of thumb would bid high


@pytest.mark.parametrize("colour", Colour)
@pytest.mark.parametrize("level", levels.OBJECTIVES)
def test_on_a_stock_row_he_bids_from_the_book_with_no_solver_at_all(events, level, colour):
    game = Game(fair_deals()[0].mirrored())
    with closing(Charon(events.put, seed=1, command=ASLEEP)) as charon:
        for ticket in range(400):
            charon.handle(AskCharon(ticket, game, colour, level))
        bids = [events.get_nowait() for _ in range(400)]
        until(lambda: charon.pid, "the worker, to solve ahead")
    assert all(bid.exact for bid in bids)
    advice = book.look_up(levels.OBJECTIVES[level], colour, game)
    drawn = Counter(bid.coin for bid in bids)
    for coin, p in levels.odds_at(level, game, colour, advice).items():
        assert drawn.pop(coin, 0) / 400 == pytest.approx(p, abs=0.08)
    assert not drawn


@pytest.mark.parametrize("colour", Colour)
def test_the_tutor_speaks_after_his_bid_and_only_of_the_latest_ask(charon, events, ending, colour):
    charon.handle(AskTutor(Game(EVEN), colour))
    charon.handle(AskCharon(1, ending, colour.other, Level.PERFECT))
    charon.handle(AskTutor(ending, colour))
    assert isinstance(events.get(timeout=PATIENCE), CharonBid)
    solution = solved(EVEN).narrowed_to(ending)  # to the last bit as the solver does it
    odds, lessons = solution.odds(colour), lessons_for_each_coin(solution, ending, colour)
    assert events.get(timeout=PATIENCE) == Tutored(ending, colour, tuple(odds.items()), lessons)


def test_practice_on_a_row_outlasts_the_asking_for_its_review(charon, events, ending):
    charon.handle(AskCharon(1, ending, SILVER, Level.PERFECT))
    charon.handle(AskTutor(ending, Colour.GOLD))
    charon.handle(AskReview(played(0)))
    assert [type(events.get(timeout=PATIENCE)) for _ in range(2)] == [CharonBid, Tutored]


def test_a_review_outlasts_the_next_games_start_a_killed_solver_and_a_hung_one(
    charon, events, caplog, monkeypatch
):
    fates, pids = [(signal.SIGKILL, PATIENCE), (signal.SIGSTOP, 0.2)], []

    def start_and_strike(*arguments):
        """In the keeper's own thread, so that only the hung solver meets the short patience."""
        process, connection = start_in_background(*arguments)
        fate, patience = fates.pop(0) if fates else (0, PATIENCE)
        monkeypatch.setattr(keeper, "PATIENCE", patience)
        pids.append(process.pid)
        os.kill(process.pid, fate)
        return process, connection

    monkeypatch.setattr(keeper, "start_in_background", start_and_strike)
    monkeypatch.setattr(keeper, "FIRST_PAUSE", 0)
    game = played(3)
    charon.handle(AskReview(game.undo()))  # not over, so never answered
    charon.handle(AskReview(game))
    charon.handle(Ponder(Game(EVEN.mirrored())))
    found = review_with(solved(EVEN), game)
    assert events.get(timeout=PATIENCE) == Reviewed(game, verdict(found))
    assert verdict(found).lessons[Colour.GOLD]
    assert charon.review(game).result(0) == found
    assert "The solver ended with status -9" in caplog.text
    assert "The solver failed (it was silent for 0.4 s)" in caplog.text
    assert state(pids[1]) == "gone"


def test_a_long_solve_is_not_taken_for_a_hang(events, caplog, monkeypatch):
    slow = scripted(
        "time.sleep(0.01) or Report() if worklist.deal and time.monotonic() < done else "
        "(done := time.monotonic() + 1.5) and reviewed"
    )
    with closing(Charon(events.put, command=slow)) as charon:
        charon.review(played(0)).result(PATIENCE)  # so it has started
        monkeypatch.setattr(keeper, "PATIENCE", 1)
        pid = charon.pid
        charon.handle(Ponder(Game(EVEN)))
        charon.review(played(1), in_spare_time=True).result(PATIENCE)
        assert (charon.pid, caplog.text) == (pid, "")


@pytest.mark.parametrize("table_first", [True, False])
def test_one_review_serves_the_table_and_every_window(events, table_first):
    game = played(3)
    with closing(Charon(events.put, command=scripted("reviewed"))) as charon:
        if table_first:
            charon.handle(AskReview(game))
        leaving, staying = charon.review(game), charon.review(game)
        leaving.cancel()
        found = staying.result(PATIENCE)
        assert charon.review(game).result(0) is found
        if not table_first:
            assert events.empty()
            charon.handle(AskReview(game))
        assert events.get(timeout=PATIENCE) == Reviewed(game, verdict(found))


def test_the_game_on_the_screen_comes_first_then_those_waited_for_and_last_an_old_one(events):
    old, first, second, earlier, latest = map(played, range(5))
    order = Queue()
    with closing(Charon(events.put, command=scripted("reviewed"))) as charon:
        with charon._lock:  # so that all five are asked for before any is made
            charon.handle(AskReview(latest))
            charon.review(old, in_spare_time=True)
            charon.review(first)
            charon.review(second)
            charon.handle(AskReview(earlier))
            charon.handle(AskReview(latest))
            for game in (old, first, second, earlier, latest):
                made = charon.review(game, in_spare_time=True)
                made.add_done_callback(lambda made: order.put(made.result().game))
        made = [order.get(timeout=PATIENCE) for _ in range(5)]
    assert [game for game in made if game != earlier] == [latest, first, second, old]


def test_a_review_of_the_same_deal_does_not_void_his_bid(events, ending):
    with closing(Charon(events.put, command=scripted("reviewed"))) as charon:
        charon.handle(AskCharon(1, ending, SILVER, Level.PERFECT))
        charon.review(played(3)).result(PATIENCE)
        charon.handle(HurryCharon(1))
    assert events.get_nowait().ticket == 1


def test_the_solver_ends_when_it_has_nothing_to_do_but_keeps_the_tables_deal(events, monkeypatch):
    monkeypatch.setattr(keeper, "LINGER", 0)
    with closing(Charon(events.put, command=scripted("reviewed"))) as charon:
        charon.handle(Ponder(Game(EVEN)))
        pid = until(lambda: charon.pid)
        for seed in (1, 2):
            charon.review(played(seed)).result(PATIENCE)
            time.sleep(0.05)
            assert charon.pid == pid
        charon.handle(AskReview(played(0)))
        until(lambda: state(pid) == "gone" and not charon.pid, "the solver's end")
        assert isinstance(charon.review(played(3)).result(PATIENCE), Review)


def test_a_game_that_kills_the_solver_is_given_up_and_the_next_is_reviewed(
    events, caplog, monkeypatch
):
    monkeypatch.setattr(keeper, "FIRST_PAUSE", 0)
    deadly = played(0)
    with closing(
        Charon(
            events.put,
            command=scripted(f"exit(7) if game and game.bids == {deadly.bids} else reviewed"),
        )
    ) as charon:
        first, second = charon.review(deadly), charon.review(played(1))
        assert second.result(PATIENCE).game == played(1)
        with pytest.raises(ReviewFailed, match="the solver ended"):
            first.result(0)
    assert len(caplog.records) == 3


def test_a_review_that_will_never_come_says_why(events):
    with closing(Charon(events.put, command=ASLEEP)) as charon:
        with pytest.raises(UnfinishedGame):
            charon.review(played(0, left=1))
        *others, newest = (charon.review(played(seed)) for seed in range(9))
        with pytest.raises(ReviewFailed, match="too many reviews"):
            newest.result(0)
    for promised in (*others, charon.review(played(0))):
        with pytest.raises(CharonClosed):
            promised.result(0)


def test_slowed_down_he_bids_at_once_when_hurried_and_then_catches_up(charon, events, caplog):
    caplog.set_level(logging.DEBUG)
    game, exact = Game(EVEN), []
    with slowed(charon, 3):
        charon.handle(Ponder(game))
        while not game.finished:
            ticket = len(game.bids)
            charon.handle(AskCharon(ticket, game, SILVER, Level.PERFECT))
            try:  # a brisk player, who then stops to think in round 8
                bid = events.get(timeout=0.02 if ticket < 7 else PATIENCE)
            except Empty:
                charon.handle(HurryCharon(ticket))
                bid = events.get_nowait()
            assert bid.ticket == ticket
            exact.append(bid.exact)
            game = game.play(game.hand(Colour.GOLD)[ticket % 2 - 1], bid.coin)
    assert not exact[0]
    assert all(exact[7:])
    assert not caplog.records  # least of all a bid


def test_a_stopped_solver_holds_nothing_up(charon, events, ending):
    charon.handle(Ponder(Game(EVEN)))
    os.kill(pid := until(lambda: charon.pid), signal.SIGSTOP)
    for ticket in range(400):  # more than a pipe holds
        charon.handle(AskCharon(ticket, ending, SILVER, Level.PERFECT))
        charon.handle(HurryCharon(ticket))
        assert not events.get_nowait().exact
    charon.handle(AskCharon(400, ending, SILVER, Level.PERFECT))
    os.kill(pid, signal.SIGCONT)
    assert events.get(timeout=PATIENCE).ticket == 400

    os.kill(pid, signal.SIGSTOP)
    charon.close()
    until(lambda: state(pid) == "gone")
    charon.handle(AskCharon(401, ending, SILVER, Level.EASY))
    assert events.empty()


def test_a_killed_solver_is_replaced_and_the_question_answered(charon, events, ending, caplog):
    charon.handle(AskCharon(1, Game(EVEN), SILVER, Level.PERFECT))
    os.kill(first := until(lambda: charon.pid), signal.SIGKILL)
    charon.handle(AskCharon(2, ending, SILVER, Level.PERFECT))
    assert events.get(timeout=PATIENCE).exact
    assert charon.pid != first
    assert "The solver ended with status -9" in caplog.text


@pytest.mark.parametrize("command", [["/no/such/python"], ["false"], scripted("0")])
def test_a_solver_that_cannot_run_is_tried_ever_less_often(
    events, ending, caplog, monkeypatch, command
):
    monkeypatch.setattr(keeper, "FIRST_PAUSE", 0.03)
    with closing(Charon(events.put, command=command)) as charon:
        charon.handle(AskCharon(1, ending, SILVER, Level.PERFECT))
        with pytest.raises(ReviewFailed, match=r"the solver (failed|ended)"):
            charon.review(played(0)).result(PATIENCE)
        until(lambda: len(caplog.records) >= 3)
        pauses = [b.created - a.created for a, b in pairwise(caplog.records[:3])]
        assert all(pause >= least for pause, least in zip(pauses, (0.03, 0.06), strict=True))
        charon.handle(HurryCharon(1))
    assert events.get_nowait().coin in ending.hand(SILVER)


def test_what_is_not_a_request_is_not_ignored(charon, caplog):
    charon.handle(Sound.END)
    assert "could not take a request to Sound" in caplog.text


def test_handle_never_raises(caplog):
    with closing(Charon(lambda event: 1 / 0)) as charon:
        charon.handle(AskCharon(1, Game(EVEN), SILVER, Level.EASY))
    assert "ZeroDivisionError" in caplog.text


@on_linux
def test_the_solver_is_meek(charon, events, ending):
    charon.handle(AskCharon(1, ending, SILVER, Level.PERFECT))
    events.get(timeout=PATIENCE)
    assert os.getpriority(os.PRIO_PROCESS, charon.pid) == 19
    assert len(list(Path(f"/proc/{charon.pid}/task").iterdir())) == 1
    assert os.getsid(charon.pid) == os.getsid(0)


PARENT = """
import queue, signal, time
from obolos.charon.process import keeper
from obolos.charon.process.client import Charon
from obolos.model.effects import AskCharon
from obolos.model.sitting import Level
from obolos.rules import COINS, Colour, Deal, Game

signal.signal(signal.SIGINT, lambda *_: exit())
events = queue.Queue()
charon = Charon(events.put)
game = Game(Deal.shuffled(), list(zip(COINS, COINS))[3:])
charon.handle(AskCharon(1, game, Colour.GOLD, Level.PERFECT))
events.get()
print(charon.pid, flush=True)
time.sleep(300)
"""


@on_linux
@pytest.mark.parametrize(
    ("end", "stopped"), [(signal.SIGINT, False), (signal.SIGKILL, False), (signal.SIGKILL, True)]
)
def test_the_solver_ends_quietly_with_its_parent(end, stopped):
    with subprocess.Popen(
        [sys.executable, "-c", PARENT],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        process_group=0,
    ) as parent:
        try:
            worker = int(parent.stdout.readline())
            if stopped:
                os.kill(worker, signal.SIGSTOP)
                until(lambda: state(worker) == "T")
            os.killpg(parent.pid, end)  # as a terminal does for Ctrl-C
            until(lambda: state(worker) in ("gone", "Z"))
            assert parent.stderr.read() == b""
        finally:
            with suppress(ProcessLookupError):
                parent.kill()
