"""What only a laptop's page says."""

from __future__ import annotations

from obolos.system.serial_ports import Hindrance
from obolos.words.language import Language


class LaptopWords:
    def __init__(self, language: Language) -> None:
        self.language = language

    def reader(self, name: str) -> str:
        # Translators: a heading: the NFC reader of the player {name}, who may be "Gold".
        return self.language.gettext("The reader for {name}", name=name)

    def which_port(self) -> str:
        return self.language.gettext(
            "Which of these is it? If you are not sure, unplug it and see which one goes. "
            "Choose no Arduino or 3D printer: it would be reset."
        )

    def not_found(self, hindrance: Hindrance | None) -> str:
        _ = self.language.gettext
        cable = _("Plug it in. If nothing happens, try another cable: some only charge.")
        return " ".join(
            {
                None: [cable],
                Hindrance.DRIVER: [
                    cable,
                    _("This computer may also lack the driver for its USB chip, usually a CH340."),
                ],
                Hindrance.BRLTTY: [
                    cable,
                    _(
                        "The program brltty may also have taken it for a braille display. "
                        "Unless you use one, uninstall brltty."
                    ),
                ],
            }[hindrance]
        )

    def forbidden(self, port: str) -> str:
        # Translators: {port} is a name such as COM3, and {command} is typed into a terminal.
        return self.language.gettext(
            "You may not open {port}. Run “{command}”, then log out and in again.",
            port=port,
            command="sudo usermod -aG dialout $USER",
        )

    def held(self, port: str) -> str:
        return self.language.gettext("Another program is using {port}. Close it.", port=port)

    def silent(self, port: str) -> str:
        return self.language.gettext(
            "No PN532 reader answers on {port}. Unplug it, and plug it in again.", port=port
        )

    def not_that_port(self) -> str:
        # Translators: a button: the USB device that was chosen is something else.
        return self.language.gettext("That is not the reader")

    def faces(self, name: str) -> str:
        # Translators: above the values to click, for a card that points at the player {name}.
        return self.language.gettext("If the next card faces {name}:", name=name)

    def tie(self, colour: str) -> str:
        # Translators: who takes this card on equal coins: "Gold" or "Silver". Very short.
        return self.language.gettext("tie: {colour}", colour=colour)

    def card(self, value: int, faces: str, taker: str | None) -> str:
        _ = self.language.gettext
        # Translators: for screen readers. {name} is a player.
        card = _("Card {value} faces {name}.", value=value, name=faces)
        # Translators: "it" is the card.
        taken = taker and _("{name} took it.", name=taker)
        return f"{card} {taken}" if taken else card
