"""Records and tag lists, as people save them."""

import csv
import io
import re
from collections import Counter
from dataclasses import replace
from decimal import Decimal
from random import Random

import pytest

from obolos import files
from obolos.files.errors import BadFile
from obolos.files.playerlists import read_players
from obolos.files.records import read_record, write_record
from obolos.files.spreadsheet import lines_of
from obolos.files.taglists import read_tags, write_tags
from obolos.model.tags import Enrolment
from tests.support.soak import WHOLE
from tests.support.stored import RECORDS, TAGS, enrolment, facts, game

RECORD = (RECORDS / "clean.csv").read_text()
GAME = read_record(RECORD.encode())
DATA = RECORDS.parent
TAG_LIST = write_tags(TAGS).replace(":", "")
COIN_LIST = write_tags(enrolment(cards=False)).replace(":", "")
PLAYER_LIST = "name,uid,language\n" + "".join(f"Iris{n},04EF00{n}0,de\n" for n in range(10))
READERS = {"record": (read_record, RECORD), "tags": (read_tags, TAG_LIST)}
FIRST = TAGS.tags[0].uid


def each_row(change, **dialect):
    def rewritten(text):
        out = io.StringIO()
        csv.writer(out, **dialect).writerows(map(change, csv.reader(io.StringIO(text))))
        return out.getvalue()

    return rewritten


def numbers_as(spelling):
    return lambda row: [spelling(int(cell)) if cell.isdigit() else cell for cell in row]


WAYS = {
    "semicolons": lambda t: t.replace(",", ";"),
    "tabs": lambda t: t.replace(",", "\t"),
    "aligned with spaces": each_row(lambda row: ["".join(f"{c:>16}" for c in row)]),
    "markdown": lambda t: (
        "".join(f"| {line} |\n" for line in t.split())
        .replace(",", " | ")
        .replace("\n", "\n|---|---|---|\n", 1)
    ),
    "excel's sep line": lambda t: "sep=;\n" + t.replace(",", ";"),
    "crlf": lambda t: t.replace("\n", "\r\n"),
    "cr": lambda t: t.replace("\n", "\r"),
    "no last line end": str.rstrip,
    "upper case": str.upper,
    "lower case": str.lower,
    "spaces": lambda t: t.replace(",", " \u00a0, "),
    "blank rows": lambda t: t.replace("\n", "\n\n,,,\n"),
    "title": lambda t: f'"Friday, card uid kind value faces gold silver\n\n{t}',
    "comments": lambda t: t.replace("\n", "\n# so far, so good\n", 3),
    "totals": lambda t: f"{t}Total,,94,94\n",
    "header repeated": lambda t: t + t.split()[0],
    "quoted": each_row(list, quoting=csv.QUOTE_ALL),
    "kept as text": lambda t: re.sub(r"[^,\n]+", r'="\g<0>"', t),
    "reordered": each_row(lambda row: row[::-1]),
    "extra columns": each_row(lambda row: ["x", *row, "a note;\nwith, all sorts"]),
    "a stray quote in a note": lambda t: t.replace("0\n", '0,"oops\n', 1),
    "decimals": each_row(numbers_as("{:.1f}".format)),
    "decimal commas": each_row(numbers_as("{},00".format), delimiter=";"),
    "section titles": lambda t: t.replace("\n", "\nGold coins\n,Second half,\n", 7),
    "a legend": lambda t: f"Card game, Gold: Leto, Silver: Nyx, tag kind, value\n{t}",
    "dated": lambda t: f"2026-12-25,3\n{t}2026-12-25 19:30\n25.12.2026, at home\n25 12 2026\n",
    "counts and results": lambda t: f"{t}26,,254\nWinner,Gold,6,23\nAverage,,7,7\n",
    "saved as one column": lambda t: re.sub(".+", r'"\g<0>";', t),
    "across the page": lambda t: "\n".join(
        map(",".join, zip(*(line.split(",") for line in t.split()), strict=True))
    ),
    "a section in another order": lambda t: "\n".join(
        t.split()[:9] + [",".join(line.split(",")[::-1]) for line in t.split()[:1] + t.split()[9:]]
    ),
    "exponents": each_row(numbers_as("{:.2E}".format)),
}


@pytest.mark.parametrize("way", WAYS)
def test_other_ways_to_write_a_file_read_as_the_clean_one(way):
    for read, clean in READERS.values():
        assert (text := WAYS[way](clean)) != clean or way == "lower case"
        assert read(text.encode()) == read(clean.encode())


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
def test_encodings(encoding):
    assert lines_of("Zoë’s €\r\nb\rc".encode(encoding)) == ["Zoë’s €", "b", "c"]
    for read, clean in READERS.values():
        assert read(f"Café\n{clean}".encode(encoding)) == read(clean.encode())


SAMPLES = {"records": read_record, "tags": read_tags}


@pytest.mark.parametrize(
    "file",
    [file for kind in SAMPLES for file in sorted(DATA.glob(f"{kind}/same-*"))],
    ids=lambda file: file.stem,
)
def test_the_samples(file):
    read = SAMPLES[file.parent.name]
    assert read(file.read_bytes()) == read(file.with_name("clean.csv").read_bytes())


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("records/refuse-round-number-twice", "line 12: round 12 comes twice.* line 10.* round 13"),
        ("tags/refuse-cards-without-kind", "line 28: kind is empty"),
    ],
)
def test_the_samples_that_must_be_refused(name, message):
    with pytest.raises(BadFile, match=message):
        SAMPLES[name.split("/")[0]]((DATA / f"{name}.csv").read_bytes())


@pytest.mark.parametrize(
    "header",
    [
        "Card value,Facing,Gold's bid,Silver's bid",
        "card_no,charon_faces,bid_gold,bid_silver",
        "Card,CharonFaces,GoldCoin,SilverCoin",
        "Ferryman,Charon,Leto (Gold),Nyx (Silver)",
        "Card (2-14),Faces (G/S),Gold bids,Silver bids",
        "Card,Faces,Gold bid,Silver bid,Winner,Gold score,Silver score,Card taken by",
        "Card,Faces,Gold bid,Silver bid,Gold,Silver",
        "Card,Faces,Gold,Silver,Gold coins,Silver coins,Gold bids left",
        ",,Bids,,Scores,\nCard,Faces,Gold,Silver,Gold,Silver",
        "Card,Faces,Bids,\n,,Gold,Silver",
        "Card (points),Faces,Gold (points),Silver [pts]",
        "Card (face value),Faces,Gold (coins),Silver (coins),Gold (points),Silver (points)",
        "Card,Faces,Gold,Silver,Gold (points),Silver (points)",
        "Card name,Card faces,Gold,Silver",
        "Charon's card,Faces,Gold,Silver",
    ],
)
def test_a_records_columns_are_known_by_their_words(header):
    assert read_record(RECORD.replace(RECORD.split()[0], header).encode()) == GAME


def test_results_may_stand_before_the_bids():
    rows = [f"gold,4,5,{row}" for row in RECORD.split()[1:]]
    header = "Winning side,Gold total,Silver pts,Card,Charon,Gold coin,Silver coin"
    assert read_record("\n".join([header, *rows]).encode()) == GAME


def test_headers_of_two_words_over_columns_lined_up_with_spaces():
    text = RECORD.replace("gold,silver", "Gold bid,Silver bid").replace(",", "   ")
    assert read_record(text.encode()) == GAME


@pytest.mark.parametrize(
    "row", ["Ace,Gold,4,4", "a,→ Gold,4,4", "14G,,4,4", "A♠,faces gold,**4**,4", "14 (G),g,4,4"]
)
def test_cards_as_people_write_them(row):
    assert read_record(RECORD.replace("14,gold,4,4", row).encode()) == GAME


@pytest.mark.parametrize(
    "header",
    ["NFC ID,Colour,Worth", "Serial number,Piece,Points", "Tag,Category,Coin value,Old UID"],
)
def test_a_tag_lists_columns_are_known_by_their_words(header):
    assert read_tags(TAG_LIST.replace("uid,kind,value", header).encode()) == TAGS


def test_a_coins_colour_may_have_a_column_of_its_own():
    text = re.sub(",(gold|silver),", r",Coin,\1,", TAG_LIST).replace(",card,", ",Card,,")
    assert read_tags(text.replace("kind", "Type,Colour").encode()) == TAGS
    assert read_tags(TAG_LIST.replace("gold", "Gold coin").encode()) == TAGS


@pytest.mark.parametrize(
    "row",
    [
        "{uid},,{value}",
        "{spaced},,{value}",
        "{spaced}",
        "4.12346E+12,,{value}",
        "4123456,,{value}",
        ",card,{value}",
        "{uid};card;{value}",
        "{spaced} card {value}",
        ",,,{uid},card,{value}",
        "card,{value},{uid}",
        "Sticker {uid} is card {value}",
    ],
)
def test_cards_that_cannot_be_read_are_never_dropped(row):
    cards = [
        row.format(uid=tag.uid, spaced=bytes.fromhex(tag.uid).hex(" "), value=tag.value)
        for tag in TAGS.cards
    ]
    with pytest.raises(BadFile, match="line 28"):
        read_tags((COIN_LIST + "\n".join(cards)).encode())


def test_cards_above_the_header_are_never_dropped():
    cards = TAG_LIST.removeprefix(COIN_LIST)
    with pytest.raises(BadFile, match="line 1: this may be a tag"):
        read_tags((cards + COIN_LIST).encode())
    assert {*read_tags(f"Tag,Type,Worth\n{cards}{COIN_LIST}".encode()).tags} == {*TAGS.tags}


@pytest.mark.parametrize("way", WAYS)
def test_a_list_of_coins_alone_may_be_written_in_those_ways_too(way):
    assert read_tags(WAYS[way](COIN_LIST).encode()) == enrolment(cards=False)


def test_a_record_round_trips_at_every_round():
    assert files.write_record(files.read_record(RECORD)) == RECORD
    for sitting in facts(game(1)):
        for inexact in ([], [0]):
            assert read_record(write_record(sitting.game, inexact).encode()) == sitting.game


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("3,gold,6,2", "3,gold,,", "line 3: this round has no bids, but the one on line 4 has"),
        ("3,gold,6,2", "3,gold,6.5,2", "line 3: gold is '6.5', but must be a whole number"),
        ("3,gold,6,2", "3,gold,11,2", "line 3: Gold bids 11"),
        ("3,gold,6,2", "3,green,6,2", "line 3: faces is 'green', but must be gold or silver"),
        ("3,gold,6,2", "15,gold,6,2", "line 3: there is no card 15"),
        ("3,gold,6,2", "#REF!,gold,6,2", "line 3: card is '#REF!'"),
        ("3,gold,6,2", "\x1b[2J,gold,6,2", r"line 3: card is '\x1b[2J'"),
        ("3,gold,6,2\n", "", "line 13: the record ends here, without card 3"),
        ("gold,silver", "gold,silver,gold", "line 1: two columns may be gold"),
        ("card,faces", "Card A,Card B,faces", "line 1: two columns may be card"),
        ("faces,", "", "line 1: the header has no column faces"),
        ("card,faces,gold,silver\n", "", "line 1: there is no header"),
        (RECORD, RECORD * 2, "line 16: card 7 comes twice"),
        (RECORD, RECORD + "7,,10,10", "line 15: faces is empty"),
        (RECORD, RECORD + "15,gold,2,2", "line 15: there is no card 15"),
        ("10,silver,2,10", "1O,silver,2,10", "line 14: card is '1O'"),
        ("10,silver,2,10", "10,,,", "line 14: faces is empty"),
        ("3,gold,6,2", "3S,gold,6,2", "line 3: card is '3S', but faces is 'gold'"),
        ("3,gold,6,2", "3,not gold,6,2", "line 3: faces is 'not gold'"),
        ("gold,silver", "Gold score,Silver score", "line 1: the header has no column gold or"),
        ("gold,silver", "Gold A,silver,Gold B", "'Gold A' and 'Gold B'"),
        (RECORD, RECORD + "x\n" * 20_000, "over 20,000 rows"),
        (RECORD, " \n", "the file is empty"),
        (RECORD, "PK\x03\x04", "save it as CSV"),
        (RECORD, RECORD + "\n" * 1_000_000, "over 1 MB"),
    ],
    ids=lambda text: repr(text[:20]),
)
def test_a_bad_record_gets_its_line_and_cause(old, new, message):
    with pytest.raises(BadFile, match=re.escape(message)):
        read_record(RECORD.replace(old, new, 1).encode())


@pytest.mark.parametrize(
    "uid",
    [
        "04:a1:b2:c3:d4:00:80",
        "04 A1  B2 C3 D4 00 80",
        "04-A1-B2-C3-D4-00-80",
        f"0x{FIRST}",
        f"`{FIRST}`",
    ],
)
def test_uids_as_other_tools_print_them(uid):
    assert read_tags(TAG_LIST.replace(FIRST, uid).encode()) == TAGS


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (FIRST, "4.12346E+12", "line 2: .* spreadsheet"),
        (FIRST, "4123456789080", "line 2: .* spreadsheet"),
        (FIRST, "12345678.0", "line 2: .* spreadsheet"),
        (FIRST, "12345600", "line 2: .* spreadsheet .* 12:34:56:00"),
        (FIRST, "08A1B2C3", "line 2: .* random UID"),
        (FIRST, "88 04 A1 B2", "line 2: no tag has .* cascade byte"),
        (FIRST, "8804A1B29F", "line 2: no tag has .* cascade byte"),
        (FIRST, "00:00:00:00", "line 2: .* failed read"),
        (FIRST, "04A1B2C3D4", "line 2: .* 8, 14 or 20 hex digits"),
        (FIRST, TAGS.tags[1].uid, "line 3: .* comes twice: it is on line 2"),
        ("gold,2", "gold,3", "line 3: one gold 3 too many"),
        ("gold,2", "gold,1", "line 2: there is no coin worth 1"),
        ("gold,2", "bronze,2", "line 2: kind is 'bronze'"),
        (f"{FIRST},gold,2\n", "", "line 39: .* lacks gold 2"),
        (TAG_LIST, "uid,kind,value\n", "no rows"),
    ],
    ids=lambda text: repr(text[:20]),
)
def test_a_bad_tag_list_gets_its_line_and_cause(old, new, message):
    with pytest.raises(BadFile, match=message):
        read_tags(TAG_LIST.replace(old, new, 1).encode())


def test_a_uid_that_a_spreadsheet_took_for_a_number_is_never_misread():
    rng, coins = Random(1), enrolment(cards=False).tags
    for _ in range(60):
        digits = rng.choice(["04", "12"]) + "".join(rng.choices("0123456789", k=18))
        uid = digits[: rng.choice([8, 14, 20])]
        if exponent := rng.choice(["", "E2", "E3", "E04"]):
            uid = uid[: -len(exponent)] + exponent
        tags = Enrolment((replace(coins[0], uid=uid), *coins[1:]))
        written = write_tags(tags)
        assert read_tags(written.encode()) == tags and uid not in written
        plain = written.replace(":", "")
        number = float(uid)
        whole = int(Decimal(f"{number:.15g}"))  # a spreadsheet keeps 15 digits
        for cell in (f"{number:.5E}", f"{number:.15g}", str(number), str(whole), f"{whole:,}"):
            try:
                assert read_tags(plain.replace(uid, f'"{cell}"').encode()) == tags, cell
            except BadFile as error:
                assert "spreadsheet" in str(error)


SCRAPS = [*(bytes([b]) for b in b',;\t| "\n\r\0#.E0\xff'), b"\xff\xfe", b"9" * 5000, "²٣".encode()]


@pytest.mark.soak
@pytest.mark.parametrize("kind", [*READERS, "players"])
def test_mangled_files_are_read_or_refused_by_name(kind):
    read, clean = READERS.get(kind, (read_players, PLAYER_LIST))
    rng, tally = Random(kind), Counter()
    for _ in range(20_000 if WHOLE else 250):
        raw = bytearray(rng.choice([*WAYS.values()])(clean).encode(rng.choice(["utf-8", "utf-16"])))
        for _ in range(rng.choice([1, 1, 2, 10])):
            at, source = rng.randrange(len(raw) + 1), rng.randrange(len(raw) + 1)
            scrap = rng.choice(
                [rng.choice(SCRAPS), rng.randbytes(2), raw[source : source + 30], b""]
            )
            raw[at : at + rng.choice([0, 1, 2, 40])] = scrap
        try:
            read(bytes(raw))
            tally["read"] += 1
        except BadFile as error:
            assert str(error).isprintable() and len(str(error)) < 3000
            tally["refused"] += 1
    assert tally["read"] and tally["refused"]
    print(f"\n{kind}: {dict(tally)}")
