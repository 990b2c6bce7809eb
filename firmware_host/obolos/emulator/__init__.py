"""What stands in for the hardware, beneath the real drivers, and the page that shows it."""
