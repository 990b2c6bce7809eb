from obolos.model.seats import SEATS
from obolos.model.views import Bid, Notice
from obolos.words.messages import players
from tests.support.evening import SPARE, uid
from tests.support.serving import choose, enrol, hold, on_the_glass, serving
from tests.support.waiting import until

NEAR, FAR = SEATS


def test_a_token_gives_its_name_and_the_other_seal_holds(rig, data):
    enrol(data)
    rig.stickers.write_text(SPARE, "Daphne")
    rig.faults.set("crosstalk", True)
    with serving(rig, data) as service:
        rig.pockets[FAR].drop(uid("silver", 3))
        rig.pockets[FAR].shut()
        on_the_glass(rig, service, lambda half: isinstance(half, Bid) and half.them_sealed)
        choose(rig, service, NEAR, "Players", "New player")
        rig.pockets[NEAR].drop(SPARE)
        on_the_glass(rig, service, lambda half: half == Notice(players.offer_name(name="Daphne")))
        hold(rig, service, NEAR)
        assert service.memory.roster.by_token[SPARE].name == "Daphne"
        rig.pockets[NEAR].clear()
        rig.pockets[NEAR].drop(uid("gold", 2))
        rig.pockets[NEAR].shut()
        until(lambda: service.memory.sitting.game.bids == ((2, 3),), "the reveal")
    assert rig.overlaps == 0
