"""Real coins on USB readers, with a page for the screen and both buttons."""
