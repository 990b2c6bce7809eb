"""A bad network: slow, silent and greedy clients, all on loopback, at a server of our own."""

import asyncio
import logging
import socket
import threading
from contextlib import ExitStack, suppress

import pytest

from obolos.charon.findings import Review, ReviewedRound
from obolos.charon.process.client import ReviewFailed
from obolos.rules import Colour
from obolos.scoreboard.gate import Limits
from obolos.store.journal import Store
from tests.support.club import club_games, club_night, next_event, scoreboard_here
from tests.support.stored import keep
from tests.support.waiting import PATIENCE, side_by_side, until

LIVE = b"GET /live HTTP/1.1\r\nHost: localhost\r\n\r\n"


@pytest.fixture(scope="module")
def data(tmp_path_factory):
    keep(data := tmp_path_factory.mktemp("club"), club_night(8, rounds=4))
    return data


@pytest.fixture
def stack():
    with ExitStack() as stack:
        yield stack


def call(stack, board, sending=b""):
    line = stack.enter_context(socket.socket())
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 4096)
    line.settimeout(PATIENCE)
    line.connect(("127.0.0.1", board.port))
    line.sendall(sending)
    return line


def rest_of(line):
    """All that comes until the server hangs up."""
    received = b""
    with suppress(ConnectionError):
        while more := line.recv(65_536):
            received += more
    return received


def test_a_client_who_never_finishes_asking_is_dropped_and_a_listener_is_not(data, stack):
    board = stack.enter_context(scoreboard_here(data, limits=Limits(patience=0.5, heartbeat=1)))
    stream = stack.enter_context(board.open("api/v1/events"))
    silent, halting = call(stack, board), call(stack, board, b"GET / HTTP/1.1\r\nHost: lo")
    lingering = call(stack, board, b"GET /api/v1/game HTTP/1.1\r\nHost: localhost\r\n\r\n")
    bodiless = call(stack, board, b"GET / HTTP/1.1\r\nHost: pi\r\nContent-Length: 9\r\n\r\n")
    dripping = call(stack, board, b"GET / HTTP/1.1\r\nX: ")
    with pytest.raises(ConnectionError):
        until(lambda: not dripping.send(b"x"))
    assert rest_of(silent) == rest_of(halting) == b"" and b"200 OK" in rest_of(lingering)
    assert b"200 OK" in rest_of(bodiless)
    next_event(stream)
    assert [stream.readline() for _ in range(4)] == [b"\n", b":\n", b"\n", b":\n"]


def test_idle_connections_make_way_for_newcomers_and_listeners_stay(data, stack):
    board = stack.enter_context(
        scoreboard_here(data, limits=Limits(8, 3, patience=99, heartbeat=1))
    )
    streams = [stack.enter_context(board.open("api/v1/events")) for _ in range(3)]
    idle = [call(stack, board) for _ in range(20)]
    assert [rest_of(line) for line in idle[:15]] == [b""] * 15
    assert board.status() == 200
    with board.open("live") as refused:
        assert (refused.status, refused.headers["Retry-After"]) == (503, "10")
    for stream in streams:
        assert next_event(stream) and stream.readline() + stream.readline() == b"\n:\n"
    streams[0].close()
    until(lambda: board.status("api/v1/events") == 200, "room for another listener")


class Disguised(socket.socket):
    """Listens on loopback, and gives each caller the made-up address that `peer` then holds."""

    def __init__(self, peer):
        super().__init__(fileno=socket.create_server(("127.0.0.1", 0)).detach())
        self.peer = peer

    def accept(self):
        line, (_, port) = super().accept()
        return line, (self.peer, port)


LOCAL = "127.0.0.1 10.1.2.3 172.31.0.9 192.168.1.20 169.254.7.7 ::1 fd12::5 fe80::1%wlan0"
FOREIGN = "203.0.113.9 172.32.0.1 100.64.0.1 2001:db8::1 2001:0:c000:201::1 2002:c000:201::1"


def test_only_local_addresses_are_answered_whatever_a_request_claims(data, stack):
    board = stack.enter_context(scoreboard_here(data, listener=(listener := Disguised(None))))
    for listener.peer in (*LOCAL.split(), "::ffff:192.168.1.20"):
        assert board.status() == 200, listener.peer
    claim = {"X-Forwarded-For": "127.0.0.1", "Forwarded": "for=127.0.0.1"}
    for listener.peer in (*FOREIGN.split(), "::ffff:203.0.113.9"):
        for path in ("", "live", "games/1", "page/js/live.js", "api/v1/players", "nothing"):
            assert board.status(path, **claim) == 403, (listener.peer, path)
        assert f"local addresses only, and yours is {listener.peer}" in board.text()


def test_one_address_cannot_take_every_place(data, stack):
    listener, limits = Disguised("10.0.0.1"), Limits(connections=10, listeners_each=2, patience=99)
    board = stack.enter_context(scoreboard_here(data, listener=listener, limits=limits))
    patient = call(stack, board)
    assert board.status() == 200  # By now the patient one has been accepted too.
    for listener.peer, third in [("127.0.0.1", 200), ("10.0.0.2", 503)]:
        streams = [stack.enter_context(board.open("api/v1/events")) for _ in range(3)]
        assert [stream.status for stream in streams] == [200, 200, third]
    greedy = [call(stack, board) for _ in range(20)]
    assert [rest_of(line) for line in greedy[:16]] == [b""] * 16
    patient.sendall(LIVE)
    assert patient.recv(12) == b"HTTP/1.1 200"


def test_a_listener_who_stops_reading_is_dropped_and_holds_nobody_up(tmp_path, stack):
    board = stack.enter_context(scoreboard_here(tmp_path, limits=Limits(listeners=2, patience=1)))
    assert call(stack, board, LIVE).recv(12) == b"HTTP/1.1 200"
    stream, store = stack.enter_context(board.open("live")), stack.enter_context(Store(tmp_path))
    next_event(stream)
    assert board.status("api/v1/events") == 503
    for saves in club_games(2):
        for rounds, save in enumerate(saves[:14]):
            store.save([save])
            until(lambda rounds=rounds: next_event(stream)["rounds"] == rounds)
    until(lambda: board.status("api/v1/events") == 200, "the slow one's place", within=10)


def test_too_much_or_nonsense_is_refused_and_not_logged(data, stack, caplog):
    board = stack.enter_context(scoreboard_here(data))
    start = b"GET / HTTP/1.1\r\nHost: pi\r\n"
    headers = [b"X-%d: x\r\n" % n for n in range(Limits.headers)]
    for request, answer in [
        (start + b"".join(headers[1:]) + b"\r\n", b" 200 "),
        (start + b"".join(headers) + b"\r\n", b" 400 "),
        (start + b"X: " + b"x" * 9000, b" 400 "),
        (b"POST / HTTP/1.1\r\nHost: pi\r\nContent-Length: 99999\r\n\r\n" + bytes(99), b" 405 "),
        (b"GET /" + b"x" * 9000 + b" HTTP/1.1\r\n\r\n", b" 400 "),
        (b"\x16\x03\x01\x02\x00\r\n\r\n", b" 400 "),  # a browser that tries HTTPS first
    ]:
        assert answer in call(stack, board, request).recv(100)
    assert board.status() == 200
    assert not [record for record in caplog.records if record.levelno >= logging.WARNING]


def test_only_its_own_files_and_its_own_names_are_answered(data, stack):
    board = stack.enter_context(scoreboard_here(data, name="table.example"))
    for path in ("page/../server.py", "page/%2e%2e/server.py", "page/table.html", "obolos.db"):
        assert board.status(path) == 404
    for host in ("192.0.2.13:8014", "[::1]:80", "pi", "Obolos.local:8014", "table.example:1"):
        assert board.status(Host=host) == 200
    for host in ("stranger.example", "127.0.0.1.example", "pi.local.example:8014"):
        assert board.status("api/v1/players", Host=host) == 403
    for path in ("", "games/99", "api/v1/game", "nothing", "page/js/live.js"):
        with board.open(path) as reply:
            policy = reply.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'self';") and "unsafe" not in policy


def test_reviews_are_made_one_at_a_time_once_each_and_never_during_play(data, stack, monkeypatch):
    monkeypatch.setattr("obolos.scoreboard.reviews.MOST_WAITING", most := 4)
    begun, go_on = [], threading.Event()

    async def review(game):
        begun.append(game)
        await asyncio.to_thread(go_on.wait, PATIENCE)
        if len(begun) == most + 1:
            raise ReviewFailed("the solver ended")
        even = dict.fromkeys(Colour, 0.0)
        odds = [{c: ((it.bid(c), 1.0),) for c in Colour} for it in game.rounds]
        rounds = enumerate(zip(game.rounds, odds, strict=True), 1)
        return Review(game, tuple(ReviewedRound(n, r, 0.5, 0.5, even, o) for n, (r, o) in rounds))

    board = stack.enter_context(scoreboard_here(data, review=review))
    stack.callback(go_on.set)
    assert board.status("games/9") == board.status("games/10") == 404 and not begun
    first = range(1, most + 1)
    assert set(side_by_side(lambda n: board.status(f"games/{n}"), [*first, 1]).values()) == {202}
    with board.open("games/8") as turned_away:
        assert turned_away.headers["Refresh"] == "0" and b"reviewing game 8" in turned_away.read()
    assert len(begun) == 1 and board.status() == 200
    go_on.set()
    assert {board.status(f"games/{number}") for number in first} == {200}
    assert len(set(begun)) == len(begun) == most
    assert [board.status("games/8"), board.status("games/8")] == [503, 200]
