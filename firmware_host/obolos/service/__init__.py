"""The config, and the one loop that ties the table to its devices and its store."""
