"""Everything that the bridge keeps, in one SQLite file."""
