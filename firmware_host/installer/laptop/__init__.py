"""What `systemd/sd-card` runs, on Linux, macOS or Windows."""
