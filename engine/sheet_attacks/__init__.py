"""Attacks and spells that are rolled outside the engine, as on a character's own sheet."""
