"""What one click does at a live table, and which clicks are worth offering."""
