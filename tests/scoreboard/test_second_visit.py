"""Validators and compression, which the emulator's page gets from the same code."""

import gzip

import pytest

from tests.support.club import club_night, scoreboard_here
from tests.support.stored import keep


@pytest.mark.parametrize("path", ["", "page/css/scoreboard.css", "api/v1/games"])
def test_an_answer_is_compressed_and_is_not_sent_twice(tmp_path, path):
    keep(tmp_path, club_night(2))
    with scoreboard_here(tmp_path) as board:
        with board.open(path, **{"Accept-Encoding": "gzip"}) as first:
            packed, etag = first.read(), first.headers["ETag"]
        plain = board.text(path).encode()
        assert gzip.decompress(packed) == plain and len(packed) < len(plain) / 2
        with board.open(path, **{"If-None-Match": etag}) as second:
            assert (second.status, second.read(), second.headers["ETag"]) == (304, b"", etag)


def test_a_page_that_has_changed_is_sent_again(tmp_path):
    *start, last = club_night(0, rounds=1)
    keep(tmp_path, start)
    with scoreboard_here(tmp_path) as board, board.open("") as first:
        keep(tmp_path, [last])
        assert board.status(**{"If-None-Match": first.headers["ETag"]}) == 200
