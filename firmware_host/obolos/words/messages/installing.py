"""What the screen shows while the table itself is not running."""

from obolos.model.messages import Lines
from obolos.words.declaring import notice, page, translatable

installing = notice.fixed(translatable("INSTALLING"), translatable("Keep the power on"))
updating = notice.fixed(translatable("UPDATING"), translatable("Keep the power on"))
restarting = notice.fixed(
    translatable("ALMOST READY"), translatable("The screen goes dark for up to two minutes")
)
install_failed = notice.fixed(
    translatable("INSTALLING FAILED"),
    translatable("Put the SD card in a laptop and run sd-card again"),
)
bad_config = notice.fixed(
    translatable("THE CONFIG IS WRONG"),
    translatable("Put the SD card in a laptop: it has a report"),
)


@page
def config_error(*, text: str) -> Lines:
    # Translators: the text below this title stays in English
    return translatable("THE CONFIG"), "{text}"
