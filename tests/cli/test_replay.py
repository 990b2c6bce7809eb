import pytest
from PIL import Image, ImageOps, ImageSequence

from obolos.files import read_record, write_record
from obolos.rules import Game
from obolos.testing import open_table
from tests.support.stored import RECORDS, obolos

CLEAN = RECORDS / "clean.csv"


def test_it_prints_what_score_does_and_films_the_panel(tmp_path):
    gif = tmp_path / "game.gif"
    assert obolos("replay", CLEAN, "--gif", gif).stdout == obolos("score", CLEAN).stdout

    game, pictures = read_record(CLEAN.read_text()), []
    with open_table(game.deal) as table:
        for bids in game.bids:
            pictures.append(table.picture())
            for player, coin in zip(table.players, bids, strict=True):
                player.bids(coin)
                pictures.append(table.picture())
            table.clear_up()
        pictures.append(table.picture())
    with Image.open(gif) as film:
        frames = [frame.convert("1").resize((136, 72)) for frame in ImageSequence.Iterator(film)]
    assert [ImageOps.crop(frame, 4).tobytes() for frame in frames] == [
        picture.tobytes() for picture in pictures
    ]


def test_a_row_with_no_bids_from_standard_input_as_json(tmp_path):
    row = write_record(Game(read_record(CLEAN.read_text()).deal))
    replayed = obolos("replay", "-", "--json", "--gif", tmp_path / "row.gif", stdin=row)
    assert replayed.stdout == obolos("score", "-", "--json", stdin=row).stdout
    with Image.open(tmp_path / "row.gif") as film:
        assert film.n_frames == 1


def test_a_bad_record_gets_the_message_that_score_gives():
    bad = RECORDS / "refuse-sixth-ten.csv"
    replayed, scored = (obolos(command, bad) for command in ("replay", "score"))
    assert (replayed.exit_code, replayed.output) == (1, scored.output)


@pytest.mark.parametrize(("gif", "why"), [("game.csv", "record itself"), ("no/a.gif", "no folder")])
def test_a_bad_place_for_the_gif_is_refused(tmp_path, gif, why):
    (record := tmp_path / "game.csv").write_bytes(CLEAN.read_bytes())
    refused = obolos("replay", record, "--gif", tmp_path / gif)
    assert refused.exit_code == 1 and why in refused.output
    assert record.read_bytes() == CLEAN.read_bytes()
