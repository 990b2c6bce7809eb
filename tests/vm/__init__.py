"""What `make test-boot` and `make test-arm` run. See README.md."""
