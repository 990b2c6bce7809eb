"""Where everything is: in the checkout, on the Pi, and on its boot partition."""

from pathlib import Path

CHECKOUT = Path(__file__).resolve().parents[2]

HOME = "/opt/obolos"
VENV = f"{HOME}/venv"
NEW_VENV = f"{VENV}.new"
AT_BOOT = f"{HOME}/at-boot"
COMMAND = "/usr/local/bin/obolos"
CONFIG = "/etc/obolos/config.toml"
SHIPPED = f"{CONFIG}.shipped"  # a config that differs from this was edited
DATA = "/var/lib/obolos"
UNITS = "/etc/systemd/system"
RULES = "/etc/udev/rules.d/70-obolos.rules"
MODULES = "/etc/modules-load.d/obolos.conf"
USERS = "/etc/sysusers.d/obolos.conf"
REBOOT = "/run/obolos-needs-reboot"  # a reboot empties /run

TABLE_UNIT = "obolos.service"
INSTALL_UNIT = "obolos-install.service"

# These are relative to the boot partition. systemd/card/at-boot knows them too.
OURS = "obolos"
REPORT = f"{OURS}/install.txt"
CONFIG_COPY = f"{OURS}/config-in-use.toml"
JOB = f"{OURS}/next-boot"
SUMS = f"{JOB}/SHA256SUMS"  # written last and removed first: without it there is no job
TICKET = f"{JOB}/ticket"  # differs from job to job
NEW_CONFIG = f"{JOB}/config.toml"
BACKUP_TO_RESTORE = f"{JOB}/backup"
WHEELS = f"{JOB}/wheels"
