from obolos.files.taglists import write_tags
from obolos.model.events import Imported
from obolos.store.history import stored_memory
from obolos.store.journal import Store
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


def test_a_running_table_takes_an_import_up_and_keeps_its_game(tmp_path):
    coins = enrolment("04F0", cards=False)
    with Store(tmp_path) as store:
        store.save(evening(0))
        obolos("tags", "import", "-", "--data", tmp_path, stdin=write_tags(coins))
        assert store.news() == [Imported(coins)]
    assert stored_memory(tmp_path).sitting == memory_after(evening(0)).sitting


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
