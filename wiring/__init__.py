"""How each Pi is wired. `python -m wiring.kit` makes the configs, tables and diagrams again."""
