import json
import os
import re
import subprocess
import sys
from functools import cache
from pathlib import Path

import pytest
from click.testing import CliRunner

from obolos.charon import hindsight
from obolos.cli import main
from obolos.files.records import read_record
from obolos.model.effects import Save
from obolos.model.facts import GivenAway, Why
from obolos.model.languages import LANGUAGES
from obolos.model.players import Player, Roster
from obolos.model.seats import BySeat, Seat
from obolos.model.sitting import Level, Mark, Played, Sitting, Solo
from obolos.rules import Colour
from obolos.store.journal import Store
from obolos.words.language import language_of
from tests.support.positions import played

RECORDS = Path(__file__).parents[1] / "data" / "records"
CLEAN = RECORDS / "clean.csv"

review_once = cache(hindsight.review)


@pytest.fixture(autouse=True)
def each_game_is_solved_once(monkeypatch):
    monkeypatch.setattr(hindsight, "review", lambda game, progress: review_once(game))


def review(*arguments, **options):
    return CliRunner().invoke(main, ["review", *map(str, arguments)], **options)


def test_text_leads_with_the_lessons_and_gives_every_round():
    text = review(CLEAN).output
    opening, golds, *rest = text.split("\n\n")
    assert opening == "Gold wins, 6 to 23. The deal is a forced win for Gold."
    assert golds.startswith("Gold\n  1. Round 2, card 3: the 10 was better than the 6.")
    bids, chances = (each.splitlines()[2:] for each in rest if "\nRound " in each)
    assert [int(row.split()[0]) for row in bids] == list(range(1, 14))
    assert bids[1].split()[:7] == ["2", "3G", "6", "2", "Gold", "+1", "10"]
    assert chances[0].split() == ["2", "-22.5%", ".", "+22.5%", "100.0%"]


def test_the_loser_of_a_forced_row_still_learns():
    text = review(CLEAN, "--as", "Silver").output
    assert text.startswith("You lose, 23 to 6. On this deal you could not have beaten perfect")
    assert "You (Silver) against Gold" in text
    assert re.search(r"1\. Round \d+, card \d+: you bid .* points\.", " ".join(text.split()))
    assert review(CLEAN, "--as", "silver", "--json").output == review(CLEAN, "--json").output


def test_json_extends_what_score_prints():
    answer = json.loads(review(CLEAN, "--json").output)
    scored = read_record(CLEAN.read_bytes()).to_json()
    for ours, theirs in zip(answer["rounds"], scored.pop("rounds"), strict=True):
        assert ours.items() > theirs.items()
    assert answer.items() > scored.items()
    assert sum(answer["parts"].values()) == pytest.approx(answer["outcome"])
    assert answer["costliest"] == {"gold": 2, "silver": None}
    second = answer["rounds"][1]
    assert second["better"]["gold"] == 10
    assert second["points"].keys() == second["better"].keys() == {"gold", "silver"}
    assert answer["rounds"][-1]["better"] == {"gold": None, "silver": None}


@pytest.mark.parametrize("record", sorted(RECORDS.glob("same-*")), ids=lambda path: path.stem)
def test_records_as_people_save_them(record):
    assert review(record).output == review(CLEAN).output


def test_the_page_goes_to_a_file_or_alone_to_standard_output(tmp_path):
    page = tmp_path / "review.html"
    assert review(CLEAN, "--html", page).output == review(CLEAN).output
    piped = review("-", "--html", "-", input=CLEAN.read_bytes())
    assert piped.stdout_bytes == page.read_bytes()
    assert piped.output.startswith("<!doctype html>")
    assert "<h1>Gold wins, 6 to 23</h1>" in piped.output


def test_a_stored_game_by_its_number(tmp_path):
    game = read_record(CLEAN.read_bytes())
    with Store(tmp_path) as store:
        store.save([Save(Why.ROUND, (Sitting(1, game, (Played(),) * 13),))])
        store.save([Save(Why.ROUND, (Sitting(2, game.undo(), (Played(),) * 12),))])
    stored = review(1, "--data", tmp_path).output
    assert stored.replace("Game 1 - counts\n", "") == review(CLEAN).output != stored
    assert "export 2 | obolos solve --record -" in review(2, "--data", tmp_path).output
    assert "there is no game 3" in review(3, "--data", tmp_path).output


def store(folder, *facts):
    with Store(folder) as opened:
        for fact in facts:
            opened.save([Save(Why.ROUND, (fact,))])


def finished(number=1, **more):
    return Sitting(number, read_record(CLEAN.read_bytes()), (Played(),) * 13, **more)


@pytest.mark.parametrize("seat", Seat)
def test_a_solo_game_is_told_to_the_human(tmp_path, seat):
    sitting = finished(solo=Solo(seat, Level.EASY))
    store(tmp_path, sitting)
    human, charon = sitting.colour(seat.other).title(), sitting.colour(seat).title()
    assert f"You ({human}) against Charon ({charon})" in review(1, "--data", tmp_path).output
    assert f"You ({charon}) against {human}" in review(1, "--data", tmp_path, "--as", charon).output


def test_charon_is_not_named_for_bids_that_a_person_made(tmp_path):
    store(tmp_path, finished(solo=Solo(Seat.FAR, Level.EASY), earlier_opponents=(None,) * 4))
    stored, marks = review(1, "--data", tmp_path).output, "does not count - opponent changed"
    assert stored.replace(f"Game 1 - {marks}\n", "") == review(CLEAN).output


def test_a_stored_game_names_its_players(tmp_path):
    roster = Roster((Player(1, "Circe"), Player(2, "Orpheus")), 2)
    store(tmp_path, roster, finished(gold_seat=Seat.FAR, player_ids=BySeat(1, 2)))
    text = review(1, "--data", tmp_path).output
    assert text.startswith("Orpheus wins, 6 to 23.")
    assert "Orpheus (Gold) against Circe (Silver)" in text


@pytest.mark.parametrize(
    ("reviewed", "side", "earlier"),
    [
        ({"player_ids": BySeat(1, 2)}, "gold", "1.0, 2.5, "),
        ({"player_ids": BySeat(1, 2)}, "silver", "1.5, "),
        ({"solo": Solo(Seat.FAR, Level.HARD)}, "gold", "3.5, "),
        ({}, "gold", "4.0, "),
        ({}, "silver", "4.5, "),
    ],
)
def test_progress_follows_the_reader_up_to_this_game(tmp_path, reviewed, side, earlier):
    kinds = {
        1: {"player_ids": BySeat(1, 2)},
        2: {"player_ids": BySeat(0, 1), "solo": Solo(Seat.NEAR, Level.EASY)},
        3: {"solo": Solo(Seat.NEAR, Level.EASY)},
        4: {},
        5: {**reviewed, "marks": frozenset({Mark.TUTORED})},
    }
    facts = []
    for number, kind in [*kinds.items(), (6, None), (7, reviewed)]:
        if kind is None:
            facts.append(finished(number, **reviewed))
        else:
            game = played(number)
            facts += [Sitting(number, game, (Played(),) * 13, **kind)]
            facts += [GivenAway(game, float(number), number + 0.5)]
    store(tmp_path, *facts)
    points = review_once(finished().game).points(Colour(side))
    text = " ".join(review(6, "--data", tmp_path, "--as", side).output.split())
    assert f"ending with this one: {earlier}{points:.1f} " in text
    page = review(6, "--data", tmp_path, "--as", side, "--html", "-").output
    assert 'class="chart progress' in page


@pytest.mark.parametrize("code", LANGUAGES)
def test_the_text_and_the_page_are_in_the_language_asked_for(code):
    lessons = language_of(code).gettext("Lessons")
    asked = CLEAN, "--as", "gold", "--language", code.upper()
    assert f"\n{lessons}\n" in review(*asked).output
    page = review(*asked, "--html", "-").stdout_bytes.decode()
    assert f'<html lang="{code}">' in page and f"<h2>{lessons}</h2>" in page
    assert review(*asked, "--json").output == review(CLEAN, "--json").output


def test_a_name_beyond_the_terminals_encoding_is_no_crash(tmp_path):
    store(tmp_path, Roster((Player(1, "キルケ"),), 1), finished(player_ids=BySeat(1, 0)))
    command = sys.executable, "-m", "obolos", "history", "--data", tmp_path
    old = os.environ | {"PYTHONIOENCODING": "cp1252"}
    assert rb"Gold is \u30ad" in subprocess.check_output(command, env=old)


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ([RECORDS / "unfinished.csv"], "obolos solve --record"),
        ([RECORDS / "refuse-sixth-ten.csv"], "sixth 10"),
        ([RECORDS / "nothing.csv"], "cannot read"),
        ([CLEAN, "--html", RECORDS / "nowhere" / "page.html"], "cannot write"),
        ([CLEAN, "--json", "--html", "-"], "choose one"),
        ([CLEAN, "--language", "xx"], "not one of 'en', 'de'"),
        ([CLEAN, "--as", "bronze"], "not one of 'gold', 'silver'"),
    ],
)
def test_bad_input_names_its_cause(arguments, cause):
    result = review(*arguments)
    assert result.exit_code != 0
    assert cause in result.output


def test_the_page_never_overwrites_the_record(tmp_path):
    record = tmp_path / "game.csv"
    record.write_bytes(CLEAN.read_bytes())
    assert "would overwrite" in review(record, "--html", record).output
    assert record.read_bytes() == CLEAN.read_bytes()
