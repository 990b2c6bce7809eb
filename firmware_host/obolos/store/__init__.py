"""What is kept on disk: the journal in SQLite, and the record and tag files."""
