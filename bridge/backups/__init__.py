"""Automatic copies of the database, finding what it has lost, and bringing that back."""
