"""What the table needs to look after itself: the root unit, backups on the card, reports."""
