"""The files that scripts/schema.py generates from the structs."""
