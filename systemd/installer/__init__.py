"""What `systemd/install` runs. It uses the standard library alone: nothing else is there yet."""
