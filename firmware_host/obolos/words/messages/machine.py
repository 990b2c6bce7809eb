"""The table's own faults, checks and backups."""

from obolos.model.messages import Lines, Plural
from obolos.model.upkeep import Ailment, Written
from obolos.words.declaring import notice, page, translatable
from obolos.words.messages.buttons import DONE

_CABLE = translatable("Check its cable")
_CLOSE = translatable("Tap: stop")
_DAMAGED = translatable("STORAGE WAS DAMAGED")
_REPORT = {
    Written.CARD: translatable("A report is on the SD card, in the folder obolos."),
    Written.FOLDER: translatable("A report is in the data folder."),
    Written.NOWHERE: translatable("No report could be written."),
}

your_reader = notice.fixed(translatable("YOUR READER IS OFFLINE"), _CABLE)
their_reader = notice.fixed(translatable("THEIR READER IS OFFLINE"), _CABLE)
pins = notice.fixed(
    translatable("LIDS AND BUTTONS OFFLINE"),
    translatable("Pull the plug, check their wires, and plug it in again"),
)
restored = notice.fixed(
    _DAMAGED, translatable("Last good copy restored"), translatable("Check the score")
)
not_restored = notice.fixed(
    _DAMAGED, translatable("No good copy was left"), translatable("Set it up anew")
)
two_sets_of_games = notice.fixed(
    # Translators: two different histories of the stored games have met
    translatable("TWO SETS OF GAMES"),
    # Translators: the set with more in it stays in use. Two lines of 27 letters
    translatable("The fuller goes on. The other is in the data folder"),
)
went_back = notice.fixed(
    translatable("THE UPDATE FAILED"),
    translatable("The old version is back"),
    translatable("The SD card has a report"),
)
restore_failed = notice.fixed(
    # Translators: a backup that was put on the SD card could not be restored
    translatable("NOTHING WAS RESTORED"),
    translatable("The SD card has a report"),
)
weak_power = notice.fixed(
    # Translators: the power supply's voltage has dropped too low
    translatable("THE POWER IS WEAK"),
    translatable("Use a stronger supply"),
)
looking = notice.fixed(translatable("ONE MOMENT"), translatable("Looking it up"), _CLOSE)
checking = notice.fixed(
    translatable("CHECKING THE TABLE"), translatable("This takes a few seconds"), _CLOSE
)
backing_up = notice.fixed(translatable("BACKING UP"), translatable("Keep the power on"))


@notice
def backed_up(*, written: Written) -> Lines:
    return (
        translatable("NO BACKUP WAS MADE")
        if written is Written.NOWHERE
        else translatable("BACKED UP"),
        {
            Written.CARD: translatable("It is on the SD card"),
            Written.FOLDER: translatable("It is in the data folder"),
            Written.NOWHERE: translatable("Menu: Check the table"),
        }[written],
        DONE,
    )


@notice
def switching_off(*, written: Written, computer: bool) -> Lines:
    return (
        translatable("NO BACKUP. GOODBYE")
        if written is Written.NOWHERE
        else translatable("BACKED UP. GOODBYE"),
        translatable("Pull the plug 15 seconds after the screen goes dark")
        if computer
        else translatable("Only the table stops. The computer stays on"),
    )


@notice
def no_scoreboard(*, online: bool) -> Lines:
    return (
        translatable("STARTING THE SCOREBOARD") if online else translatable("NO NETWORK"),
        translatable("Its address comes next")
        if online
        else translatable("Plug in a network cable"),
        DONE,
    )


@page
def about(*, version: str, model: str, count: int, free: int | str, address: str) -> Lines:
    return (
        translatable("ABOUT"),
        translatable("Version {version}"),
        "{model}",
        Plural("{count} game stored", "{count} games stored"),
        translatable("{free} MB free"),
        "{address}" if address else translatable("No network"),
    )


@page
def all_well(*, written: Written) -> Lines:
    return (
        translatable("NO FAULT FOUND"),
        translatable("Tried: power, storage, and that each part answers."),
        _REPORT[written],
    )


@page
def checked(*, count: int, written: Written) -> Lines:
    return (
        translatable("CHECK DONE"),
        Plural("{count} thing to mend follows.", "{count} things to mend follow."),
        _REPORT[written],
    )


not_tried = page.fixed(
    translatable("NOT TRIED"),
    translatable("Reading a coin, the lids and the lights. Check the wiring tries them."),
)


@page
def ailment(*, ailment: Ailment, sd_card: bool) -> Lines:
    new_disk = (
        translatable("Back up, then restore onto a new SD card.")
        if sd_card
        else translatable("Back up, and use another data folder.")
    )
    silent = translatable(
        "It does not answer, or has often failed. Switch off, and check its cable."
    )
    wires = translatable("They have failed. Switch off, and check their wires.")
    return {
        Ailment.WEAK_POWER: (
            translatable("WEAK POWER"),
            translatable("Use a stronger supply, and a short, thick cable."),
        ),
        Ailment.DISK_FULL: (
            translatable("THE DISK IS FULL"),
            translatable("New games may be lost."),
            new_disk if sd_card else translatable("Make room on it."),
        ),
        Ailment.DISK_UNWRITABLE: (
            translatable("NOT SAVING"),
            translatable("The disk cannot be written. Keep the power on."),
            new_disk,
        ),
        Ailment.DISK_FORGETS: (
            translatable("GAMES MAY NOT LAST"),
            translatable("This disk may forget them at a restart."),
            new_disk,
        ),
        # Translators: the reader on the side that is wired as Gold's
        Ailment.NEAR_READER: (translatable("GOLD'S READER"), silent),
        Ailment.FAR_READER: (translatable("SILVER'S READER"), silent),
        Ailment.SCREEN: (translatable("THE SCREEN"), silent),
        Ailment.PINS: (translatable("LIDS AND BUTTONS"), wires),
        Ailment.BACKUP: (
            translatable("THE BACKUP FAILED"),
            translatable("Move the old backups to a laptop, to make room.")
            if sd_card
            else translatable("Make room in the data folder."),
        ),
        Ailment.SET_UP: (
            translatable("A SETTING IS WRONG"),
            translatable("It is in the system or the config. The report says what to change."),
        ),
    }[ailment]
