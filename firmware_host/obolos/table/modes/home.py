from obolos.model.facts import Memory, Setup
from obolos.table.modes.enrol import EnrolCards, EnrolCoins
from obolos.table.modes.game_over import GameOver
from obolos.table.modes.mode import Mode
from obolos.table.modes.plain_deal import PlainDeal
from obolos.table.modes.play import Play
from obolos.table.modes.tagged_deal import TaggedDeal
from obolos.table.modes.wiring import WiringCheck

_SETUPS: dict[Setup, type[Mode]] = {
    Setup.WIRING: WiringCheck,
    Setup.COINS: EnrolCoins,
    Setup.CARDS: EnrolCards,
    Setup.TAGGED_DEAL: TaggedDeal,
    Setup.PLAIN_DEAL: PlainDeal,
    Setup.ROW_AGAIN: PlainDeal,
}


def home(memory: Memory) -> type[Mode]:
    """The mode that this memory calls for."""
    if not memory.enrolment.tags:
        return EnrolCoins if memory.draft.setup is Setup.COINS else WiringCheck
    if setup := _SETUPS.get(memory.draft.setup):
        return setup
    return GameOver if memory.in_play and memory.in_play.game.finished else Play
