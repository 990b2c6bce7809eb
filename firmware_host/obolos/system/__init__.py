"""What any program needs from its operating system, written once."""
