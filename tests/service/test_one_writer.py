"""Commands, the page and the menu all change a data folder through its one writer."""

from concurrent.futures import ThreadPoolExecutor, wait

import pytest

from obolos.emulator import pieces
from obolos.model.facts import Setup
from obolos.model.player_lists import ListedPlayer
from obolos.model.players import MYTHS
from obolos.model.requests import Asker, Done, Who
from obolos.model.tags import Enrolment
from obolos.rules import ObolosError
from obolos.service import sending
from obolos.service.sending import send
from obolos.store.backup import take
from obolos.store.history import stored_memory
from obolos.store.journal import Store
from obolos.store.mailbox import Mailbox
from obolos.store.restoring import restore_backup
from obolos.table.actions.players import AddPlayer, ImportPlayers
from obolos.table.actions.repairs import Abandon
from obolos.table.actions.tags import ImportTags
from obolos.table.requests import request_for
from obolos.testing import open_table
from tests.support.stored import enrolment, evening, keep
from tests.support.waiting import until

COMMAND = Asker(Who.COMMAND)


@pytest.fixture
def table(obolos_table):
    return obolos_table


def listing(name):
    return ImportPlayers((ListedPlayer("line 2", name),))


def names(data):
    return sorted(player.name for player in stored_memory(data).roster.players)


def commands(table, *actions):
    """Send them all at once, while the table goes on. Gives what each gave or raised."""
    with ThreadPoolExecutor(len(actions)) as pool:
        sent = [pool.submit(send, table.data, action) for action in actions]
        while wait(sent, timeout=0.005).not_done:
            table.wait(1)
    return [each.exception() or each.result() for each in sent]


def from_the_page(table, action):
    answered = table.stage.service.ask(request_for(action, Asker(Who.OWNER)))
    table.until(answered.done)
    return answered.result().refusal


def test_six_imports_at_once_each_add_their_player(table):
    results = commands(table, *map(listing, MYTHS[:6]))
    assert [done.players[0].now.name for done in results] == list(MYTHS[:6])
    assert names(table.data) == sorted(MYTHS[:6])
    assert not list((table.data / "requests").iterdir())


def test_so_they_do_with_no_table(data):
    with ThreadPoolExecutor(6) as pool:
        list(pool.map(lambda name: send(data, listing(name)), MYTHS[:6]))
    assert names(data) == sorted(MYTHS[:6])


def test_the_page_and_the_menu_keep_a_player_who_was_just_imported(table):
    table.gold.chooses("New player")
    table.gold.shows(table.token("Hermes"))
    assert table.run("players", "import", "-", input="name\nCirce").returncode == 0
    assert from_the_page(table, AddPlayer("Jason")) is None
    table.gold.holds()
    assert names(table.data) == ["Circe", "Hermes", "Jason"]


def test_an_import_is_refused_while_the_table_is_not_saving_and_then_works(table):
    table.disk_full = True
    table.gold.bids(4)
    table.silver.bids(7)
    (refused,) = commands(table, listing("Circe"))
    assert "not saving" in str(refused)
    table.disk_full = False
    assert names(table.data) == []
    commands(table, listing("Circe"))
    table.restart()
    assert names(table.data) == ["Circe"] and table.game.bids == ((4, 7),)


def test_an_import_that_meets_the_full_disk_first_says_so_and_is_saved_later(table):
    table.disk_full = True
    (unsaved,) = commands(table, listing("Circe"))
    assert isinstance(unsaved, ObolosError) and "not saving" in str(unsaved)
    table.disk_full = False
    commands(table, listing("Circe"))
    assert names(table.data) == ["Circe"]


@pytest.mark.parametrize("action", [listing("Circe"), ImportTags(enrolment("04F0"))])
def test_an_import_during_a_restore_is_made_in_the_restored_store(data, tmp_path, action):
    keep(tmp_path / "old", evening(1))
    keep(data, evening(0))
    sent = []

    def start_the_command():
        sent.append(pool.submit(send, data, action))
        until(lambda: list(data.glob("requests/*.request")), "the command's request")

    with ThreadPoolExecutor(1) as pool:
        restore_backup(data, take(tmp_path / "old"), committing=start_the_command)
        sent[0].result()
    memory = stored_memory(data)
    assert memory.sitting.number == 2
    assert names(data) == ["Circe"] or memory.enrolment == enrolment("04F0")


def test_a_tag_list_leaves_half_entered_plain_cards_alone(table):
    table.gold.chooses("Enter plain cards")
    for player in (table.gold, table.silver, table.gold):
        player.holds()
    draft = stored_memory(table.data).draft
    assert draft.setup is Setup.PLAIN_DEAL and len(draft.cards) == 3
    spare = pieces.PRINTED.retagged(table.gold.coin(2), "04CD0000000001")
    assert commands(table, ImportTags(spare)) == [Done()]
    assert stored_memory(table.data).draft == draft
    assert stored_memory(table.data).enrolment == spare


def test_a_tag_list_ends_a_first_boot():
    with open_table(enrolled=False, language=None) as table:
        commands(table, ImportTags(Enrolment(pieces.PRINTED.coins)))
        table.gold.bids(4)
        table.silver.bids(7)
        assert table.game.bids == ((4, 7),)


def test_a_request_that_comes_twice_is_done_once_even_across_a_power_cut(table):
    mailbox, request = Mailbox(table.data), request_for(AddPlayer("Circe"), COMMAND, "0123")
    for _ in range(2):
        mailbox.post(request)
        table.until(lambda: mailbox.reply_to(request))
        assert mailbox.reply_to(request).refusal is None  # a second Circe would be refused
        mailbox.withdraw(request)
        table.restart()
    assert names(table.data) == ["Circe"]


def test_a_command_takes_over_from_a_table_that_died_holding_its_request(data):
    keep(data, evening(0))
    with ThreadPoolExecutor(1) as pool:
        with Store(data):
            sent = pool.submit(send, data, AddPlayer("Circe"))
            until(lambda: list(Mailbox(data).take()), "the request")
        assert sent.result().players[0].now.name == "Circe"
    assert names(data) == ["Circe"]


def test_a_command_that_gets_no_answer_takes_its_request_back(data, monkeypatch):
    monkeypatch.setattr(sending, "PATIENCE", 0.1)
    with Store(data), pytest.raises(ObolosError, match="Nothing was changed"):
        send(data, AddPlayer("Circe"))
    assert not list(Mailbox(data).take())


def test_a_file_in_the_folder_can_ask_only_what_a_command_may(table):
    table.gold.bids(4)
    table.silver.bids(7)
    mailbox, request = Mailbox(table.data), request_for(Abandon(), COMMAND, "0123")
    mailbox.post(request)
    (table.data / "requests" / "torn.request").write_bytes(b'["add-pl\0\0')
    table.wait(2)
    assert mailbox.reply_to(request).refusal and table.game.bids == ((4, 7),)
    assert not list(mailbox.take())
