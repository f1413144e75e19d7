"""Frozen structs. Most are stored and sent, so their keys, tags and defaults are fixed."""
