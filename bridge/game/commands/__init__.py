"""A handler for each command that changes the state."""
