"""Whichever coin is sealed, all that leaves the service is the same, even at debug level."""

from obolos.emulator.pieces import PRINTED
from obolos.model.seats import SEATS
from tests.support.players import Players, bid_screen, first_game, hand
from tests.support.stand import Stand
from tests.support.waiting import side_by_side, until


def files(stand):
    # Not SQLite's -shm: it holds only locks and an index of the -wal.
    return {p.name: p.read_bytes() for p in stand.data.iterdir() if not p.name.endswith("-shm")}


def trace_of_sealing(players, seat, coin):
    """Seal this coin opposite a sealed one, think better of it, and take it out."""
    stand, pocket = players.stand, players.rig.pockets[seat]
    records = {"frames": stand.frames, "tones": stand.tones, **stand.leds}
    marks, logged = {name: len(record) for name, record in records.items()}, len(stand.log)
    sealed, unsealed = bid_screen(players.sitting, *SEATS), bid_screen(players.sitting, seat.other)

    players.bid(seat, coin)
    until(lambda: stand.glass == sealed and stand.rig.led(seat), "the seal")
    until(lambda: stand.tones[marks["tones"] :] and not stand.rig.tone, "its sound")
    stored = files(stand)
    pocket.open()
    pocket.clear()
    until(lambda: stand.glass == unsealed and not stand.rig.led(seat), "the unsealing")
    players.let_the_table_notice()

    trace = {name: [seen.value for seen in records[name][mark:]] for name, mark in marks.items()}
    return trace | {"log": stand.log[logged:], "files": stored}


def undisturbed_trace(players, seat, coin):
    """On a busy machine the emulated chip is now and then too slow, and that is a real fault."""
    trace = trace_of_sealing(players, seat, coin)
    return trace_of_sealing(players, seat, coin) if "reader works" in trace["log"] else trace


def test_every_legal_coin_leaves_the_same_trace(tmp_path):
    def try_the_hand_of(seat):
        sitting = first_game()
        with Stand(tmp_path / seat, PRINTED, sitting, grace_ms=60_000) as stand:
            players = Players(stand, sitting)
            players.sit_down("--log-level", "debug")
            players.bid(seat.other, players.choose()[seat.other])
            until(lambda: stand.glass == bid_screen(sitting, seat.other), "the first seal")
            until(lambda: len(stand.tones) > 2, "its sound")
            until((stand.data / "game-index").exists, "the index, which is written after a start")
            before = files(stand)

            traces = [undisturbed_trace(players, seat, coin) for coin in hand(sitting, seat)]

            assert len(traces) == 13
            assert all(trace == traces[0] for trace in traces), traces
            assert (traces[0]["log"], traces[0]["files"]) == ("", before)
            assert stand.stop() == 0
            printed = stand.log.upper().replace(" ", "")
            assert not [tag for tag in PRINTED.tags if tag.uid in printed]

    side_by_side(try_the_hand_of, SEATS)
