"""Where an installed table keeps its files. The units and scripts in systemd/ name them too."""

CONFIG = "/etc/obolos/config.toml"
DATA = "/var/lib/obolos"
UNITS = "/etc/systemd/system"
TABLE_UNIT = "obolos.service"

# In the data folder. The installer leaves these, and the table tells the players and removes them.
WENT_BACK = "went-back"
RESTORE_FAILED = "restore-failed"

# On the boot partition, where a laptop can reach them.
OURS = "obolos"
BACKUPS = "backups"  # within that
