"""Brings the state up to date with the tokens that a request carries."""
