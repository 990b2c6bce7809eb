"""What `systemd/install` and `systemd/sd-card` run: python3 firmware_host install|sd-card ...

Python runs a folder by this file, and imports from that folder, so nothing has to be installed.
"""

import sys

_REMEDY = {
    "install": "The table needs 64-bit Raspberry Pi OS Bookworm or Trixie.",
    "sd-card": "Get a newer one from python.org.",
}

_, command, *arguments = sys.argv
if sys.version_info < (3, 11):  # noqa: UP036
    sys.exit(f"Stopped: this Python is older than 3.11. {_REMEDY[command]} Nothing was changed.")

if command == "install":
    from installer.command import main as install

    sys.exit(install(arguments))
else:
    from installer.laptop.command import main as sd_card

    sys.exit(sd_card(arguments))
