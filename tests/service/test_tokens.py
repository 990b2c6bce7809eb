from obolos.model.views import Notice
from obolos.words.messages import players
from tests.support.usual import sit_down


def test_a_token_gives_its_name_and_the_other_seal_holds():
    table = sit_down(wires=True, grace_ms=0)
    gold, token = table.gold, table.token("Daphne")
    table.faults.set("crosstalk", True)
    table.silver.bids(3)
    gold.chooses("New player")
    gold.lays(token)
    table.until(lambda: gold.sees == Notice(players.offer_name(name="Daphne")))
    gold.holds()
    assert table.stored.roster.by_token[token].name == "Daphne"
    gold.bids(2)
    assert table.game.bids == ((2, 3),)
    assert table.stage.rig.overlaps == 0
