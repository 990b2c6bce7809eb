from obolos.model.views import End, Glow, LanguageOffer, Outcome, Pair
from obolos.rules import Deal
from obolos.store.history import stored_games
from tests.support.usual import DEAL, SPARE, TAGS, reads, sit_down

ROW = Deal.parse(DEAL)
FINAL_SCORE = End(Outcome.WON, Pair(41, 63), Pair(33, 42), score=Pair(8, 21), wins=Pair(1, 0))


def test_from_blank_tags_to_a_finished_game_with_only_pockets_lids_and_buttons():
    table = sit_down(deal=None, enrolled=False, language=None)
    gold = table.gold

    def told(text, big=None):
        assert text in reads(gold) and gold.sees.big == big

    assert gold.sees == LanguageOffer("en")
    gold.holds()
    for step, player in enumerate(table.players * 4, 1):
        told(f"WIRING CHECK {step} OF 8")
        if step <= 4:
            assert step <= 2 or player.glow is Glow.YOUR_TURN
            player.taps()
        elif step <= 6:
            player.shuts()
        else:
            player.opens()
            player.shows(SPARE)
    for tags, first in (TAGS[:26], "ENROL GOLD COIN"), (TAGS[26:], "CARDS"):
        told(first, big=2)
        for tag in tags:
            gold.shows(tag.uid)
    gold.holds()

    for place, card in enumerate(ROW, 1):
        getattr(table, card.faces).shows(table.card(card.value))
        if place < 13:
            told(f"DEALING: {place + 1} OF 13")
    assert table.game.deal == ROW

    table.play()
    assert gold.sees == FINAL_SCORE
    (sitting,) = stored_games(table.data)
    assert (sitting.game.deal, sitting.game.result) == (ROW, "gold")
