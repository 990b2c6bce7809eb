"""How the table behaves: events in, a view and effects out. No I/O, threads or clock."""
