"""The few words that every picture carries, between the halves."""

from obolos.model.events import Unsaved
from obolos.words.declaring import mark, translatable

not_saving = mark.fixed(translatable("not saving"))


@mark
def why_not_saving(*, cause: Unsaved) -> str:
    return {
        Unsaved.FULL: translatable("disk is full"),
        Unsaved.READ_ONLY: translatable("disk read-only"),
        Unsaved.FAILING: translatable("disk failing"),
        # Translators: the folder that holds the games was removed, or its disk was unplugged
        Unsaved.GONE: translatable("folder is gone"),
    }[cause]


keep_power_on = mark.fixed(translatable("keep power on"))
# Translators: short for "choose Check the table in the menu"
go_and_check = mark.fixed(translatable("menu: check"))
practice = mark.fixed(translatable("practice"))
tutored = mark.fixed(translatable("with tutor"))
