"""The table in one line, for the log and `systemctl status`. It tells only what is stored."""

from obolos.model.facts import Memory, Setup
from obolos.rules import ROUNDS, Colour

_SETUPS = {
    Setup.WIRING: "Checking the wiring",
    Setup.COINS: "Enrolling the coins",
    Setup.CARDS: "Enrolling the cards",
    Setup.TAGGED_DEAL: "Dealing tagged cards",
    Setup.PLAIN_DEAL: "Entering plain cards",
    Setup.ROW_AGAIN: "Giving the row again",
}


def status(memory: Memory, troubles: list[str]) -> str:
    return "; ".join([_doing(memory), *troubles])


def _doing(memory: Memory) -> str:
    if setup := _SETUPS.get(memory.draft.setup):
        return setup
    if not (memory.enrolment.tags and (sitting := memory.in_play)):
        return "No coins are enrolled yet"
    game = sitting.game
    place = "is over" if game.finished else f"is in round {len(game.bids) + 1} of {ROUNDS}"
    scores = ", ".join(f"{colour.title()} {game.score(colour)}" for colour in Colour)
    return f"Game {sitting.number} {place}: {scores}"
