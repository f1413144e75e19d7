"""Bout files: fights written down in TOML."""
