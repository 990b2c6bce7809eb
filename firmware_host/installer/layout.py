"""The installer's own files. Those that the table knows too are in `obolos.pi.paths`."""

from pathlib import Path

from obolos.pi.paths import CONFIG, OURS

CHECKOUT = Path(__file__).resolve().parents[2]

HOME = "/opt/obolos"
VENV = f"{HOME}/venv"
NEW_VENV = f"{VENV}.new"
AT_BOOT = f"{HOME}/at-boot"
COMMAND = "/usr/local/bin/obolos"
SHIPPED = f"{CONFIG}.shipped"  # a config that differs from this was edited
RULES = "/etc/udev/rules.d/70-obolos.rules"
MODULES = "/etc/modules-load.d/obolos.conf"
USERS = "/etc/sysusers.d/obolos.conf"
REBOOT = "/run/obolos-needs-reboot"  # a reboot empties /run

INSTALL_UNIT = "obolos-install.service"

# These are relative to the boot partition. systemd/card/at-boot knows them too.
REPORT = f"{OURS}/install.txt"
CONFIG_COPY = f"{OURS}/config-in-use.toml"
JOB = f"{OURS}/next-boot"
SUMS = f"{JOB}/SHA256SUMS"  # written last and removed first, so a job is whole or absent
TICKET = f"{JOB}/ticket"  # differs from job to job
NEW_CONFIG = f"{JOB}/config.toml"
BACKUP_TO_RESTORE = f"{JOB}/backup"
BACKUP_NUMBER = f"{JOB}/backup-number"  # under which it joins the card's own backups
PLAYERS = f"{JOB}/players"
BUILD = f"{JOB}/build"  # the name of the job's version
KEEP_VERSION = f"{JOB}/keep-version"  # with this, that version is only for a card with no table
WHEELS = f"{JOB}/wheels"
