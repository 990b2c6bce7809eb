"""A list gives whole names or is refused, and never gives other names."""

# ruff: noqa: RUF001

from random import Random

import pytest

from obolos.files.errors import BadFile
from obolos.files.playerlists import read_players, write_players
from obolos.model.player_lists import with_listed
from obolos.model.players import BadPlayer, Player, Roster, clean_name
from tests.support.stored import RECORDS, TAGS

SAMPLES = RECORDS.with_name("players")
BOTH = ["Pallas Athena", "Phoebus Apollo"]
CELLS = {
    "w": BOTH,
    "g": ["Pallas", "Phoebus"],
    "f": ["Athena", "Apollo"],
    "x": ["owl", "lyre"],
    "-": ["", ""],
}
CLEAN = "name,uid,language\nIris,04:EF:00:00:00:00:01,de\nPenelope of Ithaca,,\n"


def read(text, **options):
    return read_players(text.encode() if isinstance(text, str) else text, **options)


def names(text, **options):
    return [row.name for row in read(text, **options)]


def told(text):
    notes = []
    read(text, tell=notes.append)
    return "\n".join(notes)


def applied(text, roster=None):
    return with_listed(roster or Roster(), read(text), TAGS)


def form(header, kinds):
    """Each letter says what a column holds: whole, given or family names, others, or nothing."""
    return "\n".join([header, *map(",".join, zip(*map(CELLS.get, kinds), strict=True))])


@pytest.mark.parametrize("file", sorted(SAMPLES.glob("same-*")), ids=lambda file: file.stem)
def test_the_samples(file):
    assert applied(file.read_bytes()) == applied((SAMPLES / "clean.csv").read_bytes())


def test_the_samples_that_must_be_refused():
    with pytest.raises(BadFile, match=r"line 2: .* cascade byte"):
        read((SAMPLES / "refuse-misread-uid.csv").read_bytes())
    for roster in (Roster(), applied("name\nPallas Athena")):
        with pytest.raises(BadPlayer, match="line 2: nobody is called Nobody Here"):
            applied((SAMPLES / "refuse-renames-a-stranger.csv").read_bytes(), roster)


@pytest.mark.parametrize(
    ("header", "kinds"),
    [
        ("Player", "w"),
        ("Nickname,Team", "wx"),
        ("Nickname,Name", "xw"),
        ("Team name,What is your full name?", "xw"),
        ("Full name,First name", "wx"),
        ("Name,First name", "wg"),
        ("Name,Last name", "wf"),
        ("Name,Surname", "gf"),
        ("Name,Name2", "-w"),
        ("Name [First],Name [Last],Preferred name", "gfx"),
        ("Name,Vorname,Was spielst du?", "fgx"),
        ("Vor- und Nachname,Spitzname", "wx"),
        ("Nom de famille,Prénom", "fg"),
        ("Nombre y apellidos", "w"),
        ("Apellidos,Nombre", "fg"),
        ("Nome,Cognome", "gf"),
        ("Imię i nazwisko", "w"),
        ("Příjmení,Jméno", "fg"),
        ("お名前（姓）,お名前（名）", "fg"),
        ("Players,\nEmail,Name", "xw"),
        ('"Your name\n(required)",New', "wx"),
        ("#,Name (optional)", "xw"),
        ("Respondent ID,Your name\n,Open-Ended Response", "xw"),
        ("Name,Last updated,First time?", "wxx"),
    ],
)
def test_a_form_gives_whole_names(header, kinds):
    assert names(form(header, kinds)) == BOTH


@pytest.mark.parametrize(
    ("header", "kinds"),
    [
        ("Discord name", "x"),
        ("Teilnehmerliste", "w"),
        ("Thursday club", "w"),
        ("Email,Wie heißt du?", "xw"),
        ("Last name,Email", "fx"),
        ("First name,Name at birth", "gf"),
        ("Name,Second name", "gf"),
        ("Nombre,Primer apellido", "gf"),
        ("Member,Name on the badge", "xw"),
        ("Name,Family", "wx"),
        ("Name,,Email", "gfx"),
        ("Player 1,Player 2", "wx"),
        ("Name,Player name", "xw"),
    ],
)
def test_a_doubtful_form_is_refused_with_its_columns(header, kinds):
    with pytest.raises(BadFile, match=r"line 1: no column is surely the name.*--name") as refusal:
        read(form(header, kinds))
    assert all(repr(title) in str(refusal.value) for title in header.split(",") if title)


def test_the_columns_of_the_name_can_be_given():
    text = form("Sign-ups\nName,Clan,Called by friends", "xfg")
    assert names(text, name_titles=["called", "CLAN"]) == BOTH
    with pytest.raises(BadFile, match=r"line 2: .*--name is missing.*'Clan'"):
        read(text, name_titles=["Clan", "Tribe"])


def test_a_japanese_family_name_comes_first():
    assert names("名,姓\nアポロン,ポイボス") == ["ポイボス アポロン"]


@pytest.mark.parametrize(
    "text",
    [
        "\ufeffPlayer;Token UID;Lang\r\nIris ;04ef0000000001;Deutsch\r\n;;\r\n"
        "Penelope of Ithaca;;\r\n",
        "Thursday club\n\nLanguage\tPlayer's name\tTag\nGerman\tIris\t04 EF 00 00 00 00 01\n"
        "\tPenelope of Ithaca\t-",
        f"```csv\n{CLEAN}Total: 2,,\n```\n",
        "".join(f'"{line}"\n' for line in CLEAN.splitlines()),
        CLEAN.replace("Iris,", "\x1b[1;32mIris\x1b[0m\uff0c"),
        "Name;Vorname;UID;Sprache\n;Iris;04EF0000000001;de\nof Ithaca;Penelope;;\n",
        "名前,UID,言語\nIris,04EF0000000001,de\nPenelope\u3000of Ithaca,,\n",
        "No.,Name,NFC,Language,Phone\n1,Iris,04EF0000000001,de-DE,x\n2,Penelope of Ithaca\n",
        "Name,Tags,Token,Language\nIris,club,,de\nPenelope of Ithaca\niris,,04EF0000000001",
    ],
)
def test_a_list_reads_as_people_save_it(text):
    assert applied(text) == applied(CLEAN)
    assert applied(text).players[0] == Player(1, "Iris", "04EF0000000001", "de")


def test_whatever_is_passed_over_is_told():
    assert told("Name,Token,Language\nIris,q1,Klingon\n# Atlas\nIris\nTotal 2").split("\n") == [
        "Passed over line 3, '# Atlas', as a comment or a total.",
        "Passed over line 5, 'Total 2', as a comment or a total.",
        "Passed over the column 'Token', in which no cell is a UID.",
        "Passed over Iris's language, 'Klingon', which the table lacks.",
        "Iris is on line 2 and line 4, and counts as one player.",
    ]
    assert told(CLEAN) == ""


@pytest.mark.parametrize(
    ("name", "encoding"),
    [
        ("Jiří Dvořák", "cp1250"),
        ("Syzyf Żółć", "cp1250"),
        ("キルケ", "cp932"),
        ("Médée", "cp1252"),
    ],
)
def test_lists_from_excel_in_an_old_code_page(name, encoding):
    data = f"name\r\n{name}\r\n".encode(encoding)
    assert names(data) == [name] and f"read as {encoding}" in told(data)


def test_a_name_that_lost_its_letters_is_refused():
    data = "name\nОрфей".encode("cp1251")
    for lost in (data, "name\nキルケ".encode("ascii", "replace")):
        with pytest.raises(BadFile, match=r"line 2: .*CSV UTF-8.*--encoding"):
            read(lost)
    assert names(data, encoding="cp1251") == ["Орфей"]


@pytest.mark.parametrize("header", ["Name,New name", "Old name,New name", "was,name"])
def test_a_rename_needs_a_player_and_a_free_name(header):
    roster = applied(CLEAN)
    renamed = applied(f"{header}\niris,Selene", roster).players[0]
    assert (renamed.id, renamed.name, renamed.language) == (1, "Selene", "de")
    with pytest.raises(BadPlayer, match="line 2: nobody is called Atlas"):
        applied(f"{header}\nAtlas,Selene", roster)
    with pytest.raises(BadPlayer, match="line 2: there is already a player called Penelope"):
        applied(f"{header}\nIris,Penelope of Ithaca", roster)


@pytest.mark.parametrize(
    ("rows", "cause"),
    [
        ("Atlas,04EF0001\natlas,04EF0002", "line 3: atlas is on line 2 too, with another token"),
        ("Atlas,04EF0001\nIris,04EF0001", "line 3: this player, or their token, is on line 2"),
        ("Atlas\n,04EF0000000009", "line 3: a name cannot be empty"),
        ("x" * 41, "line 2: a name has at most 40"),
        ("Atlas\n" * 1001, "line 1: the list has over 1,000 rows"),
        # Normalising would have joined the first accent to its letter.
        ("a" + "\u0301\u0323" * 500, "line 2: a name has at most 40 .* has 1001"),
        ("Atlas,08A1B2C3", "line 2: .* random UID"),
        ("Atlas,04EF", "line 2: .* 8, 14 or 20 hex digits"),
        ("Atlas,,,the Titan", "line 2: it has more cells than the header"),
        ("Atlas\nLast name", "line 3: Last name looks like a header"),
    ],
    ids=lambda text: text[:20],
)
def test_a_bad_row_gets_its_line_and_cause(rows, cause):
    with pytest.raises((BadFile, BadPlayer), match=cause):
        applied(f"name,uid,language\n{rows}\n")


ODD_NAMES = [
    *("Total 90", "//slash", "#1 fan", "# Iris", "'t Hooft", "'=1", "=1+1", "---", "007", "???"),
    *("Name", "uid", "Iris² 👩\u200d🔬", "ｷﾙｹ", "Ｉｒｉｓ，Ｉ", '"Atlas", the Titan', "O'Midas'"),
    *('="Circe"', "```", "a|b;c", "'", "=" * 40),
]


def test_what_export_writes_reads_back():
    rng, scraps = Random(1), [*ODD_NAMES, *"'\",;|#=` x"]
    mixed = ("".join(rng.choices(scraps, k=3))[:40] + "x" for _ in range(300))
    for listed in (ODD_NAMES, *([name[-40:]] for name in (*ODD_NAMES, *mixed))):
        roster = Roster()
        for name in listed:
            roster = roster.including(roster.newcomer(clean_name(name)))
        assert applied(write_players(roster)) == roster
    assert write_players(applied(CLEAN)) == CLEAN
