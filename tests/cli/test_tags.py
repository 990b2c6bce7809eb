from obolos.files.taglists import write_tags
from obolos.store.history import stored_memory
from tests.support.stored import TAGS, contents, enrolment, evening, keep, memory_after, obolos


def test_a_backup_restores_on_a_new_table(tmp_path):
    keep(tmp_path / "old", evening(0))
    backup = obolos("tags", "export", "--data", tmp_path / "old").output
    assert backup.split()[:2] == ["uid,kind,value", "04:A1:B2:C3:D4:00:80,gold,2"]
    result = obolos("tags", "import", "-", "--data", tmp_path / "new", stdin=backup)
    assert "26 coins and 13 cards" in result.output
    assert stored_memory(tmp_path / "new").enrolment == TAGS
    colons = obolos("tags", "export", "--colons", "--data", tmp_path / "new").output
    assert colons == backup


def test_a_list_of_coins_alone_keeps_the_cards_and_the_game(tmp_path):
    keep(tmp_path, evening(0))
    coins = enrolment("04F0", cards=False)
    result = obolos("tags", "import", "-", "--data", tmp_path, stdin=write_tags(coins))
    assert result.output.startswith("Enrolled 26 coins in")
    stored = stored_memory(tmp_path)
    assert (stored.enrolment.coins, stored.enrolment.cards) == (coins.tags, TAGS.cards)
    assert stored.sitting == memory_after(evening(0)).sitting


def test_a_tag_is_only_one_thing(tmp_path):
    keep(tmp_path, evening(0))
    other = enrolment("04F0")
    obolos(
        "players", "import", "-", "--data", tmp_path, stdin=f"name,uid\nCirce,{other.cards[0].uid}"
    )
    card_as_coin = enrolment("04F1", cards=False).retagged("04F1B2C3D40080", TAGS.cards[3].uid)
    for listed, cause in (other, "already Circe's token"), (card_as_coin, "already card 5"):
        result = obolos("tags", "import", "-", "--data", tmp_path, stdin=write_tags(listed))
        assert result.exit_code == 1 and cause in result.output
    assert stored_memory(tmp_path).enrolment == TAGS


def test_a_failed_import_changes_nothing(tmp_path):
    keep(tmp_path, evening(0))
    before = contents(tmp_path)
    short = write_tags(enrolment("04F0")).rsplit("\n", 2)[0]
    for data in (tmp_path, tmp_path / "new"):
        result = obolos("tags", "import", "-", "--data", data, stdin=short)
        assert result.exit_code == 1 and "lacks card 14" in result.output
    assert contents(tmp_path) == before and not (tmp_path / "new").exists()


def test_nothing_to_export(tmp_path):
    result = obolos("tags", "export", "--data", tmp_path)
    assert result.exit_code == 1 and "no tags are enrolled" in result.output
