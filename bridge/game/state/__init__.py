"""A world's committed state, and the transaction that changes it."""
