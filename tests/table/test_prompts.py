"""What the screen says at each step, where the outcome alone would not show a wrong prompt."""

from obolos.model.effects import ReadName
from obolos.model.events import NameRead
from tests.support.usual import SPARE, reads, uid


def test_a_new_token_is_asked_for_then_read_then_named(table, me):
    table.stage.withheld = (ReadName,)
    me.chooses("New player")
    assert reads(me) == "A NEW TOKEN / Lay down a spare tag"
    me.lays(SPARE)
    assert reads(me) == "A NEW TOKEN / Leave it there a moment"
    table.post(NameRead(SPARE, "Circe"))
    assert reads(me) == "YOUR NAME / Circe?"
    me.taps()
    assert reads(me).startswith("YOUR NAME") and "Circe" not in reads(me)


def test_the_other_tens_are_counted_down(me):
    me.chooses("Replace", f"{me.colour.title()} 10")
    for shown in range(4):
        assert reads(me).startswith(f"SHOW YOUR OTHER TENS / {4 - shown} to go")
        me.shows(uid(me.colour, 10, shown))
    assert reads(me).startswith(f"REPLACE {me.colour.upper()} COIN")
