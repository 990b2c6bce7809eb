"""What `systemd/install` and `systemd/sd-card` run. They need only the checkout and Python."""
